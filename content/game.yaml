api: 2
title: Tumble Isle
icon: icon.png
start: title
saves: tumble-isle

input:
  jump: [z, space, pad_a]
  attack: [x, j, pad_x]
  roll: [c, k, left_shift, pad_b, pad_right_shoulder]
  confirm: [enter]

# What the levels share. Each adds its own signs and machines.
legend:
  P: player
  F: checkpoint
  E: exit

  o: { entity: pickup, kind: coin, align: center }
  "+": { entity: pickup, kind: heart, align: center }
  "*": { entity: pickup, kind: gem, align: center }
  i: candle

  b: blob
  r: robot
  c: crab
  s: spinner
  w: bat
  f: puffer
  n: coconut
  "@": bomb

  B: block
  L: { entity: large_block, align: top_left }
  "?": { entity: prize_block, holds: coin }
  "!": { entity: prize_block, holds: fruit }
  S: secret_block
  x: crate
  X: metal_crate
  "$": { entity: crate, holds: coin }
  "%": { entity: crate, holds: bomb }

  "^": { entity: spikes, points: up }
  v: { entity: spikes, points: down, align: top }
  ">": { entity: wall_spikes, points: right, align: left }
  "<": { entity: wall_spikes, points: left, align: right }
  K: { entity: crusher, align: top_left }
  G: gate
  _: button

  # Scenery, which each level's art dresses.
  ",": { tile: empty }
  "'": { tile: empty }
  ":": { tile: empty }
  T: { tile: empty }
  Y: { tile: empty }

art:
  tiles:
    water: { sprite: water, edges: column, clip: ripple, joins: [water, solid] }
