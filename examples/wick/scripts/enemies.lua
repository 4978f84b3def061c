local look = require("lib.look")

local RETHINK_TIME = 0.4 -- s between a shade's searches

---@class Enemy : Entity
local Enemy = entity("enemy", { groups = { "enemy" }, hits = { "player" }, health = 1, resets_with_room = true })

function Enemy:on_death()
  look.burst(self, look.SMOKE, 20)
  sound.play("hit")
  world.freeze(0.05)
  self:destroy()
end

---@class Beetle : Enemy
local Beetle = entity("beetle", { extends = "enemy", size = { 14, 9 }, sprite = "beetle", facing = -1, speed = 26 })

function Beetle:on_update()
  -- It keeps to level ground.
  local ahead = self.center_x + self.facing * 10
  if world.solid_at(ahead, self.bottom - 1) or not world.solid_at(ahead, self.bottom + 1) then
    self.facing = -self.facing
  end
  self.vx = self.facing * self.speed
end

--- It flies round the rock to wherever the player is.
---@class Shade : Enemy
---@field path? { x: number, y: number }[]
local Shade = entity("shade", {
  extends = "enemy",
  size = { 8, 10 },
  sprite = "shade",
  body = "kinematic",
  light = { radius = 36, color = "#a088ff" },
  speed = 36,
})

function Shade:on_spawn() self:every(RETHINK_TIME, "find_way") end

function Shade:find_way()
  local prey = world.first("player")
  self.path = world.find_path(self.center_x, self.center_y, prey.center_x, prey.center_y, { size = self.size })
  -- The first point is the cell that it is in already.
  if self.path and #self.path > 1 then table.remove(self.path, 1) end
end

function Shade:on_update()
  local point = self.path and self.path[1]
  self.vx, self.vy = 0, 0
  if not point then return end
  local dx, dy = point.x - self.center_x, point.y - self.center_y
  local distance = math.sqrt(dx * dx + dy * dy)
  if distance < 1 then return table.remove(self.path, 1) end
  self.vx, self.vy = dx / distance * self.speed, dy / distance * self.speed
  if math.abs(dx) > 1 then self.facing = dx < 0 and -1 or 1 end
end

-- It spends itself on the blow, so that it cannot sit on a player who has no dash yet.
function Shade:on_hit() self:kill() end
