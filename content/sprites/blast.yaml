# Written by tools/art/make.py.
frame_size: [64, 64]
origin: [32, 40]
clips:
  burst: { frames: 1-5, fps: 15, loop: false }
