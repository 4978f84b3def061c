-- Found by `ledge solve`.
scene("ending can be finished", function(t)
  t:load("ending")
  t:step(123)
  t:hold("confirm"); t:step(4)
  t:release("confirm"); t:step(19)
  t:wait_until(function() return world.level ~= "ending" end)
  t:equal(world.level, "title")
end)
