# The boss.
fields: { music: music/boss }

legend:
  C: king_crab
  H: { entity: lighthouse, color: "#7068a0" }
  I: { entity: candle, holds: heart }
  1: { entity: sign, text: "Kick his bombs back, then strike!" }

art:
  tiles:
    solid: { sprite: keep/tiles, edges: box_corners }
    one_way: { sprite: keep/tiles, frames: 21, edges: row }
  parallax:
    - { sprite: keep/sky, scroll: 0 }
    - { sprite: keep/far, scroll: 0, speed: [-2, 0] }

map: |
  #..................#
  #..................#
  #..................#
  #..................#
  #..................#
  #I................I#
  #..................#
  #--..............--#
  #..................#
  #.1P.....H......C..#
  ####################
  ####################
