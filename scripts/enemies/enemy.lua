-- What every enemy shares: it walks, turns, is stunned and rolls. Subtypes mostly just set fields.
local boost = require("lib.boost")
local effects = require("lib.effects")
local palette = require("lib.palette")
local util = require("lib.util")
local vector = require("lib.vector")

local WAKE_MARGIN = 32 -- px off screen at which it starts to move
local TURN_TIME = 0.25 -- s
local STUN_HOP = 130 -- px/s
local FLASH_TIME = 0.1 -- s
local ROLL_SPEED = 190 -- px/s
local ROLL_TIME = 5 -- s
local KICK_GRACE = 0.35 -- s in which a kicked enemy cannot hurt the kicker
local SKID = 0.8 -- the share of its speed that a stunned enemy keeps each tick on the ground
local SAFE_STEP = 3 -- px that it will step down
local REACTIONS = { soft = "bounce", hard = "ping", spikes = "hurt" } -- to a stomp, by `top_armour`
local BALL = { rolling = true, top_armour = "soft", soft_ledge = 5, hits = { "enemy", "candle" }, hit_damage = 2 }

---@class Enemy : Boostable
---@field top_armour "soft"|"hard"|"spikes" decides what a stomp or a ram does
---@field speed number px/s
---@field stun_time number|false s, or false to lie still for ever
---@field kickable boolean whether it can be kicked into a roll while stunned
---@field minds_ledges boolean
---@field just_kicked? Timer
local Enemy = entity("enemy", {
  size = { 12, 12 },
  groups = { "enemy" },
  initial_state = "walking",
  facing = -1,
  health = 1,
  invulnerability = 0.4, -- s
  max_fall = 300, -- px/s
  top_armour = "soft",
  speed = 24,
  stun_time = 3,
  kickable = false,
  minds_ledges = true,
  rolling = false,
})

---@param kind "stomp"|"ram"|"touch"|"jolt"
---@param sender Entity
---@return "bounce"|"ping"|"hurt"|nil
function Enemy:on_interact(kind, sender)
  if kind == "jolt" then return self:stun() end
  if self.kickable and self.state == "stunned" then
    self:kick(vector.side(sender, self))
    return kind == "stomp" and "bounce" or nil
  end
  if kind == "touch" then return self:is_dangerous() and "hurt" or nil end
  if self.top_armour ~= "soft" then return REACTIONS[self.top_armour] end

  if self.rolling then
    self:set_state("stunned")
  else
    self:take_damage(1, sender)
  end
  return kind == "stomp" and REACTIONS.soft or nil
end

---@return boolean
function Enemy:is_dangerous()
  return self.state ~= "stunned" and not util.running(self.just_kicked)
end

function Enemy:stun()
  self:set_state("stunned")
  self.vy = -STUN_HOP
end

---@param direction integer
function Enemy:kick(direction)
  self:set_state("rolling")
  self.facing, self.vx = direction, direction * ROLL_SPEED
  self.just_kicked = self:after(KICK_GRACE)
  effects.sound("kick", self)
end

---@param vx number
---@param vy number
function Enemy:knock(vx, vy)
  self.facing, self.vx, self.vy = util.facing(vx), vx, vy
end

---A weapon sends a kickable enemy rolling, where it would have hurt it.
---@param source Entity?
function Enemy:on_pre_damage(_, source)
  if not (self.kickable and self.state == "stunned" and source and source:in_group("weapon")) then return true end
  self:kick(source.facing)
  return false
end

function Enemy:on_damage()
  self:flash()
  self:stun()
end

function Enemy:flash()
  self.sprite_flash = "white"
  self:after(FLASH_TIME, function() self.sprite_flash = nil end)
end

function Enemy:on_death()
  effects.puff(self)
  effects.glitter(self, palette.GOLD)
  self:destroy()
end

Enemy.on_post_update = effects.plant_feet

function Enemy:on_crush()
  self:kill()
end

---One tick of walking. Subtypes that move in another way replace this.
---@param _dt number
function Enemy:walk(_dt)
  if not self.grounded then return end
  self.vx = self.facing * self.speed
  if self.minds_ledges and self:at_ledge() then self:set_state("turning") end
end

---@return boolean
function Enemy:at_ledge()
  local toe = self.center_x + self.facing * (self.w / 2 + 1)
  if world.solid_at(toe, self.bottom + 1) or world.tile_at(toe, self.bottom + 1).kind == "one_way" then return false end
  -- Going downhill, the body overhangs the slope by as much as its width.
  return not world.solid_at(toe, self.bottom + self.w + SAFE_STEP)
end

local Walking = Enemy:add_state("walking")

function Walking:on_begin()
  self:play_clip("walk")
end

---@param dt number
function Walking:on_update(dt)
  if camera.sees(self, WAKE_MARGIN) then
    self:walk(dt)
  elseif self.grounded or self.gravity == 0 then
    self.vx, self.vy = 0, 0
  end
end

function Walking:on_wall()
  self:set_state("turning")
end

local Turning = Enemy:add_state("turning")

function Turning:on_begin()
  self.vx = 0
  self:after(TURN_TIME, function()
    self.facing = -self.facing
    self:set_state("walking")
  end)
end

local Stunned = Enemy:add_state("stunned", { top_armour = "soft" })

function Stunned:on_begin()
  self.vx = 0
  self:play_clip("stunned")
  if self.stun_time then self:after(self.stun_time, "set_state", "walking") end
end

function Stunned:on_update()
  if self.grounded then self.vx = self.vx * SKID end
end

local Rolling = Enemy:add_state("rolling", BALL)
boost.add_states(Enemy, BALL)
Enemy.on_hit = effects.hit

function Rolling:on_begin()
  self:play_clip("roll")
  self:after(ROLL_TIME, "set_state", "stunned")
end

function Rolling:on_update()
  if self.grounded then self.vx = self.facing * ROLL_SPEED end
end

---@param impact Impact
function Rolling:on_wall(impact)
  self.facing, self.vx = -impact.dx, -impact.vx
  effects.sound("bump", self)
end

---A rolling enemy smashes through whatever a strong bump breaks.
---@param other Entity
---@param dx integer
---@param dy integer
function Enemy:on_pre_solid(other, dx, dy)
  return not (self.rolling and dy <= 0 and self:interact(other, "strong_bump", dx, dy) == "broken")
end

return Enemy
