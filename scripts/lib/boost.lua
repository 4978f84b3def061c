-- The two states that a boost ring puts a rolling body through, shared by the player and the enemies.
local effects = require("lib.effects")
local palette = require("lib.palette")
local util = require("lib.util")
local vector = require("lib.vector")

local boost = {}

local PULL_SPEED = 200 -- px/s
local CENTRED = 0.5 -- px from the ring's centre at which it launches
local LAUNCH_SPEED = 330 -- px/s
local FLIGHT_TIME = 0.3 -- s of straight flight before gravity returns

---@class Boostable : Entity
---@field ring? BoostRing the ring it is in
---@field rolling boolean
---@field rising? boolean true while letting go of the jump button would cut its rise short
---@field knock fun(self: Boostable, vx: number, vy: number)

---Adds the states "pulled" and "launched" to a type that has the state "rolling".
---@param Type Entity
---@param rolling_fields table what its rolling state sets, and these should too
function boost.add_states(Type, rolling_fields)
  local fields = { boosted = true, gravity = 0, drag_x = 0, max_vx = LAUNCH_SPEED, max_fall = LAUNCH_SPEED }
  for name, value in pairs(rolling_fields) do
    if fields[name] == nil then fields[name] = value end
  end

  local Pulled = Type:add_state("pulled", fields)

  ---@param dt number
  function Pulled:on_update(dt)
    if not self.ring then return self:set_state("rolling") end
    local dx, dy, distance = vector.between(self, self.ring)
    if distance < CENTRED then return self:set_state("launched") end
    local speed = math.min(PULL_SPEED, distance / dt)
    self.vx, self.vy, self.ax = dx * speed, dy * speed, 0
  end

  local Launched = Type:add_state("launched", fields)

  function Launched:on_begin()
    local dx, dy = vector.named(self.ring.points)
    self.vx, self.vy = dx * LAUNCH_SPEED, dy * LAUNCH_SPEED
    self.rising = false
    if dx ~= 0 then self.facing = util.facing(dx) end
    self:after(FLIGHT_TIME, "set_state", "rolling")
    effects.sound("launch", self)
    self.ring:fire()
  end

  function Launched:on_update()
    particles.emit(self.center_x, self.center_y, {
      count = 1, speed = 8, size = 5, life = 0.3, shrink = true, draw_order = 0,
      colors = { "white", palette.GOLD, palette.ORANGE },
    })
  end
end

return boost
