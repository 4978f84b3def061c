# Written by art/make.py.
frame_size: [16, 24]
clips:
  empty: { frames: 1-1, fps: 1 }
  full: { frames: 2-2, fps: 1 }
