local LEGEND = { u = { tile = "one_way", left = 0, right = 16 }, b = "box" }
local STAIRS = "....u--\n...u...\n..u....\nbu.....\n#######"

scene("sloped one-ways: a body walks up from the foot, and passes under from the other side", function(t)
  t:level(STAIRS, LEGEND)
  local climber, passer = world.first("box"), world.spawn("box", { x = 84, bottom = 64, vx = -60 })
  climber.vx = 60
  for _ = 1, 80 do
    t:step()
    t:ok(climber.grounded and passer.bottom == 64)
  end
  t:equal({ climber.bottom, passer.x, world.tile_at(20, 60).kind }, { 0, 4, "one_way" })
end)

scene("sloped one-ways: a jump lands on top or falls back, and no seam catches it", function(t)
  local landed = 0
  for speed = 150, 330, 3 do
    t:level(STAIRS, LEGEND)
    local box = world.spawn("box", { x = 42, bottom = 64, vy = -speed })
    t:step(60)
    t:ok(box.bottom == 64 or box.bottom == 26, "at " .. box.bottom)
    landed = landed + (box.bottom == 26 and 1 or 0)
  end
  t:ok(landed > 5)
end)

scene("sloped one-ways: drop_through works standing, and running either way", function(t)
  for _, speed in ipairs({ 0, 100, -100 }) do
    t:level(STAIRS, LEGEND)
    local box = world.spawn("box", { x = 52, bottom = 16 })
    t:step(2)
    box.vx = speed
    t:ok(box:drop_through())
    t:wait_until(function() return box.grounded end)
    t:equal(box.bottom, 64)
  end
end)

scene("sloped one-ways: a ray meets one only from above", function(t)
  t:level(STAIRS, LEGEND)
  local hit = world.raycast(40, 0, 40, 60)
  t:equal({ hit.y, hit.nx }, { 40, hit.ny })
  t:equal(world.raycast(40, 60, 40, 0), nil)
end)
