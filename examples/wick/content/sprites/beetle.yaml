# Written by art/make.py.
frame_size: [20, 14]
clips:
  walk: { frames: 1-2, fps: 8 }
