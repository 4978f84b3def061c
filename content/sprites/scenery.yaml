# Written by tools/art/make.py.
frame_size: [64, 80]
