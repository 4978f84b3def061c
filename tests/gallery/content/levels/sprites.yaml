fields: { shows: [sprites], tolerance: 0 }
map: "."
