# Written by art/make.py.
frame_size: [24, 32]
clips:
  idle: { frames: 1-4, fps: 6 }
