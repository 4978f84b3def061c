# Written by art/make.py.
frame_size: [18, 20]
clips:
  drift: { frames: 1-4, fps: 8 }
