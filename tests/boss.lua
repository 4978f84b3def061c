local stage = require("support.stage")

local function arena(t)
  t:load("lighthouse")
  t:step(2)
  return world.first("player"), world.first("king_crab")
end

scene("boss: the whip glances off him and a stomp hurts", function(t)
  local player, king = arena(t)
  player.x = king.x - 30
  stage.swing(t)
  stage.drop_on(t, player, king)
  t:equal({ king.health, king.state, player.health }, { 4, "fighting", 2 })
end)

scene("boss: a blast topples him, and then one blow counts", function(t)
  local player, king = arena(t)
  world.spawn("bomb", { x = king.x - 40, bottom = king.bottom }):kick(1)
  t:wait_until(function() return king.state == "toppled" end, 30)
  t:step(30)
  t:equal(king.health, 4)
  stage.drop_on(t, player, king)
  t:step(55)
  t:equal({ king.health, player.health }, { 3, 3 })
end)

scene("boss: left alone, he gets up again", function(t)
  local _, king = arena(t)
  king:set_state("toppled")
  t:equal(t:wait_until(function() return king.state == "fighting" end), 210)
end)

scene("boss: the camera closes in on a blow that tells, and pulls back", function(t)
  local player, king = arena(t)
  player.x = king.x - 50
  king:set_state("reeling")
  t:step(58)
  t:near(camera.zoom, 2, 0.01)
  t:ok(camera.sees(player) and camera.sees(king))
  player.x = 40
  t:wait_until(function() return camera.zoom == 1 end, 120)
end)
