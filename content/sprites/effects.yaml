# Written by tools/art/make.py.
frame_size: [16, 16]
clips:
  spark: { frames: 1-3, fps: 20, loop: false }
  puff: 4-7
