# Written by tools/art/make.py.
frame_size: [32, 32]
clips:
  idle: { frames: 1-3, durations: [1.2, 0.5, 0.12] }
  run: { frames: 4-9, fps: 15 }
  jump: 10
  fall: 11
  crawl: 12-15
  swim: 16-19
  roll: { frames: 20-25, fps: 20 }
  whip: { frames: 26-27, durations: [0.1, 0.2], loop: false }
  hurt: 28
  cheer: { frames: 29-30, fps: 5 }
