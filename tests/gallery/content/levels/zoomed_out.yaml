fields: { shows: [sprites, shapes, text], zoom: 0.5, tolerance: 0 }
map: "."
