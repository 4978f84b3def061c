--- The ticks, counted from now, at which a repeating timer fires in the next `ticks`.
local function firings(t, seconds, ticks)
  local start, fired = world.tick, {}
  local timer = world.spawn("block"):every(seconds, function() fired[#fired + 1] = world.tick - start end)
  t:step(ticks)
  timer:cancel()
  return fired
end

scene("every does not drift, whatever its period", function(t)
  t:equal(firings(t, 0.125, 30), { 8, 15, 23, 30 })
  for seconds, count in pairs({ [0.125] = 480, [0.02] = 3000, [0.03] = 2000, [1 / 7] = 420, [0.5] = 120 }) do
    t:equal(#firings(t, seconds, 3600), count, seconds)
  end
end)

scene("every fires at most once a tick", function(t)
  t:equal({ firings(t, 0, 3), firings(t, 0.01, 3), firings(t, math.huge, 3) }, { { 1, 2, 3 }, { 1, 2, 3 }, {} })
end)

scene("sprite_scale reads as a pair", function(t)
  local box = world.spawn("box")
  t:equal(box.sprite_scale, { 1, 1 })
  for given, wanted in pairs({ [{ 1, 1 }] = { 1, 1 }, [2] = { 2, 2 }, [{ 2, 3 }] = { 2, 3 } }) do
    box.sprite_scale = given
    t:equal(box.sprite_scale, wanted)
  end
end)

scene("a name that a player's input lacks is an error", function(t)
  t:fails(function() return input.player(2).presed end, 'input.player(2) "presed" (did you mean "pressed"?)')
end)
