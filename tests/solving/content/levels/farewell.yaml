fields: { farewell: 12 }
map: |
  #..........#
  #.P......E.#
  ############
