# Written by art/make.py.
frame_size: [16, 24]
clips:
  idle: { frames: 1-16, fps: 8 }
  run: { frames: 17-20, fps: 13 }
  jump: { frames: 21-22, fps: 10 }
  dash: { frames: 23-24, fps: 20 }
