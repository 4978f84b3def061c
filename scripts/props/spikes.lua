-- Spikes hurt only what moves into their points, so it is safe to walk through a bed of them.
local vector = require("lib.vector")

-- px/s. A body at rest still gains 15 from gravity each tick, before the floor stops it.
local HARMLESS_SPEED = 30

---@class Spikes : Entity
---@field points "up"|"down"|"left"|"right"
local Spikes = entity("spikes", {
  size = { 16, 8 },
  body = "static",
  sprite = "spikes",
  sprite_offset = { 0, 4 },
  draw_order = 12,
  collides_with = { "player", "enemy" },
  points = "up",
})

entity("wall_spikes", { extends = "spikes", size = { 8, 16 }, sprite_offset = { 0, 0 }, points = "right" })

function Spikes:on_spawn()
  self:play_clip(self.points)
end

---@param other Entity
---@param contact Contact
function Spikes:on_collide(other, contact)
  local dx, dy = vector.named(self.points)
  local approach = -(contact.vx * dx + contact.vy * dy)
  if approach > HARMLESS_SPEED then other:take_damage(1, self) end
end
