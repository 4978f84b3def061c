# Written by tools/art/make.py.
frame_size: [32, 32]
clips:
  down: 1
  up: 2-5
