-- What the demo's scenes share. Inline maps use the legend in content/game.yaml.
local stage = {}

---Starts an inline map, lets everything settle on the ground, and returns the player.
function stage.start(t, map, legend)
  t:level(map, legend)
  t:step(2)
  return world.first("player")
end

---A long, empty floor with the player near its left end.
function stage.field(t)
  return stage.start(t, (".\n"):rep(6) .. ".P\n" .. ("#"):rep(40))
end

---Holds an action for some ticks, then lets go.
function stage.hold(t, action, ticks)
  t:hold(action)
  t:step(ticks)
  t:release(action)
end

---Presses each action in turn, as in a menu.
function stage.tap(t, ...)
  for _, action in ipairs({ ... }) do
    t:press(action)
    t:step(2)
  end
end

---Steps until `body` stops rising, and returns how far it rose in px.
function stage.rise(t, body)
  local start = body.bottom
  t:wait_until(function() return body.vy < 0 end, 10)
  t:wait_until(function() return body.vy >= 0 end)
  return start - body.bottom
end

---Drops the player on something from just above it, and steps until the fall is broken.
function stage.drop_on(t, player, target)
  player.center_x, player.bottom, player.vy = target.center_x, target.y - 6, 120
  t:wait_until(function() return player.vy <= 0 end, 30)
end

---One whole swing of the whip.
function stage.swing(t)
  t:press("attack")
  t:step()
  t:wait_until(function() return world.count("whip") == 0 end, 60)
end

return stage
