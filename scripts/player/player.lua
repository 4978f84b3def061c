-- The player's body, forms and health. The files beside this one add its ways of moving.
local curtain = require("ui.curtain")
local effects = require("lib.effects")
local util = require("lib.util")
local vector = require("lib.vector")
local view = require("player.view")

local WIDTH = 10 -- px
local SMALL_HEIGHT, BIG_HEIGHT, LOW_HEIGHT = 18, 24, 12 -- px; only the last fits a one-tile tunnel
local KNOCKBACK_X, KNOCKBACK_Y = 110, 140 -- px/s: back on the ground while still invulnerable
local KNOCK_TIME = 0.25 -- s without control
local BLINK_TICKS = 3 -- faint, then solid, while invulnerable
local DEFEAT_HOP = 240 -- px/s
local DEFEAT_TIME = 0.8 -- s until the level starts again

---@class Player : Boostable
---@field max_health integer
---@field big boolean
---@field has_axe boolean
---@field boosted boolean true while a ring has it
---@field whip? Whip
---@field lead number px to the right of the player that the camera looks
---@field close_up? Entity while it lives, the camera closes in on it and the player
local Player = entity("player", {
  size = { WIDTH, SMALL_HEIGHT },
  sprite = "player_small",
  draw_order = 10,
  groups = { "player" },
  collides_with = { "enemy" },
  initial_state = "walking",
  keep_on_reload = true,
  health = 3,
  max_health = 3,
  invulnerability = 0.4, -- s
  max_vx = 110, -- px/s
  max_fall = 330, -- px/s
  drag_x = 9, -- per s, on the ground and in the air
  soft_ceiling = 4, -- px
  big = false,
  has_axe = false,
  rolling = false,
  boosted = false,
  lead = 0,
})

function Player:on_spawn()
  self:set_big(game.progress.big)
  self.has_axe = game.progress.axe
  view.start(self)
end

---@param dt number
function Player:on_post_update(dt)
  self.color = self.invulnerable and world.tick // BLINK_TICKS % 2 == 0 and "#ffffff50" or nil
  effects.plant_feet(self)
  view.follow(self, dt)
  if world.width == 0 then return end

  -- A level is open at its edges: the sides act as walls, and the bottom as a pit.
  local inside = util.clamp(self.x, 0, world.width - self.w)
  if inside ~= self.x then
    local vx = self.vx
    self.x, self.vx = inside, 0
    self:rebound(vx)
  end
  if self.y > world.height then self:kill() end
end

---@param big boolean
function Player:set_big(big)
  self.big, self.sprite = big, big and "player_big" or "player_small"
end

---Takes the full height of its form.
---@return boolean fits
function Player:stand()
  local height = self.big and BIG_HEIGHT or SMALL_HEIGHT
  return self.h == height or self:resize(WIDTH, height)
end

function Player:duck()
  self:resize(WIDTH, LOW_HEIGHT)
end

---Goes back to swimming, walking or crawling, whichever the place allows.
function Player:recover()
  self:set_state(self.in_water and "swimming" or self:stand() and "walking" or "crawling")
end

---Throws the player, who has no control for a moment.
---@param vx number
---@param vy number
function Player:knock(vx, vy)
  self:set_state("knocked")
  self.vx, self.vy = vx, vy
end

---@param amount integer
---@param source Entity?
function Player:on_damage(amount, source)
  if self.big then -- The big form is lost in place of health.
    self.health = self.health + amount
    self:set_big(false)
    effects.puff(self)
  end
  sound.play("hurt")
  effects.wince()
  self:knock((source and vector.side(source, self) or -self.facing) * KNOCKBACK_X, -KNOCKBACK_Y)
end

function Player:on_crush()
  self:kill()
end

function Player:on_death()
  self:set_state("defeated")
end

local Knocked = Player:add_state("knocked", { drag_x = 0 })

function Knocked:on_begin()
  self.ax = 0
  self:play_clip("hurt")
  self:after(KNOCK_TIME, "recover")
end

local Defeated = Player:add_state("defeated", { body = "kinematic", groups = {}, collides_with = {}, draw_order = 200 })

function Defeated:on_begin()
  self.vx, self.vy, self.color = 0, -DEFEAT_HOP, nil
  self:play_clip("hurt")
  camera.follow(nil)
  sound.play("defeat")
  local progress = game.progress
  progress.falls, progress.big, progress.axe = progress.falls + 1, false, false
  self:after(DEFEAT_TIME, function() curtain.close(world.level) end)
end

---A kinematic body passes through the floor, but has to be given its gravity.
---@param dt number
function Defeated:on_update(dt)
  self.vy = self.vy + self.gravity * dt
end

function Defeated.on_post_update() end
function Defeated.on_water() end
function Defeated.on_outside() end

local Cheering = Player:add_state("cheering", { groups = {}, collides_with = {} })

function Cheering:on_begin()
  self.ax, self.vx = 0, 0
  self:stand()
  self:play_clip("cheer")
end

return Player
