fields: { shows: [groups], tolerance: 3 }
map: "."
