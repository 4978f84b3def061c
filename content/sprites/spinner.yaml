# Written by tools/art/make.py.
frame_size: [24, 24]
clips:
  walk: { frames: 1-4, fps: 20 }
