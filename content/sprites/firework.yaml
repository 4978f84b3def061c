# Written by tools/art/make.py.
frame_size: [48, 48]
clips:
  bloom: 1-6
