scene("the player jumps a wall to take a coin", function(t)
  t:level([[
    ........
    P.#...o#
    ########
  ]])
  t:hold("right")
  t:step(30)
  t:equal(game.coins, 0)
  t:hold("jump")
  t:wait_until(function() return game.coins == 1 end)
end)

scene("the meadow starts with the player on the ground", function(t)
  t:load("meadow")
  t:step()
  t:ok(world.first("player").grounded)
end)
