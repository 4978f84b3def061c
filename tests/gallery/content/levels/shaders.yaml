fields: { shows: [shaders], tolerance: 3 }
map: "."
