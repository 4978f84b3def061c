local stage = require("support.stage")

---The player and one enemy, in a walled yard.
local function yard(t, glyph)
  local player = stage.start(t, ("#..........#\n"):rep(4) .. "#P....." .. glyph .. "...#\n############")
  return player, world.first("enemy")
end

scene("enemies: a walker stops to turn at a wall", function(t)
  stage.start(t, "#.b..\n#####")
  local blob = world.first("blob")
  t:wait_until(function() return blob.state == "turning" end)
  t:equal({ blob.x, blob.facing }, { 16, -1 })
  t:step(30)
  t:equal({ blob.state, blob.facing, blob.vx }, { "walking", 1, 24 })
end)

scene("enemies: a walker turns at ledges, but not at slopes", function(t)
  stage.start(t, [[
    ....b....
    .../#\...
    .#######.
  ]])
  local blob, least, most = world.first("blob"), math.huge, 0
  for _ = 1, 900 do
    t:step()
    least, most = math.min(least, blob.x), math.max(most, blob.x + blob.w)
  end
  t:near(least, 16, 2)
  t:near(most, 128, 2)
end)

scene("enemies: walking into one hurts, and throws the player back", function(t)
  local player = yard(t, "b")
  t:hold("right")
  t:wait_until(function() return player.health == 2 end)
  t:ok(player.vx < 0 and player.vy < 0)
end)

scene("enemies: a stomp on soft armour bounces", function(t)
  local player, blob = yard(t, "b")
  stage.drop_on(t, player, blob)
  t:equal({ blob.alive, player.health, player.vy }, { false, 3, -220 })
end)

scene("enemies: a stomp on hard armour pings aside", function(t)
  local player, robot = yard(t, "r")
  stage.drop_on(t, player, robot)
  t:equal({ robot.health, player.health, math.abs(player.vx) }, { 2, 3, 110 })
end)

scene("enemies: a stomp on spikes hurts", function(t)
  local player, crab = yard(t, "c")
  stage.drop_on(t, player, crab)
  t:equal({ crab.health, player.health }, { 2, 2 })
end)

scene("enemies: a ball bowls over soft armour", function(t)
  local player, blob = yard(t, "b")
  stage.hold(t, "roll", 40)
  t:equal({ blob.alive, player.health }, { false, 3 })
end)

scene("enemies: a crab is spiky unless stunned or rolling", function(t)
  local player, crab = yard(t, "c")
  crab:set_state("stunned")
  stage.drop_on(t, player, crab)
  t:equal({ crab.state, player.health }, { "rolling", 3 })
  t:step(5)
  crab.vx, crab.x = 0, 80
  player.x, player.bottom, player.vy = crab.x + crab.facing * 3, crab.y - 1, 200
  t:step()
  t:equal({ crab.state, player.health }, { "stunned", 3 })
  t:wait_until(function() return crab.state == "walking" end)
  t:equal(crab.top_armour, "spikes")
end)

scene("enemies: a kicked coconut rebounds off a wall, and hurts on its return", function(t)
  local player, coconut = yard(t, "n")
  t:hold("right")
  t:wait_until(function() return coconut.state == "rolling" end)
  t:release("right")
  t:equal({ coconut.vx, player.health }, { 190, 3 })
  t:wait_until(function() return coconut.vx == -190 end, 60)
  t:wait_until(function() return player.health == 2 end, 60)
end)

scene("enemies: a rolling coconut fells enemies and breaks a large block", function(t)
  stage.start(t, "......L..\nn.b.c....\n#########")
  world.first("coconut"):kick(1)
  t:step(45)
  t:equal({ world.count("enemy"), world.count("large_block") }, { 1, 0 })
end)

scene("enemies: a kicked bomb rebounds, and goes off two seconds later", function(t)
  stage.start(t, "#.@..#\n######")
  local bomb = world.first("bomb")
  t:step(200)
  bomb:kick(1)
  t:step(20)
  t:equal(bomb.vx, -190)
  t:equal(t:wait_until(function() return world.count("blast") == 1 end), 100)
end)

scene("enemies: a blast hurts the player and sets off the next bomb", function(t)
  local player = stage.start(t, "...\nP@@\n###")
  world.first("bomb"):explode()
  t:step(15)
  t:equal({ player.health, world.count("bomb") }, { 2, 0 })
end)

scene("enemies: a spinner chases the player to either side", function(t)
  local player, spinner = yard(t, "s")
  t:step(30)
  t:ok(spinner.vx < -50)
  player.x = 164
  t:wait_until(function() return spinner.vx > 50 end, 120)
end)

scene("enemies: a blow drives a spinner back without stunning it, and a second ends it", function(t)
  local player, spinner = yard(t, "s")
  for health = 1, 0, -1 do
    t:wait_until(function() return spinner.vx < 0 and spinner.x - player.x < 45 end)
    t:press("attack")
    t:wait_until(function() return spinner.health == health end, 30)
    if spinner.alive then t:ok(spinner.vx > 0 and spinner.state == "walking" and spinner:is_dangerous()) end
  end
  t:equal({ spinner.alive, player.health }, { false, 3 })
end)

scene("enemies: a jolt from below does not stun a spinner", function(t)
  local player, spinner = yard(t, "s")
  player:interact(spinner, "jolt", 0, -1)
  t:equal({ spinner.state, spinner.vy }, { "walking", 0 })
end)

scene("enemies: a bat keeps to the air around its place", function(t)
  stage.start(t, "........\n....w...\n........")
  local bat = world.first("bat")
  for _ = 1, 600 do
    t:step()
    t:ok(math.abs(bat.x - bat.home) < 43 and math.abs(bat.y - 23) < 10)
  end
  t:ok(bat.vx ~= 0)
end)

scene("enemies: one far off screen waits for the player", function(t)
  stage.start(t, "P" .. ("."):rep(38) .. "b\n" .. ("#"):rep(40))
  t:step(60)
  t:equal(world.first("blob").center_x, 39 * 16 + 8)
end)
