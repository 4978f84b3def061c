local support = require("support")

local function floater(fields)
  fields.gravity = 0
  return world.spawn("box", fields)
end

scene("solids: a move stops flush at the nearest solid in every direction, at any speed", function(t)
  for index, way in ipairs({ { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }) do
    local origin, dx, dy = index * 1000, way[1], way[2]
    for _, distance in ipairs({ 300, 100 }) do
      world.spawn("block", { size = { 0.25, 0.25 }, x = origin + dx * distance, y = origin + dy * distance })
    end
    local body = floater({ size = { 8, 8 }, x = origin - 4, y = origin - 4, vx = dx * 1e7, vy = dy * 1e7 })
    t:step()
    local gone = dx + dy > 0 and 96 or 95.75
    t:equal({ body.x, body.y, body.vx, body.vy }, { origin - 4 + dx * gone, origin - 4 + dy * gone, 0, 0 })
  end
end)

scene("solids: a solid of any size is met anywhere along it", function(t)
  local floor = world.spawn("block", { size = { 2000000, 50000 }, x = -1000000, y = 20 })
  local box = world.spawn("box", { x = 987654 })
  t:step(30)
  t:equal({ box.bottom, box.ground == floor }, { 20, true })
end)

scene("solids: seams never catch a body sliding down a wall or along a ceiling", function(t)
  local Slider = support.walker("slider", 90)
  local log = support.record(Slider, "on_land", "on_ceiling")
  t:level(".#\n.b\n.#\n.b\n.#", { b = "block" })
  local slider = world.spawn("slider", { x = 4 })
  t:step(20)
  t:equal({ slider.x, slider.vy, log }, { 4, 300, {} })
  t:level("#b#b#b", { b = "block" })
  slider = world.spawn("slider", { y = 16, gravity = -900 })
  t:step(40)
  t:equal({ slider.x, slider.y }, { 60, 16 })
end)

scene("solids: an impact has the direction, the velocity before it, and what was hit", function(t)
  local Ball, impacts = entity("ball", { extends = "box", gravity = 0 }), {}
  function Ball:on_wall(impact) impacts.wall = impact end
  function Ball:on_ceiling(impact)
    impacts.ceiling, impacts.vy = impact, self.vy
    self.vy = 30
  end
  t:level("i.\n..", { i = { tile = "solid", ice = true } })
  local block = world.spawn("block", { x = -16, y = 16 })
  local ball = world.spawn("ball", { x = 1, y = 17, vx = -240, vy = -120 })
  t:step()
  local ceiling, wall = impacts.ceiling, impacts.wall
  t:equal({ ceiling.dx, ceiling.dy, ceiling.vx, ceiling.vy, ceiling.tile.ice }, { 0, -1, -240, -120, true })
  t:equal({ wall.dx, wall.dy, wall.vx, wall.entity == block }, { -1, 0, -240, true })
  t:ok(ceiling.entity == nil and wall.tile == nil)
  t:equal({ impacts.vy, ball.vx, ball.vy }, { 0, 0, 30 })
end)

scene("solids: on_wall runs for each move cut short, on_land once a landing", function(t)
  local log = support.record(support.walker("pusher", 60), "on_wall", "on_land")
  t:level(".#\n##")
  local pusher = world.spawn("pusher", { x = 4, y = 2 })
  t:step(3)
  t:equal(log, { "on_land", "on_wall", "on_wall", "on_wall" })
  t:equal({ pusher.ground_tile.kind, pusher.ground == nil }, { "solid", true })
end)

scene("solids: a body is grounded no longer once it jumps, steps off, is teleported or loses its floor", function(t)
  local changes = {
    function(box) box.vy = -100 end,
    function(box) box.vx = 6000 end,
    function(box) box.y = -50 end,
    function(box) box.ground:destroy() end,
    function(box) box.ground.solid = false end,
  }
  for index, change in ipairs(changes) do
    world.spawn("block", { x = index * 500, y = 14 })
    local box = world.spawn("box", { x = index * 500 })
    t:step()
    t:ok(box.grounded)
    change(box)
    t:step()
    t:equal({ box.grounded, box.ground == nil }, { false, true }, "change " .. index)
  end
end)

scene("solids: probe tells what a move would hit, and changes nothing", function(t)
  local log = support.record(entity("scout", { extends = "box" }), "on_pre_solid", "on_wall")
  t:level("..b\n-##", { b = "block" })
  local scout = world.spawn("scout", { x = 18, y = 2, vx = 5 })
  local before = t:hash()
  t:equal(scout:probe(2, 0), nil)
  t:equal(scout:probe(0, 0), nil)
  t:equal(scout:probe(0, -100), nil)
  local wall, floor = scout:probe(3, 0), scout:probe(3, 1)
  t:equal({ wall.dx, wall.dy, wall.vx, wall.entity == world.first("block") }, { 1, 0, 5, true })
  t:equal({ floor.dy, floor.tile.kind }, { 1, "solid" })
  t:equal({ t:hash(), log }, { before, {} })
  scout.x = 0
  t:equal(scout:probe(0, 1).tile.kind, "one_way")
end)

scene("solids: on_pre_solid is asked about entities, not tiles, with the direction", function(t)
  local Mole, asked = entity("mole", { extends = "box", gravity = 0 }), {}
  function Mole:on_pre_solid(other, dx, dy) asked[#asked + 1] = { other.type_name, dx, dy, self.x } end
  t:level("b..\n###", { b = "block" })
  local mole = world.spawn("mole", { x = 20, y = 1, vx = -600, vy = 600 })
  t:step()
  t:equal({ asked, mole.x }, { { { "block", -1, 0, 16 } }, 16 })
end)

scene("solids: a declined solid is passed until the two part, and then asked about again", function(t)
  local Phaser, asks = entity("phaser", { extends = "box", gravity = 0 }), 0
  function Phaser:on_pre_solid()
    asks = asks + 1
    return asks > 1
  end
  world.spawn("block", { x = 14 })
  local phaser = world.spawn("phaser", { vx = 120 })
  t:step(20)
  t:equal({ phaser.x, phaser.y, asks }, { 40, 0, 1 })
  phaser.vx = -120
  t:step(20)
  t:equal({ phaser.x, asks }, { 30, 2 })
end)

scene("solids: the move ends if on_pre_solid moves, resizes or destroys the mover", function(t)
  local Mover = entity("mover", { extends = "box", gravity = 0 })
  local log = support.record(Mover, "on_wall")
  function Mover:on_pre_solid()
    self:act()
    return false
  end
  world.spawn("block", { x = 20 })
  local moved = world.spawn("mover", { vx = 6000, act = function(self) self.y = 100 end })
  local resized = world.spawn("mover", { vx = 6000, act = function(self) self:resize(12, 4) end })
  local destroyed = world.spawn("mover", { vx = 6000, act = function(self) self:destroy() end })
  t:step()
  t:equal({ moved.x, resized.x, destroyed.x, log }, { 8, 8, 8, {} })
end)

scene("solids: a tie goes to priority, then the longest edge, then the oldest, and tiles come last", function(t)
  local function first_hit(map, blocks)
    t:level(map)
    for _, fields in ipairs(blocks) do
      world.spawn("block", fields)
    end
    local impact = floater({ x = 10, y = 20 }):probe(0, -10)
    return impact.entity and impact.entity.name or "tile"
  end
  t:equal(first_hit("..", { { name = "long", x = 2 }, { name = "vip", x = 18, solid_priority = 1 } }), "vip")
  t:equal(first_hit("..", { { name = "short", x = 18 }, { name = "long", x = 2 } }), "long")
  t:equal(first_hit("..", { { name = "old", x = 16 }, { name = "new", x = 0 } }), "old")
  t:equal(first_hit("#.", { { name = "block", x = 16 } }), "block")
  t:equal(first_hit("#.", { { name = "short", x = 17 } }), "tile")
  t:equal(first_hit("#.", { { name = "meek", x = 11, solid_priority = -1 } }), "tile")
  t:equal(first_hit("..", { { name = "vip", x = 0, solid_priority = 9 }, { name = "near", x = 20, y = 1 } }), "near")
end)

scene("solids: interact returns the reaction, or nil", function(t)
  local Bell = entity("bell", { extends = "block" })
  function Bell:on_interact(kind, sender, dx, dy) return { kind, sender.id, dx, dy } end
  local box = world.spawn("box", { y = 50 })
  t:equal(box:interact(world.spawn("bell"), "ring", 1, -1), { "ring", box.id, 1, -1 })
  t:equal(box:interact(world.spawn("block"), "ring", 1, -1), nil)
end)

scene("solids: a one-way stops only a body whose bottom was at or above its top", function(t)
  t:level("...\n.-.")
  world.spawn("block", { x = 116, y = 16, solid = "one_way" })
  for _, x in ipairs({ 16, 116 }) do
    local flush, sunk = floater({ x = x, y = 2, vy = 600 }), floater({ x = x, y = 2 + 1 / 65536, vy = 600 })
    local sideways, rising = floater({ x = x - 14, y = 17, vx = 600 }), floater({ x = x, y = 33, vy = -600 })
    t:step()
    t:equal({ flush.y, sunk.y > 12, sideways.x, sideways.y, rising.y }, { 2, true, x - 4, 17, 23 })
  end
end)

scene("solids: drop_through leaves one row of one-ways and lands on the next", function(t)
  t:level("..\n-p\n--\n##", { p = { entity = "block", solid = "one_way" } })
  local box = world.spawn("box", { x = 10, y = 2 })
  t:step()
  for _, bottom in ipairs({ 32, 48 }) do
    t:equal({ box:drop_through(), box.grounded }, { true, false })
    t:step(30)
    t:equal(box.bottom, bottom)
  end
  t:equal({ box:drop_through(), box.grounded }, { false, true })
  box.vy = -280
  t:step(60)
  t:equal(box.bottom, 16, "what it dropped through holds it again")
end)

scene("solids: a soft ceiling works on both sides, on entities, and only where there is room", function(t)
  local log = support.record(entity("jumper", { extends = "box", gravity = 0, soft_ceiling = 4 }), "on_ceiling")
  world.spawn("block")
  local left = world.spawn("jumper", { x = -8, y = 17, vy = -300 })
  local right = world.spawn("jumper", { x = 13, y = 17, vy = -300 })
  t:step()
  t:equal({ left.x, left.y, left.vy, right.x, log }, { -12, 12, -300, 16, {} })
  world.spawn("block", { x = 26, y = 16 })
  local hemmed = world.spawn("jumper", { x = 13, y = 17, vy = -300 })
  t:step()
  t:equal({ hemmed.x, hemmed.y, log }, { 13, 16, { "on_ceiling" } })
end)

scene("solids: a soft ledge lifts a near miss, keeps its velocity, and needs room", function(t)
  local log = support.record(entity("leaper", { extends = "box", gravity = 0, soft_ledge = 4 }), "on_wall", "on_land")
  world.spawn("block", { x = 13, y = 10 })
  local lifted = world.spawn("leaper", { vx = 180 })
  t:step()
  t:equal({ lifted.x, lifted.bottom, lifted.vx, log }, { 3, 10, 180, {} })
  lifted:destroy()
  local low = world.spawn("leaper", { y = 0.5, vx = 180 })
  t:step()
  t:equal({ low.x, low.y }, { 1, 0.5 })
  world.spawn("block", { y = -18 })
  local cramped = world.spawn("leaper", { vx = 180 })
  t:step()
  t:equal({ cramped.x, cramped.y }, { 1, 0 })
end)

scene("solids: a soft ceiling does not make a floor's corner soft", function(t)
  world.spawn("block", { x = 11, y = 20 })
  local box = world.spawn("box", { soft_ceiling = 4, soft_ledge = 4 })
  t:step(30)
  t:equal({ box.x, box.bottom }, { 0, 20 })
end)

scene("solids: a body inside a solid leaves the shortest way; ties go up, left, right, down", function(t)
  local function way_out(x, y, walls)
    t:level("..")
    world.spawn("block")
    for _, wall in ipairs(walls or {}) do
      world.spawn("block", { x = wall[1], y = wall[2] })
    end
    local body = floater({ size = { 8, 8 }, x = x, y = y })
    t:step()
    return { body.x, body.y }
  end
  t:equal(way_out(10, 4), { 16, 4 })
  t:equal(way_out(4, 10), { 4, 16 })
  t:equal(way_out(4, 4), { 4, -8 })
  t:equal(way_out(4, 4, { { 0, -16 } }), { -8, 4 })
  t:equal(way_out(4, 4, { { 0, -16 }, { -16, 0 } }), { 16, 4 })
  t:equal(way_out(4, 4, { { 0, -16 }, { -16, 0 }, { 16, 0 } }), { 4, 16 })
end)

scene("solids: the way out crosses no other solid", function(t)
  world.spawn("block")
  world.spawn("block", { size = { 16, 0.5 }, y = 1 })
  local body = floater({ size = { 2, 2 }, x = 9, y = 2 })
  t:step()
  t:equal({ body.x, body.y }, { 16, 2 })
end)

scene("solids: a body sunk in a corner leaves floor and wall at once", function(t)
  t:level("..#\n..#\n..#\n###")
  local box = world.spawn("box", { x = 22, y = 37 })
  t:step()
  t:equal({ box.x, box.bottom }, { 20, 48 })
end)

scene("solids: with no way out within a tile a body stays, and is crushed until there is one", function(t)
  local log = support.record(entity("victim", { extends = "box" }), "on_crush")
  local rock = world.spawn("block", { size = { 100, 100 } })
  local deep, shallow = world.spawn("victim", { x = 40, y = 2.5, vx = 60 }), floater({ x = 40, y = 2 })
  t:step(3)
  t:equal({ deep.x, deep.y, #log, shallow.bottom }, { 40, 2.5, 3, 0 })
  rock.y = 1
  t:step(3)
  t:equal({ deep.bottom, #log }, { 1, 3 })
end)

scene("solids: a tile laid on a body moves it out, and solids are moved out first", function(t)
  t:level("...\n...\n###")
  local rider = floater({ x = 18, y = 6 })
  local crate = floater({ size = { 48, 12 }, y = 20, solid = true })
  t:step()
  world.set_tile_at(20, 20, "#")
  t:step()
  t:equal({ crate.x, crate.bottom, rider.bottom }, { 0, 16, 4 })
end)

scene("solids: two dynamic solids pass each other if either passes the other", function(t)
  t:level("......\n######")
  local crate = world.spawn("box", { x = 30, y = 2, solid = true, groups = { "crate" } })
  local wraith = world.spawn("box", { y = 2, vx = 60, solid = true, passes_through = { "crate" } })
  t:step(60)
  t:equal({ crate.x, crate.y, wraith.x, wraith.y }, { 30, 2, 60, 2 })
end)

scene("solids: in_water follows the centre, and on_water marks each change for any kind of body", function(t)
  local Diver = entity("diver", { extends = "box", gravity = 0, log = {} })
  function Diver:on_water(entered) table.insert(self.log, { entered, self.center_y }) end
  t:level(".\n~\n.")
  for _, body in ipairs({ "dynamic", "kinematic" }) do
    local diver = world.spawn("diver", { body = body, y = 0.5, vy = 60 })
    t:step(8)
    t:equal(diver.in_water, false)
    t:step()
    t:equal(diver.in_water, true)
    t:step(20)
    t:equal(diver.log, { { true, 16.5 }, { false, 32.5 } })
  end
  local torch = world.spawn("diver", { body = "static" })
  world.set_tile_at(0, 0, "~")
  t:step(2)
  t:equal(torch.log, { { true, 7 } })
end)

scene("solids: upthrust goes by the share under water, and drag by any part", function(t)
  t:level("....\n~~~~")
  local half = world.spawn("box", { y = 9, buoyancy = 3 })
  local toe = floater({ y = 3, vx = 100, vy = 10, water_drag = 30 })
  local dry = floater({ y = 2, vx = 100, water_drag = 30 })
  t:step()
  t:equal({ half.vy, toe.vx, toe.vy, dry.vx }, { -7.5, 50, 5, 100 })
end)

scene("solids: bad input names the entity and the field", function(t)
  local cases = {
    { "size", { -4, 8 } }, { "size", { 0, 8 } }, { "size", 8 }, { "solid", "oneway" }, { "soft_ledge", -1 },
    { "hitboxes", { 0, 0, 8, 8 } }, { "hitboxes", { { 0, 0, 8 } } }, { "hitboxes", { { 0, 0, -8, 8 } } },
    { "hurtbox", { 0, 0, "8", 8 } }, { "reach", -1 }, { "max_collisions", 1.5 }, { "passes_through", { true } },
  }
  local box = world.spawn("box")
  for index, case in ipairs(cases) do
    local field, value = case[1], case[2]
    for _, text in ipairs({ "box", field }) do
      t:fails(function() world.spawn("box", { [field] = value }) end, text)
      t:fails(function() box[field] = value end, text)
    end
    t:fails(function()
      world.spawn(entity("bad_" .. index, { [field] = value }) and "bad_" .. index)
    end, "bad_" .. index)
  end
  t:fails(function() box:resize(-1, 4) end, "size of box")
  t:fails(function() t:level("s", { s = { tile = "slope", left = 0, right = 17 } }) end, "right")
  t:fails(function() t:level("s", { s = { tile = "slope", left = -1, right = 8 } }) end, "left")
  local child = world.spawn("ghost")
  child:attach(box, 0, 0)
  t:fails(function() box:attach(child, 0, 0) end, "box #" .. box.id)
  t:fails(function() box:attach(box, 0, 0) end, "loop")
end)

scene("solids: the solid that on_pre_solid accepts stops the mover, though the handler lowers its priority", function(t)
  local asked = {}
  local Hero = entity("hero", { extends = "box", gravity = 0 })
  function Hero:on_pre_solid(other)
    asked[#asked + 1] = other.x
    other.solid_priority = 0
  end
  world.spawn("block", { x = 0 })
  world.spawn("block", { x = 16, solid_priority = 1 })
  world.spawn("hero", { x = 6, y = 18, vy = -300 })
  t:step()
  t:equal(asked, { 16 })
end)

scene("solids: a body that passes through tiles falls through its floor, and is still stopped by entities", function(t)
  t:level("b\n#\n.\n.", { b = "box" })
  local box, block = world.first("box"), world.spawn("block", { y = 48 })
  t:step(5)
  box.passes_through = { "tiles" }
  t:step(60)
  t:equal({ box.bottom, box.ground }, { 48, block })
end)

scene("solids: under api 1 a body placed on the ground is grounded only by its first move", function(t)
  local log = support.record(entity("hero", { extends = "box" }), "on_land")
  on("update", function() log[#log + 1] = world.first("hero").grounded end)
  t:level("h\n#", { h = "hero" })
  t:step(2)
  t:equal(log, { false, "on_land", true })
end)

scene("solids: under api 1 surface_vx is the game's own, and carries nothing", function(t)
  local legend = { b = "box", s = { entity = "block", surface_vx = 60 }, [">"] = { tile = "solid", surface_vx = 60 } }
  t:level("b.b\n>.s", legend)
  t:step(5)
  local on_tile, on_block = table.unpack(world.all("box"))
  t:equal({ on_tile.x, on_block.x, on_tile.ground_tile.surface_vx, on_block.ground.surface_vx }, { 2, 34, 60, 60 })
  t:equal(on_tile.surface_vx, nil)
  on_tile.surface_vx = "fast"
  t:equal(on_tile.surface_vx, "fast")
end)
