-- The roll: fast and low. It lasts while the button is held, and until the ball is back on the ground.
local Player = require("player.player")
local boost = require("lib.boost")
local effects = require("lib.effects")

local ROLL_SPEED = 180 -- px/s
local ROLL_ACCELERATION = 700 -- px/s²
local SHORTEST_ROLL = 0.35 -- s
local DUST_TICKS = 4 -- between puffs

-- At this speed the ball sinks less than `soft_ledge` px over a one-tile gap, so the far edge lifts it out.
local BALL = { rolling = true, max_vx = ROLL_SPEED, drag_x = 0, soft_ledge = 5 }

---@class Player
---@field roll_timer? Timer

---Call each tick in a state that can start a roll.
function Player:control_roll()
  if not input.pressed("roll") then return end
  self:set_state("rolling")
  self.vx = self.facing * ROLL_SPEED
  sound.play("roll")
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
  local direction = self:steer(ROLL_ACCELERATION)
  self:control_jump()
  if not self.grounded then return end

  if direction == 0 then self.ax = self.facing * ROLL_ACCELERATION end
  if world.tick % DUST_TICKS == 0 then effects.dust(self, 1) end
  if not self.roll_timer.active and not input.down("roll") then self:recover() end
end
