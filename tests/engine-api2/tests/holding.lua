local HELD = { collide = true, survive = true }

local function holding(t, map, dx, dy)
  t:level(map, { b = "box" })
  local box, crate = world.first("box"), world.spawn("crate", { x = -200 })
  crate:attach(box, dx, dy, HELD)
  return box, crate
end

scene("holding: a wall stops the load short, and it returns to its offset", function(t)
  local box, crate = holding(t, "......\nb...#.\n######", 12, -4)
  t:equal({ crate.x, crate.y }, { 14, 14 })
  box.vx = 600
  t:step(10)
  t:equal({ box.x, crate.x }, { 52, 48 })
  box.vx = -120
  t:step(10)
  t:equal({ crate.x - box.x, crate.y, crate.grounded }, { 12, 14, false })
end)

scene("holding: picked up, turned, teleported or thrown, it stays on this side of a thin wall", function(t)
  local ways = {
    function(box, crate) crate:detach() box.x = 52 crate:attach(box, 20, -4, HELD) end,
    function(box) box.facing, box.x = -1, 52 t:step() box.facing = 1 t:step() end,
    function(box) box.x = 52 end,
    function(box) box.x = 52 t:step() end,
  }
  for _, way in ipairs(ways) do
    local box, crate = holding(t, "........\nb.......\n########", 20, -4)
    world.spawn("block", { x = 64, y = -64, size = { 1, 96 } })
    way(box, crate)
    crate:detach()
    crate.vx = 3000
    t:step(5)
    t:ok(crate.x <= 48, "at " .. crate.x)
  end
end)

scene("holding: it keeps up over hills and through one-ways", function(t)
  local box, crate = holding(t, "........\n........\n----....\nb.../#\\.\n########", 0, -16)
  box.vx = 90
  for tick = 1, 70 do
    if tick == 3 then box.vy = -250 end
    t:step()
    t:equal({ crate.x, crate.bottom }, { box.x, box.y })
  end
end)

scene("holding: a held solid carries and pushes, and crushes nothing", function(t)
  local box, crate = holding(t, "......\n......\nb....#\n######", 12, -2)
  local rider = world.spawn("box", { x = crate.x, bottom = crate.y })
  local victim = world.spawn("box", { x = 50, bottom = 48, on_crush = function() error("crushed") end })
  box.vx = 60
  t:step(90)
  t:equal({ victim.x, crate.x, rider.x, rider.ground }, { 68, 52, 52, crate })
end)

scene("holding: what survives is let go with its own body, and the rest is destroyed", function(t)
  local box, crate = holding(t, "...\n.b.\n###", 0, -16)
  local ghost, hat = world.spawn("lift", { solid = false }), world.spawn("box")
  ghost:attach(box, 0, -8, HELD)
  hat:attach(box, nil, nil, { collide = true })
  t:equal(ghost.body, "kinematic")
  box:destroy()
  t:step(30)
  t:equal({ crate.alive, crate.parent == nil, crate.bottom, hat.alive }, { true, true, 32, false })
  t:equal({ ghost.body, ghost.y }, { "kinematic", 10 })
  crate:attach(box, 0, 0, HELD)
  t:ok(crate.alive)
end)

scene("holding: a misspelt option is named", function(t)
  local ok, message = pcall(world.spawn("box").attach, world.first("box"), world.spawn("box"), 0, 0, { colide = true })
  t:ok(not ok and tostring(message):find('did you mean "collide"'))
end)
