-- Found by `ledge solve`.
scene("title can be finished", function(t)
  t:load("title")
  t:hold("jump"); t:step(23)
  t:wait_until(function() return world.level ~= "title" end)
  t:equal(world.level, "cove")
end)
