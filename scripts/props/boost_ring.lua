-- A ring that launches whatever rolls into it, and bumps away whatever does not. The flight is in lib/boost.lua.
local effects = require("lib.effects")
local palette = require("lib.palette")
local vector = require("lib.vector")

local BUMP_SPEED = 150 -- px/s

---@class BoostRing : Entity
---@field points string one of eight directions, such as "up" or "down_right"
---@field appears_on string|false a trigger's channel; until that fires, the ring is only an outline
local BoostRing = entity("boost_ring", {
  size = { 20, 20 },
  body = "static",
  sprite = "rings",
  draw_order = 15,
  collides_with = { "player", "enemy" },
  points = "right",
  appears_on = false,
})

function BoostRing:on_spawn()
  self:set_state(self.appears_on and "absent" or "ready")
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

---Runs as it launches something. Subtypes replace this.
function BoostRing:fire() end

local Ready = BoostRing:add_state("ready")

function Ready:on_begin()
  self:play_clip(self.points)
end

local Absent = BoostRing:add_state("absent", { collides_with = {} })

function Absent:on_begin()
  self:play_clip("outline")
end

on("triggered", function(channel)
  for _, ring in ipairs(world.all("boost_ring")) do
    if ring.state == "absent" and ring.appears_on == channel then
      ring:set_state("ready")
      effects.glitter(ring, palette.GOLD)
      effects.sound("checkpoint", ring)
    end
  end
end)

---A green ring, whose launch announces its `channel` as a button would.
---@class TriggerRing : BoostRing
---@field channel string
local TriggerRing = entity("trigger_ring", { extends = "boost_ring", sprite = "trigger_rings", channel = "gate" })

function TriggerRing:fire()
  emit("triggered", self.channel)
end
