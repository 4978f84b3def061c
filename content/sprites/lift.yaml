# Written by tools/art/make.py.
frame_size: [48, 8]
clips:
  deck: 1
