local function walker(fields)
  fields.vx, fields.fired, fields.solid = 60, 0, false
  local it = world.spawn("lift", fields)
  it:every(1 / 6, function(self) self.fired = self.fired + 1 end)
  return it
end

scene("pauses: an entity runs while every pause in force is on its list, and its timers keep its time", function(t)
  local all = {}
  for index, runs in ipairs({ false, { "talk" }, { "talk", "menu" }, true }) do
    all[index] = walker({ runs_paused = runs })
  end
  local changes = {
    function() world.pause("talk") end, function() world.pause("menu") world.pause("menu") end,
    function() world.resume("talk") world.paused = false end, function() world.paused = true end,
    function() world.resume("menu") world.paused = false end,
  }
  for index, change in ipairs(changes) do
    change()
    t:equal(world.paused, index < 5)
    t:step(15)
  end
  for index, ticks in ipairs({ 15, 30, 60, 75 }) do
    t:equal({ all[index].x, all[index].fired }, { ticks, ticks // 10 })
  end
  t:equal(all[3].runs_paused, { "talk", "menu" })
end)

scene("pauses: runs_frozen runs through hit-stop, but not through a pause", function(t)
  local plain, spark, presses = walker({ runs_paused = true }), walker({ runs_frozen = true }), 0
  function spark.on_update() presses = presses + (input.pressed("jump") and 1 or 0) end
  world.freeze(0.5)
  t:press("jump")
  t:step(30)
  t:equal({ plain.x, plain.fired, spark.x, spark.fired, presses, world.time }, { 0, 0, 30, 3, 0, 0 })
  t:step(10)
  world.pause("menu")
  world.freeze(0.25)
  t:step(25)
  t:equal({ plain.x, plain.fired, spark.x, spark.fired, presses }, { 20, 2, 40, 4, 1 })
end)

scene("pauses: a named one stills the camera, unless what it follows runs", function(t)
  local far = world.spawn("block", { x = 1000 })
  t:step()
  camera.follow(world.spawn("block"), { snap = true })
  camera.follow(far, { lag = 1 })
  local function moves()
    local before = camera.x
    t:step()
    return camera.x ~= before
  end
  world.paused = true
  t:ok(moves())
  world.paused = false
  world.pause("talk")
  t:ok(not moves())
  far.runs_paused = { "talk" }
  t:ok(moves())
end)
