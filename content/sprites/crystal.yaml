# Written by tools/art/make.py.
frame_size: [24, 24]
clips:
  shine: 1
