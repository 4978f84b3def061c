# Written by tools/art/make.py.
frame_size: [24, 24]
clips:
  walk: { frames: 1-2, fps: 8 }
  stunned: { frames: 3-4, fps: 6 }
  roll: { frames: 5-8, fps: 20 }
