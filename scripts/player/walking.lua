-- Running, jumping and crawling. A jump from a crawl stays crouched for as long as down is held.
local Player = require("player.player")
local effects = require("lib.effects")
local util = require("lib.util")

local RUN_ACCELERATION = 1300 -- px/s²
local CRAWL_SPEED = 45 -- px/s
local JUMP_SPEED = 330 -- px/s: a little over three and a half tiles
local JUMP_CUT = 0.4 -- the share of the rise that is kept when the button is let go
local COYOTE_TIME = 0.1 -- s after leaving a ledge in which a jump still works
local BUFFER_TIME = 0.12 -- s before landing in which a press is remembered

---@class Player
---@field coyote? Timer
---@field jump_buffer? Timer

---Accelerates the way that is held, and faces it.
---@param acceleration number px/s²
---@return integer direction
function Player:steer(acceleration)
  local direction = input.axis("left", "right")
  self.ax = direction * acceleration
  if direction ~= 0 and not self:is_whipping() then self.facing = direction end
  return direction
end

---Leaves the ground in a jump that lasts as long as the button is held.
function Player:jump()
  self.vy, self.rising = -JUMP_SPEED, true
  self.coyote, self.jump_buffer = nil, nil
  sound.play("jump")
end

---Call each tick in a state that can jump.
function Player:control_jump()
  if input.pressed("jump") then self.jump_buffer = self:after(BUFFER_TIME) end
  if self.grounded and self.vy >= 0 then self.coyote = self:after(COYOTE_TIME) end

  if util.running(self.jump_buffer) and util.running(self.coyote) then
    self:jump()
    effects.dust(self, 3)
  elseif self.rising and not (self.vy < 0 and input.down("jump")) then
    self.rising = false
    if self.vy < 0 then self.vy = self.vy * JUMP_CUT end
  end
end

local Walking = Player:add_state("walking")
-- `soft_ledge` helps a crouched jump into a slot that is only a little taller than the player.
local Crawling = Player:add_state("crawling", { max_vx = CRAWL_SPEED, soft_ledge = 4 })

---@param dt number
function Walking:on_update(dt)
  if not self:stand() or (self.grounded and input.down("down")) then
    self:set_state("crawling")
    return Crawling.on_update(self, dt) -- so that a jump pressed along with down is not lost
  end
  local direction = self:steer(RUN_ACCELERATION)
  self:control_jump()
  self:control_weapons()

  if self:is_whipping() then
    self:play_clip("whip")
  elseif self.grounded then
    self:play_clip(direction == 0 and "idle" or "run")
  else
    self:play_clip(self.vy < 0 and "jump" or "fall")
  end
  self:control_roll()
end

function Crawling:on_begin()
  self:duck()
end

function Crawling:on_update()
  self.clip_speed = math.abs(self:steer(RUN_ACCELERATION))
  if input.pressed("jump") and input.down("down") and self:on_platform() then
    self:drop_through()
  else
    self:control_jump()
  end
  self:control_weapons()
  self:play_clip(self.grounded and "crawl" or "tuck")
  if not input.down("down") then self:recover() end
  self:control_roll()
end

function Crawling:on_end()
  self.clip_speed = nil
end

---Whether it stands on something that it could drop through.
---@return boolean
function Player:on_platform()
  if self.ground then return self.ground.solid == "one_way" end
  return self.ground_tile ~= nil and self.ground_tile.kind == "one_way"
end
