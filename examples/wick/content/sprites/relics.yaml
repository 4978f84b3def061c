# Written by art/make.py.
frame_size: [16, 16]
clips:
  dash: { frames: 1-1, fps: 1 }
  flip: { frames: 2-2, fps: 1 }
  heart: { frames: 3-3, fps: 1 }
  no_heart: { frames: 4-4, fps: 1 }
