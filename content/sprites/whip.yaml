# Written by tools/art/make.py.
frame_size: [80, 32]
origin: [40, 32]
clips:
  swing: { frames: 1-5, durations: [0.05, 0.05, 0.05, 0.0833, 0.0667], loop: false }
