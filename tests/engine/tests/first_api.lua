-- What `api: 2` changes stays as it was without it.

scene("api 1: the period of every is a whole number of ticks", function(t)
  local count = 0
  world.spawn("ghost"):every(0.125, function() count = count + 1 end)
  t:step(3600)
  t:equal(count, 450)
end)

scene("api 1: an even sprite_scale reads as a number", function(t)
  t:equal(world.spawn("ghost", { sprite_scale = { 2, 2 } }).sprite_scale, 2)
  t:equal(world.spawn("ghost", { sprite_scale = { 2, 3 } }).sprite_scale, { 2, 3 })
end)

scene("api 1: a name that a player's input lacks is nil", function(t)
  t:equal(input.player(2).presed, nil)
  t:fails(function() input.player(2).presed("jump") end, 'did you mean "pressed"')
end)
