# Written by tools/art/make.py.
frame_size: [72, 56]
clips:
  walk: { frames: 1-2, fps: 8 }
  threaten: 3-4
  stunned: { frames: 5-6, fps: 6 }
