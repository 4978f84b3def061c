# Written by tools/art/make.py.
frame_size: [16, 16]
