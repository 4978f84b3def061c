fields: { shows: [], ambient: "#303048", tolerance: 6 }
art:
  parallax: [{ sprite: quilt, repeat: both, color: gray }]
map: |
  ..........
  .r..#...b.
  ....#.....
  ..--...g..
  ../#\.....
  ##########
