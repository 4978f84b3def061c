scene("tweens: numbers, pairs and colours go evenly, and end exactly as given", function(t)
  local block = world.spawn("block", { glow = 0, aim = { x = 0, y = 8 }, tint = "black" })
  local goals = { x = 60, sprite_scale = 3, color = "black", glow = 10, aim = { x = 4, y = 0 }, tint = { 1, 1, 1 } }
  local timer = block:tween(goals, 1)
  local function values() return { block.x, block.sprite_scale, block.color, block.glow, block.aim, block.tint } end
  t:step(30)
  t:equal(values(), { 30, { 2, 2 }, { 0.5, 0.5, 0.5, 1 }, 5, { x = 2, y = 4 }, { 0.5, 0.5, 0.5, 1 } })
  t:step(29)
  t:ok(timer.active)
  t:step()
  t:equal(values(), { 60, { 3, 3 }, "black", 10, { x = 4, y = 0 }, { 1, 1, 1 } })
  t:equal({ timer.active, math.type(block.glow) }, { false, "integer" })
end)

scene("tweens: an ease is the same for the engine's fields and the game's, and keeps to a field's range", function(t)
  local block = world.spawn("block", { own = 0 })
  block:tween({ ax = 100, own = 100, drag_x = 100 }, 1, "in_back")
  t:step(30)
  t:near(block.own, -8.77)
  t:equal({ block.ax, block.drag_x }, { block.own, 0 })
end)

scene("tweens: a later one takes a field, and the earlier goes on with the rest", function(t)
  local block = world.spawn("block", { a = 0, b = 0 })
  local first = block:tween({ x = 60, y = 60, a = 60, b = 60 }, 1)
  t:step(10)
  block:tween({ center_x = 8, a = 0 }, 0.5)
  t:step(40)
  t:equal({ block.x, block.y, block.a, block.b, first.active }, { 0, 50, 0, 50, true })
  local last = world.tween(block, { bottom = 16, b = 0 }, 1)
  t:ok(not first.active)
  t:step(30)
  last:cancel()
  t:step(30)
  t:equal({ block.y, block.b }, { 25, 25 })
end)

scene("tweens: they stop with their entity's pause, its state and its life", function(t)
  local Fading = entity("ghost", { body = "static", glow = 0 }):add_state("fading")
  function Fading:on_begin() self.fade = self:tween({ x = 60, glow = 60 }, 1) end
  local function ghost(runs) return world.spawn("ghost", { initial_state = "fading", runs_paused = runs }) end
  local held, runner, doomed = ghost(false), ghost(true), ghost(true)
  t:step(10)
  world.pause("menu")
  t:step(10)
  doomed:destroy()
  t:step(10)
  world.resume("menu")
  t:step(10)
  runner:set_state(nil)
  t:step(10)
  t:equal({ held.x, held.glow, runner.x, runner.glow, doomed.x }, { 30, 30, 40, 40, 20 })
  t:equal({ held.fade.active, runner.fade.active, doomed.fade.active }, { true, false, false })
end)

scene("tweens: a lift carries and pushes, keeps its own velocity, and goes on with no gap", function(t)
  local lift = world.spawn("lift", { y = 100 })
  local rider, crate = world.spawn("box", { bottom = 100 }), world.spawn("crate", { x = 40, y = 95, gravity = 0 })
  lift:start_task(function(self)
    wait(self:tween({ x = 30 }, 0.5))
    wait(self:tween({ x = 60, y = 130 }, 0.5))
  end)
  for tick = 1, 60 do
    t:step()
    t:equal({ lift.x, rider.x, rider.bottom, lift.vx }, { tick, tick, lift.y, 0 })
  end
  t:ok(crate.x > 60)
end)

scene("tweens: what cannot be tweened is named, and nothing starts", function(t)
  local block = world.spawn("block", { word = "hi" })
  local cases = {
    { { x = 1, word = 3 }, '"word" cannot go from "hi" to 3' }, { { x = 1, lost = 3 }, '"lost" cannot go from nil' },
    { { x = 1, solid = false }, "solid of block #1: only numbers" }, { { x = 1, max_fall = 3 }, "no value to start" },
    { { x = 1, w = 3 }, "read-only" }, { { x = 0 / 0 }, "x of block #1 must be a position" },
  }
  for _, case in ipairs(cases) do t:fails(function() block:tween(case[1], 1) end, case[2]) end
  t:fails(function() block:tween({ x = 1 }, 1, "out_bonce") end, 'did you mean "out_bounce"')
  t:fails(function() block:tween({ x = 1 }) end, "tween: seconds must be")
  t:step()
  t:equal(block.x, 0)
end)

scene("tweens: one goes on through a reload, and ends with the level", function(t)
  local score = { shown = 0 }
  local timer = world.tween(score, { shown = 60 }, 1)
  world.tween(camera, { x = 60 }, 1)
  t:step(10)
  t:ok(t:edit("scripts/more.lua", "entity('more')"))
  t:step(10)
  t:equal({ score.shown, camera.x }, { 20, 20 })
  t:level(".")
  t:step(10)
  t:equal({ score.shown, timer.active }, { 20, false })
end)
