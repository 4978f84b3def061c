-- Sticks, triggers, the mouse, typing, and what menus need.

scene("a stick reads as it is tilted, outside a round dead zone and inside the circle", function(t)
  local function read(x, y)
    t:stick("right", x, y, 2)
    t:step()
    return { input.player(2).stick("right") }
  end
  t:equal(read(0.14, -0.14), { 0, 0 })
  t:equal(read(0.6, -0.8), { 0.6, -0.8 })
  t:near(read(0.3, 0)[1], 0.2)
  t:near(read(1, 1)[2], math.sqrt(0.5))
  t:equal({ input.stick("right") }, { 0, 0 })
  t:equal({ input.player(2).stick("left") }, { 0, 0 })
  t:equal({ input.connected(), input.player(2).connected(), input.player(2).device() }, { false, true, "pad" })
end)

scene("past half way, a stick or a trigger presses what is bound to it", function(t)
  input.bind("attack", "pad_right_trigger")
  t:stick("left", 0.4, 0)
  t:trigger("right", 0.75)
  t:step()
  t:equal({ input.down("right"), input.pressed("attack"), input.trigger("right") }, { false, true, 0.75 })
  t:stick("left", 1, 0)
  t:press("right")
  t:step(2)
  t:ok(input.down("right"))
  t:stick("left", 0, 0)
  t:step()
  t:ok(input.released("right"))
end)

scene("the mouse starts in the middle of the screen, and can be bound", function(t)
  t:equal({ input.mouse() }, { camera.width // 2, camera.height // 2 })
  t:mouse(10.9, -3)
  t:step()
  t:equal({ input.device(), input.mouse() }, { "mouse", 10, -3 })
  t:ok(input.bind("attack", { "Mouse Left", "wheel_up" }))
  t:equal(input.bindings("attack"), { "mouse_left", "wheel_up" })
end)

scene("typed text comes once, whole and in order, through hit-stop and slow motion", function(t)
  local heard, long = "", string.rep("żółw ", 20)
  world.every(0, function() heard = heard .. input.text() end)
  t:step()
  t:type("é")
  t:step()
  t:equal(input.text(), "é")
  t:step()
  t:equal(input.text(), "")
  world.freeze(0.05)
  t:type("a")
  t:step()
  t:type("b")
  t:step(5)
  for _, scale in ipairs({ 0.25, 3 }) do
    world.time_scale = scale
    t:type("c")
    t:step(8)
  end
  t:type(long)
  t:step(8)
  t:equal(heard, "éabcc" .. long)
end)

scene("keys and buttons have labels for the pad in hand", function(t)
  local function labels()
    t:step()
    return { input.label("pad_a"), input.label("pad_left_trigger") }
  end
  t:equal(labels(), { "A", "LT" })
  t:pad("playstation")
  t:equal(labels(), { "Cross", "L2" })
  t:pad("nintendo")
  t:equal(labels(), { "B", "ZL" })
  for key, label in pairs({ w = "W", left_shift = "Left Shift", slash = "/", pad_up = "D-pad Up", f1 = "F1" }) do
    t:equal(input.label(key), label)
  end
  t:equal(table.concat(input.actions(), " ", 1, 7), "left right up down jump attack pause")
end)

scene("what is asked of the window is remembered from level to level", function(t)
  t:equal({ window.fullscreen, window.scale }, { false })
  window.fullscreen, window.scale = true, 3
  input.rumble(0.5, 0.2)
  t:level("#")
  t:step()
  t:equal({ window.fullscreen, window.scale }, { true, 3 })
end)

scene("a later save has a later time", function(t)
  t:equal(save.info(1), nil)
  save.write(2, {})
  save.write(1, {})
  t:ok(save.info(1).time > save.info(2).time)
  save.delete(1)
  t:equal(save.info(1), nil)
end)

scene("mistakes with devices are named", function(t)
  t:fails(function() input.stick("lfet") end, 'did you mean "left"')
  t:fails(function() t:stick("left", 2, 0) end, "a number from -1 to 1")
  t:fails(function() input.label("spcae") end, 'did you mean "space"')
  t:fails(function() input.rumble(1) end, "seconds")
  t:fails(function() window.scale = 1.5 end, "a whole number")
  t:fails(function() window.full_screen = true end, 'did you mean "fullscreen"')
end)

scene("the solver tilts a stick that the game reads", function(t)
  entity("drone", {
    size = { 8, 8 }, gravity = 0, keep_on_reload = true,
    on_update = function(self)
      local x, y = input.stick("right")
      self.vx, self.vy = 120 * x, 120 * y
    end,
  })
  t:level("#######\n#...#.#\n#.#.#.#\n#D#...#\n#######", { D = "drone" })
  local drone = world.first("drone")
  t:solve({ goal = function() return drone.x > 5 * world.tile_size and drone.y < 2 * world.tile_size end })
  t:ok(drone.x > 5 * world.tile_size)
end)
