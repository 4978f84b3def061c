scene("a body placed on the ground gets on_land once, in the first tick", function(t)
  local ticks = {}
  local Hero = entity("hero", { extends = "box" })
  function Hero:on_land() ticks[#ticks + 1] = world.tick end
  t:level("h\n#", { h = "hero" })
  t:step(3)
  t:equal(ticks, { 1 })
end)
