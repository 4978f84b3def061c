local stage = require("support.stage")

for points, way in pairs({ up = { 0, -1 }, down = { 0, 1 }, left = { -1, 0 }, right = { 1, 0 } }) do
  scene(("hazards: spikes pointing %s hurt only what moves into their points"):format(points), function(t)
    local spikes = world.spawn(way[1] == 0 and "spikes" or "wall_spikes", { points = points })
    local function health_after_moving(dx, dy)
      local player = world.spawn("player", { gravity = 0, drag_x = 0, vx = dx * 100, vy = dy * 100 })
      player.center_x, player.center_y = spikes.center_x - dx * 24, spikes.center_y - dy * 24
      t:step(20)
      player:destroy()
      return player.health
    end
    t:equal(health_after_moving(-way[1], -way[2]), 2, "into the points")
    t:equal(health_after_moving(way[1], way[2]), 3, "from behind")
    t:equal(health_after_moving(way[2], way[1]), 3, "from one side")
    t:equal(health_after_moving(-way[2], -way[1]), 3, "from the other")
  end)
end

scene("hazards: a bed of spikes can be walked through, but not landed in", function(t)
  local player = stage.start(t, "......\nP^^^^^\n######")
  stage.hold(t, "right", 30)
  t:step(30)
  t:equal(player.health, 3)
  stage.hold(t, "jump", 50)
  t:equal(player.health, 2)
end)

scene("hazards: a lift carries the player there and back", function(t)
  local player = stage.start(t, [[
    .P......
    =.......
  ]], { ["="] = { entity = "lift", align = "top_left", travel_x = 64, travel_y = -32, period = 2 } })
  t:step(58)
  t:near(player.center_x, 24 + 64, 0.5)
  t:near(player.bottom, 16 - 32, 0.5)
  t:step(60)
  t:near(player.center_x, 24, 0.5)
end)

scene("hazards: a crusher flattens the player, and climbs back to its place", function(t)
  local player = stage.start(t, "K.\n..\n..\n..\nP.\n##")
  local crusher = world.first("crusher")
  t:wait_until(function() return player.state == "defeated" end, 120)
  t:wait_until(function() return crusher.vy < 0 end)
  t:wait_until(function() return crusher.vy == 0 end)
  t:near(crusher.y, 0)
end)

scene("hazards: a trigger opens the gates on its channel, and no others", function(t)
  local player = stage.start(t, [[
    ........
    ........
    P.t..G.H
    ########
  ]], { t = "trigger", H = { entity = "gate", channel = "other" } })
  stage.hold(t, "right", 120)
  local near, far = table.unpack(world.all("gate"))
  t:equal({ near.open, far.open, player.x + player.w }, { true, false, far.x })
  t:near(near.bottom, 0)
end)

scene("hazards: a coconut can press a button", function(t)
  stage.start(t, "n.._#G\n######")
  world.first("coconut"):kick(1)
  t:wait_until(function() return world.first("gate").open end, 30)
  t:equal(world.first("button").clip, "plate_down")
end)

scene("the grotto is dark but for its lights, and the next level is not", function(t)
  t:load("grotto")
  t:step(60)
  local player = world.first("player")
  local function green_above_player()
    return tonumber(t:pixel(player.center_x // 1 - camera.x // 1, player.y // 1 - camera.y // 1 - 20):sub(4, 5), 16)
  end
  local lit = green_above_player()
  player.light = nil
  t:ok(green_above_player() < lit * 0.7)
  t:load("keep")
  t:equal({ world.ambient, world.first("player").light }, { "white" })
end)
