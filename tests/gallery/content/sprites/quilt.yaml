frame_size: [16, 16]
