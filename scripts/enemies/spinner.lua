-- A bladed top that chases the player, and overshoots. Nothing stuns it: a blow only drives it back.
local util = require("lib.util")
local vector = require("lib.vector")

local COAST = 0.95 -- the share of its speed that it keeps each tick with nobody in sight

---@class Spinner : Enemy
---@field sight number px
---@field acceleration number px/s²
local Spinner = entity("spinner", {
  extends = "enemy",
  sprite = "spinner",
  top_armour = "hard",
  health = 2,
  speed = 75, -- px/s
  sight = 110,
  acceleration = 130,
})

---@param dt number
function Spinner:walk(dt)
  local player = world.first("player")
  if player and select(3, vector.between(self, player)) < self.sight then
    local vx = self.vx + vector.side(self, player) * self.acceleration * dt
    self.vx = util.clamp(vx, -self.speed, self.speed)
  else
    self.vx = self.vx * COAST
  end
  if self.vx ~= 0 then self.facing = util.facing(self.vx) end
  if self.grounded and self:at_ledge() then self.vx = 0 end
end

function Spinner.stun() end

---@param source Entity?
function Spinner:on_damage(_, source)
  self:flash()
  self.sprite = "angry_spinner"
  self:set_state("walking")
  if source then self:knock(vector.side(source, self) * self.speed, self.vy) end
end
