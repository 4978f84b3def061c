# Written by art/make.py.
frame_size: [92, 48]
clips:
  burn: { frames: 1-4, fps: 8 }
