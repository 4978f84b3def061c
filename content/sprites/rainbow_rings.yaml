# Written by tools/art/make.py.
frame_size: [32, 32]
origin: [16, 26]
clips:
  up: 1-6
  up_right: 7-12
  right: 13-18
  down_right: 19-24
  down: 25-30
  down_left: 31-36
  left: 37-42
  up_left: 43-48
  outline: { frames: 49-50, fps: 4 }
