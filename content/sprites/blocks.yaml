# Written by tools/art/make.py.
frame_size: [16, 16]
clips:
  small: 1
  prize: { frames: 2-3, durations: [0.6, 0.2] }
  spent: 4
