fields: { shows: [shapes, text], tolerance: 0 }
map: "."
