local function foe(x, y, fields)
  fields = fields or {}
  fields.size, fields.center_x, fields.center_y = { 2, 2 }, x, y
  fields.groups, fields.health, fields.solid = "foe", 1, false
  return world.spawn("block", fields)
end

local function striker(fields)
  fields.center_x, fields.center_y, fields.hits, fields.solid, fields.body = 0, 0, "foe", false, "kinematic"
  return world.spawn("block", fields)
end

scene("round boxes: a blast misses the corners of its square, and reads back as given", function(t)
  local blast = striker({ hitboxes = { { radius = 25 } } })
  local round = foe(21, 28, { hurtbox = { radius = 10.25 } })
  local targets = { foe(25.5, 0), foe(26, 0), foe(15.9, 21), foe(16, 21), round }
  t:step()
  for index, alive in ipairs({ false, true, false, true, false }) do t:equal(targets[index].alive, alive) end
  t:equal({ blast.hitboxes, round.hurtbox }, { { { radius = 25 } }, { radius = 10.25 } })
end)

scene("round boxes: a given centre is mirrored, and a fast one is swept", function(t)
  local contact
  local ball = striker({ hitboxes = { { x = 28, radius = 4 } }, facing = -1, vy = 6000 })
  function ball.on_hit(_, _, it) contact = it end
  local behind, ahead, beside = foe(20, 50), foe(-20, 50), foe(-25, 50)
  t:step()
  t:equal({ behind.alive, ahead.alive, beside.alive, contact.dx, contact.dy }, { true, false, true, 0, 1 })
end)

scene("round boxes: a bad one is refused", function(t)
  for _, box in ipairs({ { radius = 0 }, { radius = "3" }, { radius = 3, w = 2 }, { 1, 2, radius = 3 } }) do
    local ok, message = pcall(foe, 0, 0, { hurtbox = box })
    t:ok(not ok and tostring(message):find("radius = 8"))
  end
end)

scene("swings: a flail at a third of a turn a tick strikes all on its circle, and nothing else", function(t)
  local ways = {
    function(hub, _, x, y) hub.hitboxes = { { x = 8 + x, y = 8 + y, radius = 2 } } end,
    function(hub, _, x, y) hub.hitboxes = { { 6 + x, 6 + y, 4, 4 } } end,
    function(hub, ball, x, y) ball:attach(hub, 6 + x, 6 + y) end,
  }
  for _, place in ipairs(ways) do
    t:level(".")
    local hub, ball = striker({}), striker({ size = { 4, 4 } })
    for step = 1, 24 do
      for far = 50, 70, 10 do foe(far * math.cos(step / 3.8), far * math.sin(step / 3.8), { far = far }) end
    end
    for tick = 0, 3 do
      place(hub, ball, 60 * math.cos(tick * 2.1), 60 * math.sin(tick * 2.1))
      t:step()
    end
    local left = { [50] = 0, [60] = 0, [70] = 0 }
    for _, it in ipairs(world.all("block")) do
      if it.far then left[it.far] = left[it.far] + 1 end
    end
    t:equal(left, { [50] = 24, [60] = 0, [70] = 24 })
  end
end)

scene("swings: a new attack, or a box of another size, comes from nowhere", function(t)
  local sword, between = striker({ hitboxes = { { 20, 6, 4, 4 } }, attacking = false }), foe(40, 0)
  t:step()
  sword.hitboxes, sword.attacking = { { 80, 6, 4, 4 } }, true
  t:step()
  sword.hitboxes = { { 20, 6, 5, 4 } }
  t:step()
  t:ok(between.alive)
  sword.hitboxes = { { 80, 6, 5, 4 } }
  t:step()
  t:ok(not between.alive)
end)
