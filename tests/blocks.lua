local stage = require("support.stage")

---Jumps at whatever is overhead.
local function bump(t, player)
  t:hold("jump")
  stage.rise(t, player)
  t:release("jump")
  t:step(30)
end

scene("blocks: a small block breaks to the small player's head", function(t)
  local player = stage.start(t, "B\n.\nP\n#")
  bump(t, player)
  t:equal(world.count("block"), 0)
end)

scene("blocks: a large block breaks only to the big player's head", function(t)
  local player = stage.start(t, "L.\n..\n..\nP.\n##")
  bump(t, player)
  t:equal(world.count("large_block"), 1)
  player:set_big(true)
  bump(t, player)
  t:equal(world.count("large_block"), 0)
end)

scene("blocks: a small ball smashes through small blocks and rebounds from a large one", function(t)
  local player = stage.start(t, "......L.\nP.BB....\n########")
  t:hold("roll")
  t:wait_until(function() return player.vx < 0 end, 60)
  t:equal({ world.count("block"), player.x }, { 1, 86 })
end)

scene("blocks: debris flies the way of the bump", function(t)
  local player = stage.start(t, "B...\n....\nP..B\n####")
  local effects, blows = require("lib.effects"), {} -- after the level starts, since that runs the scripts afresh
  ---@diagnostic disable-next-line: duplicate-set-field
  function effects.debris(_, _, dx, dy)
    blows[#blows + 1] = { dx, dy }
  end
  bump(t, player)
  stage.hold(t, "roll", 30)
  t:equal(blows, { { 0, -1 }, { 1, 0 } })
end)

scene("blocks: a prize block wins the bump, and pays once", function(t)
  local player = stage.start(t, "..\nB?\n..\nP.\n##")
  player.x = 8 -- mostly under the plain block
  bump(t, player)
  t:equal({ world.count("block"), game.progress.coins, world.first("prize_block").clip }, { 2, 1, "spent" })
  player.x = 19
  bump(t, player)
  t:equal(game.progress.coins, 1)
end)

scene("blocks: a prize block can hold a power-up", function(t)
  bump(t, stage.start(t, ".\n!\n.\nP\n#"))
  t:equal({ world.first("power_up").kind, world.first("power_up").bottom }, { "fruit", 16 })
end)

scene("blocks: a bump stuns the enemy on top", function(t)
  bump(t, stage.start(t, "c\n?\n.\nP\n#"))
  t:equal(world.first("crab").state, "stunned")
end)
