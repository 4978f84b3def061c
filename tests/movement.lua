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

scene("movement: a jump stays crouched while down is held, even if both are pressed at once", function(t)
  local player = stage.field(t)
  t:hold("down")
  t:hold("jump")
  t:near(stage.rise(t, player), 58, 2)
  t:equal({ player.state, player.h, player.clip }, { "crawling", 12, "tuck" })
  t:wait_until(function() return player.grounded end)
  t:step()
  t:equal({ player.h, player.clip }, { 12, "crawl" })
end)

scene("movement: letting go of down in the air stands up", function(t)
  local player = stage.field(t)
  t:hold("jump")
  stage.hold(t, "down", 10)
  t:step()
  t:equal({ player.state, player.h, player.grounded }, { "walking", 18, false })
end)

scene("movement: only a crouched jump fits a slot in a wall", function(t)
  for _, crouched in ipairs({ false, true }) do
    local player = stage.start(t, [[
      .###
      .###
      ....
      .###
      P###
      ####
    ]])
    if crouched then t:hold("down") end
    t:hold("right")
    stage.hold(t, "jump", 70)
    t:equal(player.bottom, crouched and 48 or 80)
  end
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

scene("movement: a roll rebounds from a wall with a hop, and rolls on the other way", function(t)
  local player = stage.start(t, "..........#\n........P.#\n###########")
  t:hold("roll")
  t:wait_until(function() return player.vx < 0 end, 20)
  t:equal({ player.x, player.vx, player.facing, player.clip }, { 150, -144, -1, "rebound" })
  t:near(stage.rise(t, player), 6, 1)
  t:step(20)
  t:equal({ player.state, player.vx, player.clip }, { "rolling", -180, "roll" })
end)

scene("movement: a roll rebounds from the side of a level", function(t)
  local player = stage.field(t)
  player.facing = -1
  stage.hold(t, "roll", 15)
  t:ok(player.vx > 0 and player.facing == 1)
end)

scene("movement: rebounds cannot climb a wall", function(t)
  local player = stage.start(t, ("....#\n"):rep(8) .. "P...#\n#####")
  t:hold("roll")
  t:hold("right")
  for _ = 1, 300 do
    t:step()
    t:ok(player.bottom > 144 - 8)
  end
end)

scene("movement: a run does not rebound", function(t)
  local player = stage.start(t, "....#\nP...#\n#####")
  stage.hold(t, "right", 60)
  t:equal({ player.x, player.vx }, { 54, 0 })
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

scene("movement: swimming goes in four directions", function(t)
  for action, way in pairs({ left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }) do
    local player = stage.start(t, POOL, SWIMMER)
    local x, y = player.x, player.y
    stage.hold(t, action, 20)
    t:ok((player.x - x) * way[1] + (player.y - y) * way[2] > 10, action)
    t:equal({ player.state, player.clip }, { "swimming", "swim" })
  end
end)

scene("movement: left alone, a swimmer floats up and rests at the surface", function(t)
  local player = stage.start(t, POOL, SWIMMER)
  t:step(45)
  t:near(player.vy, -25, 2)
  t:step(240)
  for _ = 1, 120 do
    t:step()
    t:near(player.y, 46.5, 0.5)
  end
  t:equal({ player.state, player.clip }, { "swimming", "float" })
end)

scene("movement: a dive beats the upthrust", function(t)
  local player = stage.start(t, POOL, SWIMMER)
  stage.hold(t, "down", 60)
  t:equal(player.bottom, 128)
end)

scene("movement: floating up against spikes is too slow to hurt", function(t)
  local player = stage.start(t, "#\nv\n~\n~\nP\n#", {
    P = SWIMMER.P, v = { entity = "spikes", points = "down", align = "top", tile = "water" },
  })
  t:step(240)
  t:equal({ player.y, player.health }, { 16, 3 })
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

local PLAIN = ("."):rep(40) .. "P\n" .. ("#"):rep(80)

---How far the middle of the view is to the right of the player, in px.
local function lead(player)
  return camera.x + camera.width / 2 - player.center_x
end

scene("movement: the camera looks ahead of a run either way, and swings round smoothly", function(t)
  local player = stage.start(t, PLAIN)
  stage.hold(t, "right", 90)
  t:near(lead(player), 33, 4)
  t:hold("left")
  for _ = 1, 120 do
    local x = camera.x
    t:step()
    t:near(camera.x, x, 5)
  end
  t:near(lead(player), -33, 4)
end)

scene("movement: a turn on the spot leaves the camera looking the same way", function(t)
  local player = stage.start(t, PLAIN)
  stage.hold(t, "right", 90)
  t:step(60)
  stage.tap(t, "left")
  t:step(60)
  t:ok(player.facing == -1 and lead(player) > 40)
end)

scene("movement: the side of a level is a wall", function(t)
  local player = stage.field(t)
  stage.hold(t, "left", 60)
  t:equal({ player.x, player.grounded }, { 0, true })
end)
