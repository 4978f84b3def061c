local stage = require("support.stage")
local vector = require("lib.vector")

local RUN_UP = ("............\n"):rep(4) .. "P.n..O......\n############"

local function ring(points)
  return { O = { entity = "boost_ring", points = points, align = "center" } }
end

for _, points in ipairs({ "up", "right", "left", "up_right", "up_left" }) do
  scene("rings: a rolling player is pulled to the centre and launched " .. points, function(t)
    local player = stage.start(t, RUN_UP:gsub("n", "."), ring(points))
    t:hold("roll")
    t:wait_until(function() return player.state == "pulled" end)
    local boost_ring, dx, dy = player.ring, vector.named(points)
    t:wait_until(function() return player.state == "launched" end)
    t:step(9)
    t:near(player.center_x, boost_ring.center_x + dx * 55, 1)
    t:near(player.center_y, boost_ring.center_y + dy * 55, 1)
  end)
end

scene("rings: a rolling enemy is launched too", function(t)
  stage.start(t, RUN_UP, ring("up"))
  local coconut = world.first("coconut")
  coconut:kick(1)
  t:wait_until(function() return coconut.state == "launched" end, 60)
  t:equal({ coconut.vx, coconut.vy }, { 0, -330 })
  t:wait_until(function() return coconut.state == "rolling" end, 30)
end)

scene("rings: a player on foot is bumped away unhurt", function(t)
  local player = stage.start(t, RUN_UP:gsub("n", "."), ring("right"))
  t:hold("right")
  t:wait_until(function() return player.vx < 0 end)
  t:step(200)
  t:ok(player.x < 80 and player.health == 3)
end)

scene("rings: a walking enemy is bumped away", function(t)
  stage.start(t, "O.b.....\n########", ring("up"))
  local blob = world.first("blob")
  t:wait_until(function() return blob.facing == 1 end, 60)
  t:equal(blob.state, "walking")
end)

scene("rings: a launch is strong enough for a large block", function(t)
  stage.start(t, ".....L..\nP.O.....\n########", ring("right"))
  stage.hold(t, "roll", 40)
  t:equal(world.count("large_block"), 0)
end)

local WIRED = {
  A = { entity = "boost_ring", points = "up", appears_on = "gate", align = "center" },
  O = { entity = "trigger_ring", points = "right", align = "center" },
  Z = { entity = "boost_ring", appears_on = "another", align = "center" },
}

scene("rings: one that waits for a trigger is only an outline until then", function(t)
  local player = stage.start(t, "........\nP.A..._Z\n########", WIRED)
  local waiting, other = table.unpack(world.all("boost_ring"))
  t:hold("roll")
  t:wait_until(function() return player.x > 64 end, 30)
  t:equal(waiting.clip, "outline")
  t:wait_until(function() return player.state == "launched" end, 90) -- over the button, and back from the level's side
  t:equal({ player.vy, waiting.clip, other.clip }, { -330, "up", "outline" })
end)

scene("rings: a green one's launch opens a gate and calls up a ring, but its bump does not", function(t)
  local player = stage.start(t, "A.........\n..........\n..P.O....G\n##########", WIRED)
  local gate, waiting = world.first("gate"), world.first("boost_ring")
  stage.hold(t, "right", 60)
  t:equal({ gate.open, waiting.state }, { false, "absent" })
  t:step(30)
  t:hold("roll")
  t:wait_until(function() return player.state == "launched" end, 60)
  t:equal({ gate.open, waiting.state }, { true, "ready" })
end)

local function under_rainbow(t)
  return stage.start(t, [[
    ...........
    ...........
    .....R.....
    ...........
    ...........
    .....P.....
    ###########
  ]], { R = "rainbow_ring" })
end

---Jumps, curls up in the rainbow, and is launched.
local function enter_rainbow(t, player)
  t:hold("jump")
  t:step(5)
  t:press("roll")
  t:wait_until(function() return player.state == "launched" end, 30)
  t:release("jump")
end

local function start_rain(t)
  local player = under_rainbow(t)
  enter_rainbow(t, player)
  t:wait_until(function() return world.count("rain_drop") == 1 end, 60)
  return player
end

scene("rings: the rainbow bumps away a player who is not rolling", function(t)
  local player = under_rainbow(t)
  t:hold("jump")
  t:wait_until(function() return player.state == "knocked" end, 20)
  t:step(90)
  t:equal({ world.first("rainbow_ring").state, world.count("rain_drop") }, { "ready", 0 })
end)

scene("rings: the rainbow boosts a ball, and lets it fall back through", function(t)
  local player = under_rainbow(t)
  enter_rainbow(t, player)
  t:near(stage.rise(t, player), 155, 6)
  t:wait_until(function() return player.grounded end, 90)
end)

scene("rings: catching every drop of the rainbow wins its prize", function(t)
  local player = start_rain(t)
  for index = 1, 5 do
    local drop = world.first("rain_drop")
    t:equal({ drop.index, world.count("pickup") }, { index, 1 })
    player.center_x = drop.center_x
    t:wait_until(function() return not drop.alive end)
  end
  t:equal({ world.first("pickup").kind, world.count("rainbow_ring") }, { "gem", 0 })
end)

scene("rings: a missed drop ends the chain, and the rainbow can be tried again", function(t)
  local player = start_rain(t)
  t:wait_until(function() return world.count("rain_drop") == 0 end)
  t:step(70)
  t:equal(world.count("pickup"), 0)
  enter_rainbow(t, player)
  t:step(60)
  t:equal(world.first("rain_drop").index, 1)
end)
