# Written by tools/art/make.py.
frame_size: [16, 16]
clips:
  sign: 1
  gate: 2
  plate_up: 3
  plate_down: 4
