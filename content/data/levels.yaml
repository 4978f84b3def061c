# The levels, in the order they are played.
- { name: cove, title: Coconut Cove, gem: true }
- { name: grotto, title: Glimmer Grotto, gem: true }
- { name: keep, title: Candle Keep, gem: true }
- { name: works, title: The Crate Works, gem: true }
- { name: cliffs, title: Sunset Cliffs, gem: true }
- { name: lighthouse, title: King Crab }
