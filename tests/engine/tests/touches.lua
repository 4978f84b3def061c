local support = require("support")

--- Declares `sensor`, which touches `thing`s, and returns the log of its enters and exits with the things' names.
local function declare()
  local Sensor, log = entity("sensor", { extends = "ghost", collides_with = { "thing" } }), {}
  function Sensor:on_enter(other, contact)
    log[#log + 1], self.contact = "+" .. other.name, contact
  end
  function Sensor:on_exit(other) log[#log + 1] = "-" .. other.name end
  entity("thing", { extends = "ghost", groups = { "thing" }, name = "thing" })
  return log, Sensor
end

scene("touches: masks are integers, names take the top bits, and literal masks work", function(t)
  local log = declare()
  local sensor = world.spawn("sensor", { collides_with = 0x05 })
  world.spawn("thing")
  world.spawn("thing", { name = "four", groups = 0x04 })
  world.spawn("thing", { name = "two", groups = 0x02 })
  t:step()
  t:equal({ log, math.type(sensor.collides_with), mask("thing") & 0xffffffff }, { { "+four" }, "integer", 0 })
  entity("other", { groups = { "other" } })
  t:equal(mask("thing", "other"), mask("thing") | mask("other"))
  sensor.collides_with = ~mask("thing") & ~0x04
  t:step()
  t:equal(log, { "+four", "-four", "+two" })
end)

scene("touches: sharing an edge is no touch, nor is touching oneself", function(t)
  local log = declare()
  local sensor = world.spawn("sensor", { groups = { "thing" }, name = "self" })
  local thing = world.spawn("thing", { x = 8 })
  t:step()
  t:equal(log, {})
  thing.x = 8 - 1 / 65536
  t:step()
  t:equal({ log, sensor:touching(thing), thing:touching(sensor) }, { { "+thing" }, true, false })
end)

scene("touches: bodies of every kind and size touch, moving or not", function(t)
  local log = declare()
  world.spawn("sensor", { body = "static", size = { 100000, 100000 } })
  for _, body in ipairs({ "static", "kinematic", "dynamic" }) do
    world.spawn("thing", { body = body, name = body, x = 90000, y = 70000 })
  end
  t:step()
  t:equal(log, { "+static", "+kinematic", "+dynamic" })
end)

scene("touches: touch_type counts subtypes", function(t)
  local log = declare()
  entity("gem", { extends = "thing", name = "gem" })
  entity("ruby", { extends = "gem", name = "ruby" })
  world.spawn("sensor", { touch_type = "gem" })
  for _, name in ipairs({ "thing", "gem", "ruby" }) do
    world.spawn(name)
  end
  t:step()
  t:equal(log, { "+gem", "+ruby" })
end)

scene("touches: passing right through is a touch for one tick, earliest first, after exits", function(t)
  local log = declare()
  world.spawn("thing", { name = "end", x = 100 })
  world.spawn("thing", { name = "far", x = 70 })
  world.spawn("thing", { name = "near", x = 30 })
  world.spawn("thing", { name = "start" })
  local sensor = world.spawn("sensor")
  t:step()
  sensor.vx = 6000
  t:step()
  t:equal(log, { "+start", "-start", "+near", "+far", "+end" })
  sensor.vx = 0
  t:step()
  t:equal({ #log, log[6], log[7] }, { 7, "-far", "-near" })
end)

scene("touches: a pass follows the straight line of both bodies, and a teleport has none", function(t)
  local log = declare()
  world.spawn("sensor", { vx = 6000, vy = 6000 })
  world.spawn("thing", { name = "corner", y = 100 })
  world.spawn("thing", { name = "too late", x = 20, y = -80, vy = 6000 })
  world.spawn("thing", { name = "crossing", x = 100, vx = -6000, vy = 6000 })
  local jumper = world.spawn("sensor", { x = -100, y = 100 })
  t:step()
  jumper.x = 50
  t:step()
  t:equal(log, { "+crossing", "-crossing" })
end)

scene("touches: those under way keep their place under max_collisions", function(t)
  local log = declare()
  local old, new = world.spawn("thing", { name = "old", x = 50 }), world.spawn("thing", { name = "new" })
  world.spawn("sensor", { max_collisions = 1 })
  t:step()
  old.x = 0
  t:step(3)
  t:equal(log, { "+new" })
  new.x = 50
  t:step()
  t:equal(log, { "+new", "-new", "+old" })
end)

scene("touches: every way of ending one gives one on_exit, but a level change", function(t)
  local log = declare()
  local endings = {
    function(_, thing) thing.vx = 600 end,
    function(_, thing) thing.x = 5000 end,
    function(_, thing) thing:remove_group("thing") end,
    function(sensor) sensor.collides_with = 0 end,
    function(sensor) sensor.touch_type = "box" end,
    function(sensor) sensor:destroy() end,
    function(_, thing) thing:destroy() end,
    function(sensor, thing) return sensor:destroy(), thing:destroy() end,
  }
  for index, ending in ipairs(endings) do
    local sensor, thing = world.spawn("sensor", { y = index * 50 }), world.spawn("thing", { y = index * 50 })
    t:step(2)
    ending(sensor, thing)
    t:step()
    t:equal({ #log, log[#log], sensor:touching(thing) }, { 2 * index, "-thing", false }, "ending " .. index)
  end
  world.spawn("sensor")
  world.spawn("thing")
  t:step()
  t:level(".")
  t:step()
  t:equal({ #log, log[#log] }, { 2 * #endings + 1, "+thing" })
end)

scene("touches: pairs come by older id, then newer", function(t)
  local Ball, log = entity("ball", { extends = "ghost", groups = { "ball" }, collides_with = { "ball" } }), {}
  function Ball:on_enter(other) log[#log + 1] = self.name .. other.name end
  for index, name in ipairs({ "a", "b", "c" }) do
    world.spawn("ball", { name = name, x = -index })
  end
  t:step()
  t:equal(log, { "ab", "ba", "ac", "ca", "bc", "cb" })
end)

scene("touches: a pair is delivered whole, and later pairs with the destroyed are dropped", function(t)
  local Coin = entity("coin", { extends = "ghost", groups = { "coin" }, collides_with = { "hero" } })
  function Coin:on_enter() self:destroy() end
  local Hero = entity("hero", { extends = "ghost", groups = { "hero" }, collides_with = { "coin" } })
  local log = support.record(Hero, "on_collided_by", "on_enter", "on_collide", "on_exit")
  world.spawn("coin")
  world.spawn("hero")
  world.spawn("hero")
  t:step(2)
  t:equal(log, { "on_collided_by", "on_enter", "on_collide", "on_exit" })
end)

scene("touches: a contact has the centre, the side, the relative velocity and the time", function(t)
  local _, Sensor = declare()
  function Sensor:on_stay(_, contact) self.contact = contact end
  local Spy = entity("spy", { extends = "thing" })
  function Spy:on_collided_by(_, contact) self.contact = contact end
  for index, side in ipairs({ { 0, 1 }, { 0, -1 }, { 1, 0 }, { -1, 0 } }) do
    local x, dx, dy = index * 100, side[1], side[2]
    local sensor = world.spawn("sensor", { x = x })
    local spy = world.spawn("spy", { x = x + dx * 9, y = dy * 9, vx = -dx * 180, vy = -dy * 180 })
    t:step()
    local place = { x = x + 4 + dx * 3, y = 4 + dy * 3 }
    t:equal(sensor.contact, { x = place.x, y = place.y, dx = dx, dy = dy, vx = -dx * 180, vy = -dy * 180, time = 0 })
    t:equal(spy.contact, { x = place.x, y = place.y, dx = -dx, dy = -dy, vx = dx * 180, vy = dy * 180, time = 0 })
    t:step(3)
    t:equal({ sensor.contact.dx, sensor.contact.dy }, side, "the side stays as it began")
    t:near(sensor.contact.time, 3 / 60, 1e-9)
  end
end)

scene("touches: a name keeps its bit across a reload", function(t)
  t:ok(t:edit("scripts/bits.lua", 'entity("first", { groups = { "early" } })'))
  local bit = mask("early")
  t:ok(t:edit("scripts/bits.lua", 'entity("first", { groups = { "earlier", "early" } })'))
  t:equal(mask("early"), bit)
  t:ok(mask("earlier") ~= bit)
end)
