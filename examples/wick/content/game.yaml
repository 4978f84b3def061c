api: 2
title: Wick
icon: icon.png
saves: ledge-wick
start: title

input:
  jump: [space, z, enter, pad_a]
  dash: [x, left_shift, pad_x]
  flip: [c, pad_y]
  grab: [v, pad_b]
  map: [m, tab, pad_back]
  attack: [] # Unused, so it gets no button on a touch screen.

art:
  background: "#100d1c"
  parallax:
    - { sprite: haze, scroll: 0 }
    - { sprite: far, scroll: [0.2, 0] }
    - { sprite: near, scroll: [0.45, 0] }
