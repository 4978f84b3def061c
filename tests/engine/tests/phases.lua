local support = require("support")

scene("phases: every handler of a tick comes in its place", function(t)
  t:level("..#\n###")
  local Hero = entity("hero", { extends = "box", collides_with = { "bat" }, hits = { "bat" } })
  local log = support.record(
    Hero, "on_update", "on_land", "on_wall", "on_enter", "on_hit", "on_post_update", "on_exit", "on_destroy"
  )
  local hero = world.spawn("hero", { x = 19, y = 1, vx = 120, vy = 120 })
  hero:after(0, function() log[#log + 1] = "timer" end)
  world.spawn("ghost", { x = 22, y = 4, groups = { "bat" }, health = 1 })
  t:step()
  t:equal(log, { "timer", "on_update", "on_land", "on_wall", "on_enter", "on_hit", "on_post_update", "on_exit" })
end)

scene("phases: handlers run oldest first, though solids move first", function(t)
  t:level(".......\n#######")
  local Faller, log = entity("faller", { extends = "box" }), {}
  function Faller:on_land() log[#log + 1] = self.x end
  for _, fields in ipairs({ { x = 60 }, { x = 0, solid = true }, { x = 30 } }) do
    fields.vy = 600
    world.spawn("faller", fields)
  end
  t:step()
  t:equal(log, { 60, 0, 30 })
end)

scene("phases: on_land sees everyone moved along Y and nobody along X", function(t)
  t:level("..\n##")
  local Faller, seen = entity("faller", { extends = "box" }), nil
  world.spawn("faller", { vy = 600 })
  local newer = world.spawn("box", { y = -100, vx = 60, vy = 120, gravity = 0 })
  function Faller:on_land()
    seen = { newer.x, newer.y }
    self.vx = 180
  end
  t:step()
  t:equal(seen, { 0, -98 })
  t:equal(world.first("faller").x, 3, "a speed set on landing is used in the same tick")
end)

scene("phases: acceleration comes before drag, and the caps come last", function(t)
  local dragged = world.spawn("box", { vx = 100, ax = 1200, drag_x = 30, ay = 300, drag_y = 6 })
  local capped = world.spawn("box", { vx = -500, vy = 500, drag_x = 6, max_vx = 120, max_fall = 60 })
  local rising = world.spawn("box", { vy = -615, max_fall = 60 })
  local stopped = world.spawn("box", { vx = 100, drag_x = 600 })
  t:step()
  t:near(dragged.vx, 60, 1e-9)
  t:near(dragged.vy, 18, 1e-9)
  t:equal({ capped.vx, capped.vy, capped.x, capped.y }, { -120, 60, -2, 1 })
  t:equal({ rising.vy, stopped.vx }, { -600, 0 })
end)

scene("phases: forces leave kinematic and static bodies alone, and solids stop neither", function(t)
  t:level("###")
  local ghost = world.spawn("ghost", { x = -10, vx = 600, ax = 600, drag_x = 5 })
  local post = world.spawn("block", { y = -50, vx = 600 })
  t:step(3)
  t:equal({ ghost.x, ghost.y, ghost.vx, post.x, post.y }, { 20, 0, 600, 0, -50 })
end)

scene("phases: positions are multiples of 1/65536 px", function(t)
  local ghost = world.spawn("ghost", { x = 0.1, size = { 1 / 3, 1 }, vx = 7 })
  t:step(7)
  t:equal({ ghost.x * 65536 % 1, ghost.w * 65536 % 1 }, { 0, 0 })
end)

scene("phases: a kinematic solid moves before the body that follows it, whichever is older", function(t)
  local log = support.record(support.walker("tail", 120, { gravity = 0 }), "on_wall")
  local older = world.spawn("tail", { x = -12, y = -8 })
  world.spawn("lift", { vx = 120 })
  local newer = world.spawn("tail", { x = -12, y = 2 })
  t:step(10)
  t:equal({ older.x, newer.x, log }, { 8, 8, {} })
end)

scene("phases: of solids in a file the leading one moves first", function(t)
  entity("cart", { size = { 16, 16 }, solid = true, gravity = 0 })
  for row, sign in ipairs({ 1, -1 }) do
    local rear = world.spawn("cart", { y = row * 50, vx = 180 * sign })
    local front = world.spawn("cart", { y = row * 50, x = 17 * sign, vx = 120 * sign })
    t:step()
    t:equal({ rear.x, front.x }, { 3 * sign, 19 * sign })
  end
end)

scene("phases: dynamic solids move before other bodies", function(t)
  local log = support.record(support.walker("tail", 120, { gravity = 0 }), "on_wall")
  local tail = world.spawn("tail", { x = -12 })
  world.spawn("box", { solid = true, gravity = 0, vx = 120 })
  t:step(10)
  t:equal({ tail.x, log }, { 8, {} })
end)

scene("phases: what is spawned in a tick waits for the next", function(t)
  local Gun, shot = entity("gun", { extends = "ghost", collides_with = { "shot" } }), nil
  local log = support.record(Gun, "on_enter")
  function Gun:on_update() shot = shot or world.spawn("ghost", { vx = 60, groups = { "shot" } }) end
  world.spawn("gun")
  t:step()
  t:equal({ shot.x, #log }, { 0, 0 })
  t:step()
  t:equal({ shot.x, #log }, { 1, 1 })
end)
