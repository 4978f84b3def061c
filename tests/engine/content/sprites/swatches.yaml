# Red, green, blue and white frames, each with a yellow top-left pixel.
frame_size: [4, 4]
clips:
  idle: 1
  cycle: { frames: 1-3, fps: 30 }
  swing: { frames: [2, 3], durations: [0.05, 0.1], next: idle, events: { 2: strike } }
  fade: { frames: 3-4, fps: 60, loop: false }
