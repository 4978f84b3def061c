image: swatches.png
frame_size: [4, 4]
