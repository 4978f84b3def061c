# Small levels for the solver, each unlike the demo in one way.
api: 2
title: Puzzles
gravity: 900
input:
  dash: [x]
legend:
  P: player
  W: { entity: player, climbs: true }
  D: { entity: player, dashes: true }
  T: { entity: player, gravity: 0 }
  E: exit
  k: key
  d: door
  o: { entity: coin, align: center }
  L: { entity: lift, align: top_left }
  "^": lava
  1: { entity: lever, number: 1 }
  2: { entity: lever, number: 2 }
  g: gate
  "?": cursed
