# Written by tools/art/make.py.
frame_size: [32, 32]
clips:
  idle: { frames: 1-3, durations: [1.2, 0.5, 0.12] }
  run: { frames: 4-9, fps: 15 }
  jump: 10
  fall: 11
  crawl: 12-15
  swim: 16-19
  tuck: 20
  float: { frames: 21-22, fps: 3 }
  roll: { frames: 23-28, fps: 20 }
  rebound: { frames: 29-30, fps: 12, loop: false }
  whip: { frames: 31-32, durations: [0.1, 0.2], loop: false }
  hurt: 33
  cheer: { frames: 34-35, fps: 5 }
