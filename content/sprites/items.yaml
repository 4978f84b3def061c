# Written by tools/art/make.py.
frame_size: [16, 16]
origin: [8, 14]
clips:
  coin: 1-4
  heart: 5
  no_heart: 6
  gem: { frames: 7-8, durations: [0.7, 0.15] }
  no_gem: 9
  drop: 10-14
  fruit: 15
  axe: 16-19
  lamp: 20-21
