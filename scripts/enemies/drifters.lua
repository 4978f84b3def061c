-- Enemies that weave to and fro in the air or the water.

local WEAVE_RATE = 4 -- radians/s

---@class Drifter : Enemy
---@field range number px to either side of its start
---@field weave number px/s up and down
---@field home number
---@field age number s
local Drifter = entity("drifter", { extends = "enemy", gravity = 0, range = 40, weave = 30, age = 0 })

function Drifter:on_spawn()
  self.home = self.x
end

---@param dt number
function Drifter:walk(dt)
  self.age = self.age + dt
  if (self.x - self.home) * self.facing > self.range then self.facing = -self.facing end
  self.vx, self.vy = self.facing * self.speed, math.cos(self.age * WEAVE_RATE) * self.weave
end

---With no weight it cannot be knocked down.
function Drifter.stun() end

entity("bat", { extends = "drifter", sprite = "bat", size = { 12, 9 }, speed = 40 })

entity("puffer", { extends = "drifter", sprite = "puffer", top_armour = "spikes", weave = 10 })
