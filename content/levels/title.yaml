# The title screen.
fields: { music: music/title }

legend:
  A: logo
  Z: title_menu
  M: mascot

art:
  tiles:
    solid: { sprite: cove/tiles, edges: box_corners }
    "/": { sprite: cove/tiles, frames: 25 }
    '\': { sprite: cove/tiles, frames: 26 }
    ",": { sprite: cove/tiles, frames: [29, 29, 30, 31] }
    T: { sprite: scenery, frames: [1, 2], draw_order: -110 }
    Y: { sprite: scenery, frames: 3, draw_order: -110 }
  parallax:
    - { sprite: cove/sky, scroll: 0 }
    - { sprite: cove/clouds, scroll: [0.06, 0], speed: [-3, 0], align: top }
    - { sprite: cove/far, scroll: [0.12, 0.05] }
    - { sprite: cove/near, scroll: [0.4, 0.3] }

map: |
  AZ..................
  ....................
  ....................
  ....................
  ....................
  ....................
  ....................
  ....................
  YT.M.............,T,
  ####\.,..c...Y./####
  ####################
  ####################
