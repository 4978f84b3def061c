-- The boss. It sheds dust, sweeps the side that the player stands on, and then rests, when a dash can hurt it.
local cutscene = require("lib.cutscene")
local look = require("lib.look")

local HEALTH = 4
local WAKING_DISTANCE = 90 -- px
local REST_TIME = 3 -- s
local HALF_WIDTH, HALF_HEIGHT = 124, 64 -- px from its roost to the ends of a sweep, and to the floor and the ceiling

---@class Dust : Entity
local Dust = entity("dust", {
  size = { 5, 5 }, body = "kinematic", sprite = "dust", hits = { "player" }, light = { radius = 26, color = "pink" },
})

function Dust:on_update()
  if world.solid_at(self.center_x, self.center_y) then self:destroy() end
end

---@class Moth : Entity
---@field gate Gate A reference to the roost's, in the map.
local Moth = entity("moth", {
  size = { 22, 24 },
  body = "kinematic",
  sprite = "moth",
  groups = { "enemy" },
  hits = { "player" },
  attacking = false,
  health = HEALTH,
  full_health = HEALTH,
  defense = 1,
  light = { radius = 110, color = "#e090d0" },
})

function Moth:on_spawn() self.home = { x = self.center_x, y = self.center_y } end

function Moth:on_update()
  local player = world.first("player")
  if self.is_awake or math.abs(player.center_x - self.center_x) > WAKING_DISTANCE then return end
  self.is_awake = true
  cutscene.play(function()
    self.gate:slide(false)
    sound.music(nil, { fade = 1 })
    self:close_up()
    self.clip = "fly"
    sound.play("screech")
    cutscene.say("moth", "moth_1")
    camera.follow(player, { lag = 0.12 })
    wait(world.tween(camera, { zoom = 1 }, 0.5, "in_out_sine"))
    cutscene.say("wick", "moth_2")
    sound.music("music/moth")
    self.is_fighting, self.plan = true, self:start_task(self.fight)
  end)
end

function Moth:close_up()
  camera.follow(self, { lag = 0.2, offset = { 0, -10 } })
  wait(world.tween(camera, { zoom = 2 }, 0.8, "in_out_sine"))
end

--- Flies to a place, measured from its roost, and waits until it is there. Each wound makes it quicker.
---@param x number
---@param y number
---@param seconds number
function Moth:fly(x, y, seconds)
  local haste = 1 + (HEALTH - self.health) * 0.1
  wait(self:tween({ center_x = self.home.x + x, center_y = self.home.y + y }, seconds / haste, "in_out_sine"))
end

function Moth:shed_dust()
  local player, count = world.first("player"), 3 + 2 * ((HEALTH - self.health) // 2)
  local aim = math.atan(player.center_y - self.center_y, player.center_x - self.center_x)
  for index = 1, count do
    local angle = aim + (index - (count + 1) / 2) * 0.6
    local vx, vy = 70 * math.cos(angle), 70 * math.sin(angle)
    world.spawn("dust", { center_x = self.center_x, center_y = self.center_y, vx = vx, vy = vy })
  end
  sound.play("dash", { pitch = 0.6 })
end

function Moth:fight()
  local player, edge = world.first("player"), HALF_HEIGHT - self.h / 2
  while true do
    self.clip, self.defense, self.upside_down = "fly", 1, false
    self:fly(0, 0, 0.8)
    self:shed_dust()
    wait(0.7)

    local far_side = player.center_x < self.home.x and HALF_WIDTH or -HALF_WIDTH
    self:fly(far_side, player.upside_down and -edge or edge, 0.8)
    self.sprite_flash = "white"
    sound.play("screech")
    wait(self:tween({ sprite_flash = "clear" }, 0.5))
    self.attacking = true
    self:fly(-far_side, self.center_y - self.home.y, 1.5)
    self.attacking = false

    -- After every other wound it rests on the ceiling, so it takes both relics to beat it.
    self.upside_down = self.health % 2 == 1
    self:fly(-far_side / 3, self.upside_down and -edge or edge, 0.6)
    self.clip, self.defense = "rest", 0
    wait(REST_TIME)
  end
end

function Moth:on_damage()
  look.burst(self, look.SMOKE, 40)
  sound.play("hit", { pitch = 0.7 })
  camera.shake(4, 0.3)
  world.freeze(0.12)
  self.plan:cancel()
  self.plan = self:start_task(self.fight)
end

function Moth:on_death()
  self.plan:cancel()
  self.is_fighting = false
  sound.music(nil, { fade = 1 })
  cutscene.play(function()
    self.clip, self.upside_down = "fly", false
    self:fly(0, 0, 1)
    self:close_up()
    self.clip = "rest"
    cutscene.say("moth", "moth_3")
    look.burst(self, look.FIRE, 120)
    sound.play("relic")
    wait(cutscene.fade(1, 1))
    world.load("ending")
  end)
end
