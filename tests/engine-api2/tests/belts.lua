local LEGEND = {
  [">"] = { tile = "solid", surface_vx = 60 },
  ["<"] = { tile = "solid", surface_vx = -60 },
  ["}"] = { tile = "solid", surface_vx = 120 },
  ["="] = { tile = "one_way", surface_vx = 60 },
  ["u"] = { tile = "slope", left = 0, right = 16, surface_vx = 60 },
  ["d"] = { tile = "slope", left = 16, right = 0, surface_vx = 60 },
  b = "box",
  c = "crate",
}

local function places(type_name)
  local list = {}
  for index, it in ipairs(world.all(type_name)) do list[index] = it.x end
  return list
end

scene("belts: a tile or a solid entity carries what stands on it, and leaves vx alone", function(t)
  t:level("b.b.b...\n>.<.=...", LEGEND)
  for index, fields in ipairs({ {}, { solid = "one_way" }, { body = "kinematic", vx = 60 } }) do
    fields.x, fields.y, fields.surface_vx = 100 * index, 16, 30
    world.spawn("block", fields)
    world.spawn("box", { x = fields.x, bottom = 16 })
  end
  t:step(4)
  t:equal(places("box"), { 6, 30, 70, 102, 202, 306 })
  for _, box in ipairs(world.all("box")) do t:equal({ box.vx, box.grounded }, { 0, true }) end
  t:equal(world.first("box").ground_tile.surface_vx, 60)
end)

scene("belts: a rider's own speed adds, and one in the air or jumping off is not carried", function(t)
  t:level("......\n.b.b..\n>>>>>>", LEGEND)
  local walker, jumper = table.unpack(world.all("box"))
  walker.vx, jumper.vy = -90, -150
  t:step(10)
  t:equal({ walker.x, walker.vx, jumper.x }, { 13, -90, 50 })
end)

scene("belts: a wall stops what is carried, with no on_wall and no crush", function(t)
  local heard = false
  local Ear = entity("ear", { extends = "box" })
  function Ear:on_wall() heard = true end
  function Ear:on_crush() heard = true end
  t:level("c.c.e.#\n>>>>>>#", { c = "crate", e = "ear", [">"] = LEGEND[">"] })
  t:step(90)
  t:equal({ places("crate"), places("ear"), heard }, { { 52, 68 }, { 84 }, false })
end)

scene("belts: a row goes at the belt's speed, and a stack rides along", function(t)
  t:level(".b....\n.c....\ncc....\n>>>>>>", LEGEND)
  world.spawn("box", { x = 32, bottom = 48 })
  t:step(10)
  t:equal({ places("crate"), places("box") }, { { 26, 10, 26 }, { 28, 42 } })
end)

scene("belts: a crate that is a belt carries its rider as it is carried itself", function(t)
  t:level("b...\nc...\n>>>>", LEGEND)
  world.first("crate").surface_vx = -30
  t:step(8)
  t:equal({ places("crate"), places("box") }, { { 8 }, { 6 } })
end)

scene("belts: a faster one feeds a slower, and the crates close up", function(t)
  t:level("cc......\n}}>>>>>>", LEGEND)
  t:step(40)
  local rear, front = table.unpack(world.all("crate"))
  t:equal({ front.x - rear.x, rear.x }, { 16, 53 })
end)

scene("belts: what is carried follows slopes up and down, and stays grounded", function(t)
  t:level("......\nb.u>d.\n>>###>>>", LEGEND)
  local box, highest = world.first("box"), math.huge
  for tick = 1, 100 do
    t:step()
    t:equal({ box.x, box.grounded }, { 2 + tick, true })
    highest = math.min(highest, box.bottom)
  end
  t:equal({ highest, box.bottom }, { 16, 32 })
end)

scene("belts: a body of any width stops once most of it is off, whichever way it goes", function(t)
  t:level("................\n>>>>########<<<<", LEGEND)
  local left = world.spawn("box", { size = { 41, 8 }, x = 0, bottom = 16 })
  local right = world.spawn("box", { size = { 41, 8 }, x = 256 - 41, bottom = 16 })
  t:step(90)
  t:equal({ left.center_x, right.center_x }, { 64.5, 256 - 64.5 })
end)

scene("belts: what is carried falls off the end, and can drop through a one-way", function(t)
  t:level("b..b..\n>..===\n######", LEGEND)
  local first, second = table.unpack(world.all("box"))
  t:step()
  t:ok(second:drop_through())
  t:step(40)
  t:equal({ first.x, first.bottom, second.x, second.bottom }, { 16, 32, 51, 32 })
end)

scene("belts: one can be laid, turned round and paused in play", function(t)
  t:level("b...\n####", LEGEND)
  local belt = world.spawn("lift", { x = 100, y = 16, surface_vx = 60 })
  local box, rider = world.first("box"), world.spawn("box", { x = 110, bottom = 16 })
  t:step(5)
  world.set_tile_at(0, 16, ">")
  belt.surface_vx = -120
  t:step(3)
  t:equal({ box.x, rider.x }, { 5, 109 })
  box.runs_paused, rider.runs_paused, world.paused = true, true, true
  t:step(3)
  t:equal({ box.x, rider.x }, { 5, 109 })
end)

scene("belts: an edit to the legend changes the speed in play", function(t)
  local level = "map: |\n  b...\n  vvvv\nlegend: { b: box, v: { tile: solid, surface_vx: %s } }"
  t:ok(t:edit("content/levels/belt.yaml", level:format(60)))
  t:load("belt")
  t:step(5)
  t:ok(t:edit("content/levels/belt.yaml", level:format(-30)))
  t:step(4)
  t:equal(places("box"), { 5 })
  local _, why = t:edit("content/levels/belt.yaml", level:format("fast"))
  t:ok(why:find("belt.yaml:4:.* a tile's surface_vx must be a finite number"), why)
end)

scene("belts: the field is 0 by default, takes only finite numbers, and is in the digest", function(t)
  local block = world.spawn("block")
  local before = t:hash()
  t:equal(block.surface_vx, 0)
  t:fails(function() block.surface_vx = "fast" end, "surface_vx of block #1")
  t:fails(function() block.surface_vx = math.huge end, "finite")
  block.surface_vx = 5
  t:ok(t:hash() ~= before)
end)
