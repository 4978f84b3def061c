# Written by tools/art/make.py.
frame_size: [32, 32]
clips:
  calm: 1
  angry: 2
