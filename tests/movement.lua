local stage = require("support.stage")

scene("movement: running speeds up to a cap", function(t)
  local player = stage.field(t)
  t:hold("right")
  t:step(2)
  t:ok(player.vx > 0 and player.vx < 50)
  t:step(60)
  t:equal({ player.vx, player.clip }, { 110, "run" })
end)

scene("movement: drag is the same on the ground and in the air", function(t)
  local player = stage.field(t)
  player.vx = 100
  t:step(10)
  local on_ground = player.vx
  player.vx, player.y = 100, 0
  t:step(10)
  t:ok(not player.grounded and on_ground < 30)
  t:equal(player.vx, on_ground)
end)

scene("movement: a held jump clears three tiles, and a tap less than one", function(t)
  local player = stage.field(t)
  t:hold("jump")
  t:near(stage.rise(t, player), 58, 2)
  t:release("jump")
  t:wait_until(function() return player.grounded end)
  t:press("jump")
  t:ok(stage.rise(t, player) < 16)
end)

for _, case in ipairs({ { ticks = 3, jumps = true }, { ticks = 8, jumps = false } }) do
  local outcome = case.jumps and "works" or "fails"
  scene(("movement: %d ticks after a ledge, a jump %s"):format(case.ticks, outcome), function(t)
    local player = stage.start(t, "P...\n#...\n....\n....\n....")
    t:hold("right")
    t:wait_until(function() return not player.grounded end)
    t:step(case.ticks)
    stage.hold(t, "jump", 1)
    t:equal(player.vy < 0, case.jumps)
  end)
end

for _, case in ipairs({ { height = 10, jumps = true }, { height = 60, jumps = false } }) do
  local outcome = case.jumps and "kept" or "forgotten"
  scene(("movement: a jump pressed %d px up is %s"):format(case.height, outcome), function(t)
    local player = stage.field(t)
    local floor = player.bottom
    player.y = 0
    t:wait_until(function() return player.bottom > floor - case.height end)
    t:hold("jump")
    t:wait_until(function() return player.grounded end)
    t:step()
    t:equal(player.vy < 0, case.jumps)
  end)
end

scene("movement: any ceiling bounces the head back at one speed", function(t)
  for _, map in ipairs({ "#\n.\nP\n#", "#\n.\n.\n.\nP\n#" }) do
    local player = stage.start(t, map)
    t:hold("jump")
    stage.rise(t, player)
    t:release("jump")
    t:equal({ player.y, player.vy }, { 16, 60 })
  end
end)

scene("movement: only a crawl fits a tunnel, and lasts to its end", function(t)
  local player = stage.start(t, [[
    ..###...
    P.......
    ########
  ]])
  t:hold("right")
  t:step(30)
  t:equal(player.x, 22)
  stage.hold(t, "down", 30)
  t:step(10)
  t:equal({ player.state, player.h, player.vx }, { "crawling", 12, 45 })
  t:wait_until(function() return player.state == "walking" end)
  t:ok(player.x >= 80 and player.h == 18)
end)

local GAP = [[
  ............
  P...........
  ####.#######
  ####.#######
  ############
]]

scene("movement: a roll crosses a one-tile gap", function(t)
  local player = stage.start(t, GAP)
  stage.hold(t, "roll", 40)
  t:ok(player.x > 100)
  t:equal({ player.state, player.bottom }, { "rolling", 32 })
  t:step(2)
  t:equal(player.state, "walking")
end)

scene("movement: a run falls into a one-tile gap", function(t)
  local player = stage.start(t, GAP)
  stage.hold(t, "right", 80)
  t:equal(player.bottom, 64)
end)

local POOL = [[
  ........
  ........
  ........
  ~~~~~###
  ~~~~~###
  ~~P~~###
  ~~~~~###
  ~~~~~###
  ########
]]
local SWIMMER = { P = { entity = "player", tile = "water" } }

scene("movement: swimming goes in four directions, and does not sink", function(t)
  local player = stage.start(t, POOL, SWIMMER)
  t:step(60)
  for action, way in pairs({ left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }) do
    local x, y = player.x, player.y
    stage.hold(t, action, 10)
    t:step(90)
    t:near(player.x - x, way[1] * 15, 2, action)
    t:near(player.y - y, way[2] * 15, 2, action)
  end
  t:equal(player.state, "swimming")
end)

scene("movement: a jump leaves the water only from its surface", function(t)
  local player = stage.start(t, POOL, SWIMMER)
  stage.hold(t, "jump", 5)
  t:ok(player.vy > -90, "down here it is only a stroke")
  stage.hold(t, "up", 90)
  t:equal(player.state, "swimming", "swimming up stops at the surface")
  t:hold("jump")
  t:hold("right")
  t:wait_until(function() return player.grounded end, 90)
  t:equal({ player.state, player.bottom }, { "walking", 48 })
end)

scene("movement: planks let a jump up through, and down and jump drops", function(t)
  local player = stage.start(t, ".\n.\n-\nP\n#")
  stage.hold(t, "jump", 60)
  t:equal(player.bottom, 32)
  t:hold("down")
  t:step(2)
  stage.hold(t, "jump", 40)
  t:equal(player.bottom, 64)
end)

scene("movement: a run holds the ground over a hill", function(t)
  local player = stage.start(t, [[
    ..........
    .../#\....
    P./###\...
    ##########
  ]])
  t:hold("right")
  local highest = player.bottom
  for _ = 1, 75 do
    t:step()
    t:ok(player.grounded)
    highest = math.min(highest, player.bottom)
  end
  t:equal({ highest, player.bottom }, { 16, 48 })
end)

scene("movement: the camera holds still through a jump", function(t)
  local player = stage.start(t, (".\n"):rep(15) .. "P\n" .. ("#\n"):rep(15))
  t:step(60)
  local level = camera.y
  t:hold("jump")
  stage.rise(t, player)
  t:near(camera.y, level, 1)
end)

scene("movement: the side of a level is a wall", function(t)
  local player = stage.field(t)
  stage.hold(t, "left", 60)
  t:equal({ player.x, player.grounded }, { 0, true })
end)
