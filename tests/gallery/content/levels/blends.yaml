fields: { shows: [blends], tolerance: 3 }
map: "."
