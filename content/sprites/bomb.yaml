# Written by tools/art/make.py.
frame_size: [24, 24]
clips:
  stunned: 1
  roll: { frames: 2-3, fps: 8 }
