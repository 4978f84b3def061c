local stage = require("support.stage")

local function arrive(t, level)
  t:wait_until(function() return world.level == level end)
  t:step(30)
  return world.first("player")
end

local function touch(t, target)
  local player = world.first("player")
  player.center_x, player.bottom = target.center_x, target.bottom
  t:step(2)
end

local function labels(menu_type)
  local list = {}
  for index, item in ipairs(world.first(menu_type):items()) do
    list[index] = item.label
  end
  return list
end

scene("flow: the title starts a new game", function(t)
  t:load("title")
  t:equal(labels("title_menu"), { "New game", "Options", "Quit" })
  stage.tap(t, "confirm")
  t:equal(arrive(t, "cove").health, 3)
end)

scene("flow: pausing stops the world until it is resumed", function(t)
  t:load("cove")
  local player = world.first("player")
  stage.hold(t, "jump", 5)
  stage.tap(t, "pause")
  local y, ticks = player.y, game.progress.ticks
  t:step(30)
  t:equal({ world.paused, player.y, game.progress.ticks }, { true, y, ticks })
  stage.tap(t, "pause")
  t:ok(not world.paused and player.y ~= y)
end)

scene("flow: a fall goes back to the checkpoint, and coins stay taken", function(t)
  t:load("cove")
  local pickups, flag = world.count("pickup"), world.first("checkpoint")
  local flag_x = flag.center_x
  touch(t, world.all("pickup")[1])
  touch(t, flag)
  world.first("player"):kill()
  t:step(120)
  local player = world.first("player")
  t:equal({ player.center_x, player.health, game.progress.falls }, { flag_x, 3, 1 })
  t:equal({ game.progress.coins, world.count("pickup") }, { 1, pickups - 1 })
end)

scene("flow: an exit leads on, with the player's form", function(t)
  t:load("cove")
  world.first("player"):set_big(true)
  touch(t, world.first("exit"))
  t:equal(arrive(t, "grotto").big, true)
  t:equal(save.read("progress").level, "grotto")
end)

scene("flow: the finish clears the enemies on screen, and no others", function(t)
  stage.start(t, "P.E..c.s.w.@" .. ("."):rep(27) .. "b\n" .. ("#"):rep(40))
  t:equal(world.count("enemy"), 5)
  touch(t, world.first("exit"))
  t:equal({ world.count("enemy"), world.count("blob"), world.count("blast") }, { 1, 1, 0 })
end)

scene("flow: Continue picks up from the saved checkpoint", function(t)
  t:load("keep")
  local flag_x = world.first("checkpoint").center_x
  touch(t, world.first("checkpoint"))
  stage.tap(t, "pause", "up", "confirm")
  game.progress.level, game.progress.checkpoint = "cove", nil -- only the save can know better
  arrive(t, "title")
  stage.tap(t, "confirm")
  t:equal(arrive(t, "keep").center_x, flag_x)
end)

scene("flow: the list of levels has those reached", function(t)
  t:load("keep")
  touch(t, world.first("checkpoint"))
  t:load("title")
  stage.tap(t, "down", "confirm")
  t:equal(labels("level_menu"), { "Coconut Cove", "Candle Keep", "Back" })
  stage.tap(t, "confirm")
  arrive(t, "cove")
end)

scene("flow: a new game asks before it erases a saved one", function(t)
  t:load("keep")
  touch(t, world.first("checkpoint"))
  t:load("title")
  stage.tap(t, "down", "down", "confirm", "confirm")
  t:equal(save.read("progress").level, "keep")
  stage.tap(t, "confirm", "down", "confirm")
  t:equal(save.read("progress").level, "cove")
end)

scene("flow: the options set a volume and rebind a key", function(t)
  t:load("title")
  stage.tap(t, "down", "confirm", "left", "left")
  t:near(save.read("volumes").music, 0.8)
  stage.tap(t, "down", "down", "confirm")
  t:key("q")
  t:step()
  t:equal(input.bindings("jump"), { "q", "pad_a" })
end)

scene("flow: the ending returns to the title", function(t)
  t:load("ending")
  t:step(130)
  stage.tap(t, "confirm")
  arrive(t, "title")
end)

scene("flow: a sign can name the key of any action", function(t)
  t:ok(t:edit("content/game.yaml", "input: { wall_jump_2: left_shift }"))
  t:equal(require("lib.keys").fill("{wall_jump_2} or {up}"), "LEFT SHIFT or ↑")
end)
