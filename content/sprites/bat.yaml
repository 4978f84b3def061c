# Written by tools/art/make.py.
frame_size: [24, 24]
clips:
  walk: { frames: 1-3, fps: 8 }
