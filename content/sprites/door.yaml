# Written by tools/art/make.py.
frame_size: [32, 40]
clips:
  glow: { frames: 1-2, fps: 3 }
