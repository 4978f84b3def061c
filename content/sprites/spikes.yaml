# Written by tools/art/make.py.
frame_size: [16, 16]
clips:
  up: 1
  right: 2
  down: 3
  left: 4
