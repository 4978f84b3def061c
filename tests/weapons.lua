local stage = require("support.stage")

scene("weapons: the whip strikes only on its active frames", function(t)
  local player = stage.field(t)
  local strikes = {}
  local Dummy = entity("dummy", { body = "static", groups = { "crate" }, health = 1 })
  function Dummy:on_death()
    strikes[player.whip.clip_frame] = true
    self:destroy()
  end
  t:press("attack")
  for _ = 1, 60 do -- a fresh target is in reach on every tick
    if world.count("dummy") == 0 then world.spawn("dummy", { x = player.x + 20, y = player.y }) end
    t:step()
  end
  t:equal(strikes, { [3] = true, [4] = true })
end)

scene("weapons: the whip strikes once a swing, and only ahead", function(t)
  stage.start(t, "......\nr.P.r.\n######")
  local behind, ahead = table.unpack(world.all("robot"))
  stage.swing(t)
  t:equal({ behind.health, ahead.health, ahead.state }, { 2, 1, "stunned" })
end)

scene("weapons: the whip breaks one secret block a swing", function(t)
  stage.start(t, ".S\nPS\n##")
  stage.swing(t)
  t:equal(world.count("secret_block"), 1)
  stage.swing(t)
  t:equal(world.count("secret_block"), 0)
end)

scene("weapons: the whip sends a stunned crab rolling", function(t)
  stage.start(t, "........\nP.c.....\n########")
  local crab = world.first("crab")
  stage.swing(t)
  t:step(24)
  stage.swing(t)
  t:equal({ crab.state, crab.facing }, { "rolling", 1 })
end)

scene("weapons: a spark shows at the centre of a hit", function(t)
  local player = stage.start(t, "...\nP.i\n###")
  local candle = world.first("candle")
  t:press("attack")
  t:wait_until(function() return world.count("spark") == 1 end, 30)
  local spark, tip = world.first("spark"), player.x + 41
  t:equal(spark.center_x, (candle.x + math.min(tip, candle.x + candle.w)) / 2)
  t:equal(spark.center_y, (candle.y + player.bottom - 2) / 2)
  t:wait_until(function() return not spark.alive end, 30)
end)

scene("weapons: a candle drops what it holds", function(t)
  local player = stage.start(t, "....\nP.j.\n####", { j = { entity = "candle", holds = "axe" } })
  stage.swing(t)
  t:equal({ world.count("candle"), world.first("power_up").kind }, { 0, "axe" })
  t:step(30)
  stage.hold(t, "right", 30)
  t:ok(player.has_axe)
end)

scene("weapons: the axe arcs through a secret block, and breaks the candle beyond", function(t)
  local player = stage.start(t, [[
    .SSS..
    .SSS..
    .SSS..
    .SSS..
    PSSS.i
    ######
  ]])
  player.has_axe = true
  t:hold("up")
  t:press("attack")
  t:step(60)
  t:equal({ world.count("secret_block"), world.count("candle") }, { 15, 0 })
end)

scene("weapons: with no axe, up and attack is the whip", function(t)
  stage.field(t)
  t:hold("up")
  stage.tap(t, "attack")
  t:equal({ world.count("axe"), world.count("whip") }, { 0, 1 })
end)
