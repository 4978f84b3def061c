scene("world timers: they get no self, keep their order, and end with the level", function(t)
  local log = {}
  local function note(word) log[#log + 1] = word .. world.tick end
  local ticker = world.every(0.125, note, "e")
  world.after(0.25, note, "a")
  world.after(0.25, note, "never"):cancel()
  world.start_task(function(word) note(word) wait(0.25) note(word) end, "t")
  t:step(30)
  t:level(".")
  t:step(30)
  t:equal({ log, ticker.active }, { { "t0", "e8", "e15", "a15", "t15", "e23", "e30" }, false })
  t:fails(function() world.after(1, "name") end, "world.after: f must be a function")
end)

scene("world timers: a pause stops those from before it, and not those started under it", function(t)
  local old = world.after(0.5)
  world.pause("menu")
  local new, longer = world.after(0.5), world.after(1)
  t:step(30)
  t:equal({ old.active, new.active }, { true, false })
  world.resume("menu")
  world.pause("menu")
  t:step(60)
  world.resume("menu")
  t:equal(t:wait_until(function() return not old.active end), 30)
  t:ok(not longer.active)
end)

scene("world timers: one that fails is named, and does not hold up the rest", function(t)
  local later
  world.after(0, error, "broken")
  world.after(0, function() later = true end)
  t:fails(function() t:step() end, "broken (in a timer or task of the world)")
  t:ok(later)
end)

scene("wait: for a timer, a task, a tween or a condition", function(t)
  entity("idol", { body = "static" })
  local idol, doomed, log = world.spawn("idol"), world.spawn("idol"), {}
  local cancelled = world.tween({ a = 0 }, { a = 1 }, 9)
  local awaited = {
    doomed:after(0.1), world.start_task(wait, 0.2), world.tween({ a = 0 }, { a = 1 }, 0.3), cancelled, doomed:after(9),
  }
  idol:start_task(function()
    for _, timer in ipairs(awaited) do
      wait(timer)
      log[#log + 1] = world.tick
    end
    wait(cancelled)
    wait_until(function() return true end)
    log[#log + 1] = world.tick
    wait_until(function() return world.tick >= 50 end)
    log[#log + 1] = world.tick
  end)
  t:step(30)
  cancelled:cancel()
  t:step(10)
  doomed:destroy()
  t:step(20)
  t:equal(log, { 6, 12, 18, 31, 41, 41, 50 })
  t:fails(function() wait_until(print) end, "wait_until works only in a function given to start_task")
end)

scene("time_scale: it sets the ticks in a step, and each press arrives once", function(t)
  local presses = 0
  on("update", function() presses = presses + (input.pressed("jump") and 1 or 0) end)
  for scale, ticks in pairs({ [0.1] = 6, [1 / 3] = 20, [1.5] = 90, [4] = 240 }) do
    t:level(".")
    t:equal(world.time_scale, 1)
    world.time_scale, presses = scale, 0
    t:press("jump")
    t:step(60)
    t:equal({ world.tick, presses }, { ticks, 1 })
  end
  t:fails(function() world.time_scale = 5 end, "from 0 to 4")
end)

scene("time_scale: at 0 only the update signal runs, and can start time again", function(t)
  on("update", function()
    if input.pressed("jump") then world.time_scale = 1 end
  end)
  world.time_scale = 0
  t:step(10)
  t:press("jump")
  t:step(3)
  t:equal(world.tick, 2)
end)
