-- The roll: fast, low and bouncy. It lasts while the button is held, and until the ball is back on the ground.
local Player = require("player.player")
local boost = require("lib.boost")
local effects = require("lib.effects")
local util = require("lib.util")

local ROLL_SPEED = 180 -- px/s
local ROLL_ACCELERATION = 700 -- px/s²
local SHORTEST_ROLL = 0.35 -- s
local DUST_TICKS = 4 -- between puffs
local SLOWEST_REBOUND = 100 -- px/s. A slower ball just stops.
local REBOUND = 0.8 -- the share of its speed that it keeps
local REBOUND_HOP = 110 -- px/s, only from the ground, so that no wall can be climbed
local REBOUND_TIME = 0.15 -- s without steering

-- At this speed the ball sinks less than `soft_ledge` px over a one-tile gap, so the far edge lifts it out.
local BALL = { rolling = true, max_vx = ROLL_SPEED, drag_x = 0, soft_ledge = 5 }

---@class Player
---@field roll_timer? Timer
---@field rebound_timer? Timer

---Call each tick in a state that can start a roll.
function Player:control_roll()
  if not input.pressed("roll") then return end
  self:set_state("rolling")
  self.vx = self.facing * ROLL_SPEED
  sound.play("roll")
end

---Sends a fast ball back from the wall that has just stopped it.
---@param vx number px/s before the wall
function Player:rebound(vx)
  if self.state ~= "rolling" or math.abs(vx) < SLOWEST_REBOUND then return end
  self.vx, self.ax, self.facing = -vx * REBOUND, 0, -util.facing(vx)
  if self.grounded and self.vy >= 0 then self.vy = -REBOUND_HOP end
  self.rebound_timer = self:after(REBOUND_TIME)
  self:play_clip("rebound", true)
  effects.dust(self, 4)
  sound.play("bump")
end

---@param clip string
function Player:on_clip_end(clip)
  if clip == "rebound" then self:play_clip("roll") end
end

local Rolling = Player:add_state("rolling", BALL)
boost.add_states(Player, BALL)

function Rolling:on_begin()
  self:duck()
  self:play_clip("roll")
  self.roll_timer = self:after(SHORTEST_ROLL)
  if self.whip then self.whip:destroy() end
end

function Rolling:on_update()
  local direction = util.running(self.rebound_timer) and 0 or self:steer(ROLL_ACCELERATION)
  self:control_jump()
  if not self.grounded then return end

  if direction == 0 then self.ax = self.facing * ROLL_ACCELERATION end
  if world.tick % DUST_TICKS == 0 then effects.dust(self, 1) end
  if not self.roll_timer.active and not input.down("roll") then self:recover() end
end

---@param impact Impact
function Rolling:on_wall(impact)
  self:rebound(impact.vx)
end
