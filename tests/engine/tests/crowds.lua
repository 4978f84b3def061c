scene("crowds: each of a great many updates once, oldest first, while others come and go", function(t)
  local COUNT = 17000
  local crowd, turns, last, in_order = {}, 0, 0, true
  local Mote = entity("mote", { body = "static" })
  function Mote:on_update()
    turns, last, in_order = turns + 1, self.id, in_order and self.id > last
    if self.victim then self.victim:destroy() end
  end
  for index = 1, COUNT do crowd[index] = world.spawn("mote") end
  for index = 1, COUNT, 100 do crowd[index].victim = crowd[index + 4] end
  t:step(1)
  t:equal({ turns, in_order }, { COUNT - COUNT // 100, true })

  for _ = 1, COUNT // 100 do world.spawn("mote") end
  turns, last = 0, 0
  t:step(1)
  t:equal({ turns, in_order }, { COUNT, true })
end)
