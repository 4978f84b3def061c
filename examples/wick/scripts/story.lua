-- How the game begins and ends, by the hearth.
local cutscene = require("lib.cutscene")
local look = require("lib.look")
local progress = require("lib.progress")

entity("elder", { extends = "fixture", sprite = "elder", light = { radius = 60, color = "#c0804880" } })

---@class Hearth : Entity
local Hearth = entity("hearth", { extends = "fixture", size = { 40, 64 }, sprite = "hearth" })

function Hearth:kindle()
  self.clip, self.light = "lit", { radius = 210, color = "#ff9038", shadows = true }
  look.burst(self, look.FIRE, 80)
  sound.play("relic")
  self:every(0.1, function()
    local sparks = { count = 1, colors = look.FIRE, area = { 24, 8 }, size = 1, life = 1.5, vy = -45, speed = 12 }
    particles.emit(self.center_x, self.center_y, sparks)
  end)
end

local function intro(player)
  player.facing = -1
  wait(0.8)
  cutscene.say("elder", "intro_1")
  player.vy = -160
  cutscene.say("wick", "intro_2")
  cutscene.say("elder", "intro_3")
  player.facing = 1
  progress.mark("intro")
end

local function ending(player)
  progress.mark("ending")
  player.facing, world.ambient = -1, world.fields.ambient
  wait(1.2)
  world.first("hearth"):kindle()
  sound.music("music/hearth")
  wait(world.tween(world, { ambient = "#987070" }, 1))
  cutscene.say("elder", "ending_1")
  cutscene.say("wick", "ending_2")
  cutscene.say("elder", "ending_3")
  local moth = world.spawn("moth", { x = 330, y = 20, clip = "fly", is_awake = true })
  wait(moth:tween({ x = 246, y = 96 }, 2, "out_sine"))
  emit("the_end")
  wait_until(function() return input.pressed("jump") end)
  wait(cutscene.fade(1, 1))
  world.load("title")
end

on("level_start", function(level)
  if level == "cave" and not progress.has("intro") then cutscene.play(intro) end
  if level == "ending" then cutscene.play(ending) end
end)
