-- A pearl to carry, the socket that it fits, and gates.
local look = require("lib.look")
local progress = require("lib.progress")

local GLOW = { radius = 84, color = "#70e0ff", shadows = true }

---@class Pearl : Entity
local Pearl = entity("pearl", {
  size = { 8, 8 },
  sprite = "pearl",
  groups = { "load" },
  hits = { "enemy" },
  attacking = false,
  light = GLOW,
  draw_order = 11,
  resets_with_room = true, -- So one that is lost is found again where it began.
})

function Pearl:on_spawn()
  if progress.has("pearl") then self:destroy() end
end

---@param vx number
---@param vy number
function Pearl:throw(vx, vy)
  self:detach()
  self.vx, self.vy, self.upside_down, self.attacking = vx, vy, false, true
end

function Pearl:on_wall(impact) self.vx = -impact.vx / 3 end
function Pearl:on_land() self.vx, self.attacking = 0, false end

--- It slides up into the rock, behind the tiles.
---@class Gate : Entity
local Gate = entity("gate", {
  size = { 16, 48 }, body = "kinematic", solid = true, sprite = "gate", draw_order = -101, open = false,
})

function Gate:on_spawn()
  self.shut_y = self.y
  if self.open or progress.has("pearl") then self.y = self.shut_y - self.h end
end

---@param is_open boolean
function Gate:slide(is_open)
  self:tween({ y = self.shut_y - (is_open and self.h or 0) }, 0.8, is_open and "in_out_sine" or "out_bounce")
  camera.shake(1.5, 0.8)
  sound.play("gate")
end

---@class Socket : Entity
---@field gate Gate A reference to it, in the map.
local Socket = entity("socket", {
  extends = "fixture", size = { 14, 24 }, sprite = "socket", collides_with = { "load" },
  light = { radius = 36, color = "#70e0ff" },
})

function Socket:on_spawn()
  if progress.has("pearl") then self.clip, self.light = "full", GLOW end
end

function Socket:on_enter(pearl)
  pearl:destroy()
  progress.mark("pearl")
  self:on_spawn()
  look.burst(self, look.FROST, 24)
  self.gate:slide(true)
end
