# The first level: running, jumping, the whip, crawling, rolling and swimming.
fields: { music: music/cove }

legend:
  1: { entity: sign, text: "King Crab has stolen the lighthouse lamp!\n{left} {right} run. {jump} jumps: hold it to go higher." }
  2: { entity: sign, text: "{attack} cracks the whip. Never stomp on spikes:\nflip a crab first, then kick it." }
  3: { entity: sign, text: "Hold {down} to crawl. Keep it held\nand you stay crouched through a jump." }
  4: { entity: sign, text: "Hold {roll} to roll.\nA ball crosses small gaps and breaks bricks." }
  5: { entity: sign, text: "You float. Swim with {left} {right} {up}, and dive with {down}.\n{jump} at the surface leaps out." }
  6: { entity: sign, text: "Kick the coconut! Grey blocks break only\nto something heavy." }
  0: { entity: pickup, kind: coin, align: center, tile: water }
  # With a tile of their own, these get the back wall drawn behind them.
  O: { entity: pickup, kind: coin, align: center, tile: empty }
  "*": { entity: pickup, kind: gem, align: center, tile: empty }
  A: { entity: block, tile: empty }
  L: { entity: large_block, align: top_left, tile: empty }

art:
  tiles:
    solid: { sprite: cove/tiles, edges: box_corners }
    one_way: { sprite: cove/tiles, frames: 21, edges: row }
    "/": { sprite: cove/tiles, frames: 25 }
    '\': { sprite: cove/tiles, frames: 26 }
    ":": &back_wall { sprite: cove/tiles, frames: 28, draw_order: -160 }
    O: *back_wall
    "*": *back_wall
    A: *back_wall
    L: *back_wall
    ",": { sprite: cove/tiles, frames: [29, 29, 30, 31] }
    T: { sprite: scenery, frames: [1, 2], draw_order: -110 }
    Y: { sprite: scenery, frames: 3, draw_order: -110 }
  parallax:
    - { sprite: cove/sky, scroll: 0 }
    - { sprite: cove/clouds, scroll: [0.06, 0], speed: [-3, 0], align: top }
    - { sprite: cove/far, scroll: [0.12, 0.05] }
    - { sprite: cove/near, scroll: [0.4, 0.3] }

map: |
  ............................................................................................................................................................
  ............................................................................................................................................................
  ............................................................................................................................................................
  ............................................................................................................................................................
  ............................................................................T.Y.............................................................................
  ..........................................................................######.........,T,.,T.............................................................
  ..........................................................................######........#########...........................................................
  ....................ooo...................................................######........#########...........................................................
  ..............................o...o...................oooo................:OOO##........#########..........,T.................................oo............
  ..........................................ooo.............................######........#########..........###................B?B........,.Y..,..........w..
  ............ooo....B?B!B.......T,b,...................----........T,F..3..:O:O::,.Y.4..,:O:::O:AA,.T.5.....###.....,F.Y.6,n...........---#######\...........
  ............................./#####\..............$.............,#####################:####:##########.....###.....########\.............L::*:###\..........
  .T.P.,Y,1...###.T......,.b,./#######\..Y,,....2,,$x.T..c,,,.b.b,######################::::::##########~~~~~###~~~~~#########\..b.b.c.T,,.::OOO####\.T..E.YbT
  ##########################################...#########################################::OO::##########~~0~~~~~~~0~~#########################################
  ##########################################...#########################################################~~~~~000~~~~~#########################################
  ##########################################...###############################################################################################################
