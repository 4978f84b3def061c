# Written by tools/art/make.py.
frame_size: [16, 16]
clips:
  ripple: { frames: [1, 5, 9, 13], fps: 6 }
