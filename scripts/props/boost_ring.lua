-- A ring that launches whatever rolls into it, and bumps away whatever does not. The flight is in lib/boost.lua.
local effects = require("lib.effects")
local vector = require("lib.vector")

local BUMP_SPEED = 150 -- px/s

---@class BoostRing : Entity
---@field points string one of eight directions, such as "up" or "down_right"
local BoostRing = entity("boost_ring", {
  size = { 20, 20 },
  body = "static",
  sprite = "rings",
  draw_order = 15,
  collides_with = { "player", "enemy" },
  points = "right",
})

function BoostRing:on_spawn()
  self:play_clip(self.points)
end

---@param other Boostable
function BoostRing:on_enter(other)
  if not other.rolling then effects.sound("bump", self) end
end

---@param other Boostable
function BoostRing:on_collide(other)
  if not other.rolling then
    local dx, dy = vector.between(self, other)
    other:knock(dx * BUMP_SPEED, dy * BUMP_SPEED)
  elseif other.ring ~= self then
    other.ring = self
    other:set_state("pulled")
  end
end

---@param other Boostable
function BoostRing:on_exit(other)
  if other.ring == self then other.ring = nil end
end
