# Written by tools/art/make.py.
frame_size: [24, 24]
clips:
  stunned: 1
  lit: 2-3
