# Written by art/make.py.
frame_size: [72, 52]
origin: [36, 42]
clips:
  sleep: { frames: 1-2, fps: 1 }
  fly: { frames: 3-6, fps: 14 }
  rest: { frames: 7-8, fps: 4 }
