-- What the scenes of `api: 2` share. Tiles are 16 px, gravity is 900 px/s², and 60 px/s is one pixel a tick.
entity("box", { size = { 12, 14 } })
entity("crate", { size = { 16, 16 }, solid = true })
entity("block", { size = { 16, 16 }, body = "static", solid = true })
entity("lift", { size = { 32, 8 }, body = "kinematic", solid = true })
