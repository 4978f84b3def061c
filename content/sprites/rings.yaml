# Written by tools/art/make.py.
frame_size: [32, 32]
origin: [16, 26]
clips:
  up: 1-2
  up_right: 3-4
  right: 5-6
  down_right: 7-8
  down: 9-10
  down_left: 11-12
  left: 13-14
  up_left: 15-16
  outline: { frames: 17-18, fps: 4 }
