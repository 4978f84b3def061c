# Written by tools/art/make.py.
frame_size: [32, 32]
clips:
  large: 1
