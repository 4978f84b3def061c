# Written by tools/art/make.py.
frame_size: [24, 24]
clips:
  walk: { frames: 1-5, fps: 8 }
  stunned: { frames: 6-7, fps: 6 }
