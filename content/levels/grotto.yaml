# Water, spikes and gates. The map is drawn in Tiled; its objects' classes are entity types.
source: ../maps/grotto.tmx
fields: { music: music/grotto, ambient: "#565c8c" }

art:
  parallax:
    - { sprite: grotto/sky, scroll: 0 }
    - { sprite: grotto/far, scroll: [0.2, 0] }
    - { sprite: grotto/near, scroll: [0.45, 0] }
