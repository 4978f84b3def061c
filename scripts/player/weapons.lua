-- The whip and the thrown axe.
local Player = require("player.player")
local effects = require("lib.effects")

local FIRST_ACTIVE_FRAME, LAST_ACTIVE_FRAME = 3, 4 -- of the clip "swing"
local WHIP_DROP = 17 -- px that its picture is lowered by, less half its owner's height
local AXE_VX, AXE_VY = 110, 320 -- px/s
local MOST_AXES = 2 -- in the air at once
local AXE_MARGIN = 64 -- px off screen at which a falling one is gone

---@class Whip : Entity
---@field broke_secret boolean
local Whip = entity("whip", {
  size = { 10, 18 },
  sprite = "whip",
  draw_order = 9,
  groups = { "weapon" },
  hits = { "enemy", "crate", "candle", "secret" },
  hitboxes = { { 8, 0, 33, 16 } },
  hit_once = true,
  attacking = false,
  broke_secret = false,
})
Whip.on_hit = effects.hit
Whip.on_deflect = effects.ping

---Stays level with its owner's feet, and is drawn at its hand, whatever its height.
function Whip:on_update()
  local owner = self.parent --[[@as Player]]
  self:attach(owner, 0, owner.h - self.h)
  self.sprite_offset = { 0, WHIP_DROP - owner.h // 2 }
end

---@param frame integer
function Whip:on_clip_frame(_, frame)
  self.attacking = frame >= FIRST_ACTIVE_FRAME and frame <= LAST_ACTIVE_FRAME
  if frame == FIRST_ACTIVE_FRAME then sound.play("whip") end
end

function Whip:on_clip_end()
  self:destroy()
end

---One swing breaks one secret block at most.
---@param target Entity
function Whip:on_pre_hit(target)
  if not target:in_group("secret") then return true end
  local first = not self.broke_secret
  self.broke_secret = true
  return first
end

---It flies through walls, and "secret" is not among its `hits`.
---@class Axe : Entity
local Axe = entity("axe", {
  size = { 12, 12 },
  sprite = "items",
  clip = "axe",
  clip_speed = 2,
  groups = { "weapon" },
  hits = { "enemy", "crate", "candle" },
  hit_damage = 2,
  hit_once = true,
  passes_through = { "tiles", "block", "crate", "secret", "machine" },
})
Axe.on_hit = effects.hit
Axe.on_deflect = effects.ping

function Axe:on_update()
  if self.vy > 0 and not camera.sees(self, AXE_MARGIN) then self:destroy() end
end

---@return boolean
function Player:is_whipping()
  return self.whip ~= nil and self.whip.alive
end

---Call each tick in a state that can attack.
function Player:control_weapons()
  if not input.pressed("attack") or self:is_whipping() then return end
  if self.has_axe and input.down("up") then
    self:throw_axe()
  else
    self.whip = world.spawn("whip") --[[@as Whip]]
    self.whip:attach(self, 0, 0)
    self.whip:on_update()
  end
end

function Player:throw_axe()
  if world.count("axe") >= MOST_AXES then return end
  local facing = self.facing
  world.spawn("axe", { center_x = self.center_x, y = self.y, facing = facing, vx = facing * AXE_VX, vy = -AXE_VY })
  sound.play("throw")
end
