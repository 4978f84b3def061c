# Written by art/make.py.
frame_size: [48, 72]
clips:
  cold: { frames: 1-1, fps: 1 }
  lit: { frames: 2-5, fps: 9 }
