local runs = 0

for _, name in ipairs({ "first", "second" }) do
  scene("scenes: the " .. name .. " starts in a fresh world with no level", function(t)
    runs = runs + 1
    t:equal({ runs, world.tick, world.level, world.count("box"), game }, { 1, 0, nil, 0, {} })
    entity("mine")
    game.left_over = world.spawn("box").id
    t:ok(t:edit("scripts/support.lua", ""))
  end)
end

scene("scenes: an inline map loses its indent and its blank end lines", function(t)
  t:level([[

      #
    ###

  ]])
  t:equal({ world.width, world.height, world.solid_at(40, 8), world.solid_at(8, 8) }, { 48, 32, true, false })
end)

scene("scenes: wait_until gives the ticks taken, and fails after max", function(t)
  t:equal(t:wait_until(function() return true end), 0)
  t:equal(t:wait_until(function() return world.tick == 5 end, 5), 5)
  t:fails(function() t:wait_until(function() return world.tick == 11 end, 5) end, "waited 5 ticks")
  t:fails(function() t:wait_until(function() end) end, "waited 600 ticks")
end)

scene("scenes: each assertion can fail, with its message", function(t)
  local a, b = world.spawn("box"), world.spawn("box")
  t:fails(function() t:ok(nil, "note") end, "note: got nil")
  t:fails(function() t:equal({ { 1 } }, { { 1, 2 } }, "note") end, "note: got { { 1 } }, wanted { { 1, 2 } }")
  t:fails(function() t:equal(a, b) end, "got box #1, wanted box #2")
  t:fails(function() t:equal("1", 1) end, 'got "1", wanted 1')
  t:fails(function() t:near(1.02, 1) end, "within 0.01")
  t:fails(function() t:near(0 / 0, 1, 1e9, "note") end, "note: got NaN")
  t:fails(function() t:near(nil, 1) end, "got nil")
  t:fails(function() t:fails(function() end, "x", "note") end, "note: got no error")
  t:fails(function() t:fails(function() error("abc") end, "a.c") end, 'wanted one containing "a.c"')
  t:fails(function() t.ok(true) end, "colon")
  t:fails(function() t.step(1) end, "colon")
  t:fails(function() t:eqaul(1, 1) end, 'did you mean "equal"')
end)

scene("scenes: equal follows tables that contain themselves", function(t)
  local a, b = {}, {}
  a.self, b.self = a, b
  t:equal(a, b)
end)

scene("scenes: a handler can assert, but cannot drive the game", function(t)
  world.spawn("ghost", { on_update = function() t:ok(true) t:step() end })
  t:fails(function() t:step() end, "t:step cannot be called from a handler")
end)

scene("scenes: the hash follows the world and game, and nothing else", function(t)
  t:level("g.", { g = "ghost" })
  local ghost, seen = world.first("ghost"), { [t:hash()] = true }
  t:ok(seen[t:hash()])
  for index, change in ipairs({
    function() ghost.x = 1 end, function() ghost.vy = 1 end, function() ghost.mine = { 1 } end,
    function() ghost.mine[1] = 2 end, function() game.score = 1 end, function() ghost:after(1) end,
    function() world.set_tile_at(20, 0, "#") end, function() world.spawn("box") end, function() ghost:destroy() end,
  }) do
    change()
    t:ok(not seen[t:hash()], index)
    seen[t:hash()] = true
  end
end)

scene("t:particles gives each living particle", function(t)
  t:level("#")
  t:equal(t:particles(), {})
  particles.emit(10, 20, { count = 2, life = 0.5, speed = 60, spread = 0, size = 3, colors = { "#ff0000", "#0000ff" } })
  particles.emit(0, 0, { count = 1, life = 0.1, sprite = "swatches" })
  local all = t:particles()
  t:equal({ #all, all[3].sprite }, { 3, "swatches" })
  t:equal(all[1], { x = 10, y = 20, vx = 60, vy = 0, size = 3, color = "#ff0000", age = 0, life = 0.5 })
  t:step(20)
  all = t:particles()
  t:equal({ #all, all[1].color }, { 2, "#0000ff" })
  t:near(all[1].x, 30)
  t:near(all[1].age, 1 / 3)
  t:step(10)
  t:equal(t:particles(), {})
end)
