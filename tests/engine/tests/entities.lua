local support = require("support")

scene("entities: fields start at their documented defaults", function(t)
  entity("plain")
  local plain = world.spawn("plain")
  local defaults = {
    w = 16, h = 16, body = "dynamic", x = 0, y = 0, vx = 0, vy = 0, ax = 0, ay = 0, facing = 1, gravity = 900,
    drag_x = 0, drag_y = 0, buoyancy = 0, water_drag = 0, solid = false, passes_through = 0, solid_priority = 0,
    soft_ceiling = 0, soft_ledge = 0, groups = 0, collides_with = 0, defense = 0, attack_power = 0, hit_damage = 1,
    reach = 0, attacking = true, hit_once = false, id = 1, type_name = "plain", alive = true, grounded = false,
    slope = 0, in_water = false, invulnerable = false, center_x = 8, center_y = 8, bottom = 16,
  }
  for name, value in pairs(defaults) do t:equal(plain[name], value, name) end
  for name in ("max_vx max_fall health touch_type ground ground_tile state parent placement mine"):gmatch("%S+") do
    t:equal(plain[name], nil, name)
  end
end)

scene("entities: every field can be given in a type, a legend or a spawn, and written later", function(t)
  local fields = {
    body = "kinematic", x = 3, y = 4, vx = 5, vy = 6, ax = 7, ay = 8, facing = -1, gravity = 9, drag_x = 1, drag_y = 2,
    max_vx = 10, max_fall = 11, buoyancy = 1.5, water_drag = 3, solid = "one_way", passes_through = 1, size = { 5, 6 },
    solid_priority = 2, soft_ceiling = 3, soft_ledge = 4, groups = 2, collides_with = 4, touch_type = "box",
    max_collisions = 2, health = 3, defense = 1, hurtbox = { 1, 2, 3, 4 }, invulnerability = 0.5, hits = 8,
    attack_power = 2, hit_damage = 3, hitboxes = { { 1, 2, 3, 4 } }, reach = 2, attacking = false, hit_once = true,
    mine = { "own" },
  }
  entity("typed", fields)
  entity("plain")
  local entry = { entity = "plain" }
  for name, value in pairs(fields) do entry[name] = value end
  t:level("p", { p = entry })
  local placed, written = world.first("plain"), world.spawn("plain")
  for name, value in pairs(fields) do written[name] = value end
  for _, made in ipairs({ world.spawn("typed"), placed, world.spawn("plain", fields), written }) do
    for name, value in pairs(fields) do t:equal(made[name], value, name .. " of " .. tostring(made)) end
  end
end)

scene("entities: read-only fields refuse a write", function(t)
  local box = world.spawn("box")
  local names = "w h id type_name alive grounded ground ground_tile slope in_water invulnerable state parent placement"
  for name in names:gmatch("%S+") do
    t:fails(function() box[name] = 1 end, name .. " of box #1: it is read-only")
    t:fails(function() rawset(box, name, 1) end, "read-only")
    t:fails(function() world.spawn("box", { [name] = 1 }) end, "read-only")
  end
  t:equal(world.count("box"), 1)
end)

scene("entities: center_x, center_y and bottom are the same position", function(t)
  local box = world.spawn("box", { center_x = 20, bottom = 30, size = { 10, 4 } })
  t:equal({ box.x, box.y, box.center_y }, { 15, 26, 28 })
  box.center_y = 0
  t:equal({ box.y, box.bottom }, { -2, 2 })
end)

scene("entities: writing x is a teleport that meets nothing on the way", function(t)
  local log = support.record(entity("mover", { extends = "box", gravity = 0, collides_with = "coin" }), "on_enter")
  t:level("m#c..", { m = "mover", c = { entity = "ghost", groups = "coin" } })
  local mover = world.first("mover")
  mover:after(0.05, function(self) self.x = 64 end)
  t:step(5)
  t:equal({ mover.x, log }, { 64, {} })
end)

scene("entities: resize keeps the bottom centre, and refuses where there is no room", function(t)
  t:level("###\n.b.\n###", { b = "box" })
  local box = world.first("box")
  t:equal({ box:resize(20, 8), box.w, box.h, box.center_x, box.bottom }, { true, 20, 8, 24, 32 })
  t:equal({ box:resize(20, 17), box.h }, { false, 8 })
end)

scene("entities: a type's value is read until the entity writes its own, and again after nil", function(t)
  local Cart = entity("cart", { speed = 1, max_fall = 10, lit = true })
  local cart = world.spawn("cart", { speed = 5, max_fall = 50 })
  cart.lit, Cart.speed, Cart.max_fall = false, 2, 20
  t:equal({ cart.speed, cart.max_fall, cart.lit }, { 5, 50, false })
  cart.speed, cart.max_fall, cart.lit = nil, nil, nil
  t:equal({ cart.speed, cart.max_fall, cart.lit }, { 2, 20, true })
end)

scene("entities: a table default is copied for each entity, all the way down", function(t)
  local Bag = entity("bag", { items = { coins = { 1 } } })
  local a, b = world.spawn("bag"), world.spawn("bag")
  table.insert(a.items.coins, 2)
  t:equal({ a.items.coins, b.items.coins, Bag.items.coins }, { { 1, 2 }, { 1 }, { 1 } })
  t:ok(a.items == a.items)
  a.items = nil
  t:equal(a.items.coins, { 1 })
end)

scene("entities: a subtype inherits whichever file runs first, and super reaches up", function(t)
  t:ok(t:edit("scripts/z.lua", [[
    local Base = entity("base", { extends = "ghost", health = 5, log = "" })
    function Base:on_damage(amount) self.log = self.log .. "base" .. amount end
  ]]))
  t:ok(t:edit("scripts/a.lua", [[
    local Middle, Leaf = entity("middle", { extends = "base" }), entity("leaf", { extends = "middle" })
    local super = Middle.super
    function Middle:on_damage(amount) super.on_damage(self, amount + 1) end
    function Leaf:on_damage(amount) Leaf.super.on_damage(self, amount * 10) end
    function Leaf:on_death() self.log = self.log .. "!" Leaf.super.on_death(self) end
  ]]))
  local leaf = world.spawn("leaf")
  leaf:take_damage(5)
  t:equal({ leaf.log, leaf.alive, leaf.w }, { "base51!", false, 8 })
  t:equal({ leaf:is("leaf"), leaf:is("ghost"), leaf:is("box") }, { true, true, false })
end)

scene("entities: one entity can have a handler of its own", function(t)
  local log = support.record(entity("lamp", { extends = "ghost" }), "on_update")
  local lamp = world.spawn("lamp", { on_post_update = function() log[#log + 1] = "post" end })
  function lamp.on_update() log[#log + 1] = "own" end
  t:step()
  lamp.on_update, lamp.on_post_update = nil, nil
  t:step()
  t:equal(log, { "own", "post", "on_update" })
end)

scene("entities: a level's on_spawn runs once all are placed, in reading order", function(t)
  local seen = {}
  entity("guest", { on_spawn = function(self) seen[#seen + 1] = { self.x, self.y, world.count("guest") } end })
  on("level_start", function() seen[#seen + 1] = "start" end)
  t:level(".g\ng.", { g = "guest" })
  t:equal(seen, { { 16, 0, 2 }, { 0, 16, 2 }, "start" })
end)

scene("entities: a placement has the same name each time its level starts", function(t)
  local function names()
    t:level("gg", { g = "ghost" })
    return { world.all("ghost")[1].placement, world.all("ghost")[2].placement }
  end
  local first = names()
  t:equal(names(), first)
  t:ok(first[1] ~= first[2] and type(first[1]) == "string")
end)

scene("entities: destroying is at once for queries, and on_destroy follows on_exit at the tick's end", function(t)
  local Zone = entity("zone", { extends = "ghost", collides_with = "it" })
  local log, zone = support.record(Zone, "on_exit", "on_destroy", "on_post_update"), world.spawn("zone")
  world.spawn("ghost", { groups = "it" })
  t:step()
  zone:destroy()
  zone:destroy()
  t:equal({ zone.alive, world.count("zone"), #world.overlapping(0, 0, 8, 8) }, { false, 0, 1 })
  t:step(3)
  t:equal(log, { "on_post_update", "on_exit", "on_destroy" })
end)

scene("entities: what on_destroy destroys goes next tick", function(t)
  local gone = {}
  local Domino = entity("domino", { extends = "ghost" })
  function Domino:on_destroy()
    gone[#gone + 1] = world.tick
    if self.next then self.next:destroy() end
  end
  world.spawn("domino", { next = world.spawn("domino", { next = world.spawn("domino") }) }):destroy()
  t:step(5)
  t:equal(gone, { 1, 2, 3 })
end)

scene("entities: a kept reference reads its last values and never reaches a newer entity", function(t)
  local old = world.spawn("ghost", { x = 5, health = 3, groups = "it", note = "kept" })
  old:destroy()
  t:step()
  local new = world.spawn("ghost", { x = 9, health = 3 })
  old.x, old.health = 77, 1
  old:destroy()
  old:add_group("it")
  t:equal({ old:take_damage(1), old:resize(1, 1), old:touching(new) }, { false, false, false })
  t:ok(old:in_group("it"))
  t:equal({ old.x, old.health, old.note, old.id, old.type_name, old:is("ghost") }, { 5, 3, "kept", 1, "ghost", true })
  t:equal({ new.x, new.health, new.alive, new.id }, { 9, 3, true, 2 })
  t:level("g", { g = "ghost" })
  t:equal({ new.alive, new.x, world.first("ghost").id }, { false, 9, 3 })
end)

scene("entities: 256 px clear of the level is outside", function(t)
  local deaths = support.record(entity("mortal", { extends = "ghost", health = 1 }), "on_death")
  local outings = support.record(entity("tourist", { extends = "ghost" }), "on_outside")
  local unbounded = world.spawn("ghost", { x = 5000, vx = 60 })
  t:step()
  t:ok(unbounded.alive)
  t:level("#")
  local fields = { x = 16 + 250, vx = 60 }
  local ghost, tourist = world.spawn("ghost", fields), world.spawn("tourist", fields)
  world.spawn("mortal", fields)
  t:equal(t:wait_until(function() return not ghost.alive end), 6)
  t:step(10)
  t:equal({ deaths, outings, tourist.alive }, { { "on_death" }, { "on_outside" }, true })
end)

scene("entities: an attachment follows with no lag, mirrors, and ends with its parent", function(t)
  local sword, shield, knight = world.spawn("box"), world.spawn("box"), world.spawn("ghost", { vx = 60 })
  sword:attach(knight, 8, 2)
  shield:attach(knight, 0, 0)
  t:step(3)
  t:equal({ sword.x, sword.y, sword.parent }, { 11, 2, knight })
  knight.facing = -1
  t:equal({ sword.x + sword.w, sword.facing }, { knight.x, -1 })
  t:fails(function() knight:attach(sword, 0, 0) end, "loop")
  shield:detach()
  knight:destroy()
  t:step()
  t:equal({ sword.alive, shield.alive, shield.parent, shield.vy > 0 }, { false, true, nil, true })
end)

scene("entities: groups can be joined and left", function(t)
  local ghost = world.spawn("ghost", { groups = { "red" } })
  ghost:add_group("blue")
  t:equal(ghost.groups, mask("red", "blue"))
  ghost:remove_group("red")
  t:equal({ ghost:in_group("red"), ghost:in_group("blue") }, { false, true })
end)

scene("entities: queries list the living, oldest first, subtypes included", function(t)
  entity("spook", { extends = "ghost", groups = "spooky" })
  local gone, a, b = world.spawn("ghost"), world.spawn("spook", { x = 40 }), world.spawn("ghost", { x = 20 })
  gone:destroy()
  t:step()
  local c = world.spawn("spook")
  t:equal({ world.first("ghost"), world.count("ghost"), world.all("ghost") }, { a, 3, { a, b, c } })
  t:equal({ world.overlapping(0, 0, 99, 9), world.overlapping(0, 0, 99, 9, { "spooky" }) }, { { a, b, c }, { a, c } })
  t:equal(world.raycast(20, 4, 99, 4, { "spooky" }), { x = 40, y = 4, distance = 20, entity = a })
  t:equal({ world.all("lift"), world.count("lift"), world.first("lift") }, { {}, 0 })
end)

scene("entities: tiles are read and set by pixel", function(t)
  t:level("#-H.b", { H = { tile = "empty", ladder = true }, b = "block" })
  t:equal({ world.width, world.height, world.tile_size }, { 80, 16, 16 })
  t:equal({ world.tile_at(15.9, 0).kind, world.tile_at(16, 0).kind }, { "solid", "one_way" })
  t:equal({ world.tile_at(40, 8), world.tile_at(-1, 0) }, { { kind = "empty", ladder = true }, { kind = "empty" } })
  t:equal({ world.solid_at(8, 8), world.solid_at(24, 8), world.solid_at(72, 8) }, { true, false, true })
  world.set_tile_at(8, 8, "H")
  t:equal({ world.solid_at(8, 8), world.tile_at(0, 0).ladder }, { false, true })
end)
