fields: { shows: [sprites, shapes, text], zoom: 1.7, tolerance: 0 }
map: "."
