# Written by tools/art/make.py.
frame_size: [16, 16]
clips:
  wood: 1
  wood_up: 2
  wood_right: 3
  wood_down: 4
  wood_left: 5
  wood_coin: 6
  wood_bomb: 7
  metal: 8
  metal_up: 9
  metal_right: 10
  metal_down: 11
  metal_left: 12
  metal_coin: 13
  metal_bomb: 14
