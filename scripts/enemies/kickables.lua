-- Enemies that never walk: they lie stunned until kicked, then roll and rebound off walls.
local effects = require("lib.effects")
local vector = require("lib.vector")

local CHAIN_DELAY = 0.15 -- s from being caught in a blast to going off
local HARMFUL_FRAMES = 2 -- at the start of a blast's clip
local BLAST_SHAKE, BLAST_SHAKE_TIME = 4, 0.3 -- px, s

---@class Kickable : Enemy
local Kickable = entity("kickable", {
  extends = "enemy",
  initial_state = "stunned",
  stun_time = false,
  kickable = true,
})

---Nothing damages it: a blow only sends it on its way.
---@param source Entity?
function Kickable:on_pre_damage(_, source)
  if source and self.state == "stunned" then self:kick(vector.side(source, self)) end
  return false
end

entity("coconut", { extends = "kickable", sprite = "coconut" })

---@class Bomb : Kickable
---@field fuse_time number s
---@field lit boolean true to spawn it burning
---@field fuse? Timer
local Bomb = entity("bomb", { extends = "kickable", sprite = "bomb", fuse_time = 2, lit = false })

function Bomb:on_spawn()
  if self.lit then self:ignite() end
end

function Bomb:ignite()
  self.fuse = self.fuse or self:after(self.fuse_time, "explode")
end

function Bomb:on_post_update()
  Bomb.super.on_post_update(self)
  if self.fuse then self:play_clip("roll") end -- which flashes
end

---@param direction integer
function Bomb:kick(direction)
  Bomb.super.kick(self, direction)
  self:ignite()
end

---Only its blast hurts.
function Bomb.is_dangerous()
  return false
end

---@param amount integer
---@param source Entity?
function Bomb:on_pre_damage(amount, source)
  if not (source and source:is("blast")) then return Bomb.super.on_pre_damage(self, amount, source) end
  self:after(CHAIN_DELAY, "explode")
  return false
end

---It goes off when it rolls into an enemy or a crate that it cannot break.
---@param target Entity
function Bomb:on_pre_hit(target)
  if target:is("enemy") and not target:is("kickable") then self:explode() end
  return false
end

---@param other Entity
---@param dx integer
---@param dy integer
function Bomb:on_pre_solid(other, dx, dy)
  if self.rolling and dx ~= 0 and other:is("metal_crate") then self:explode() end
  return Bomb.super.on_pre_solid(self, other, dx, dy)
end

function Bomb:explode()
  if not self.alive then return end
  world.spawn("blast", { center_x = self.center_x, center_y = self.center_y })
  self:destroy()
end

Bomb.on_crush = Bomb.explode

---It strikes in a cross, so a crate on the diagonal is spared.
---@class Blast : Entity
local Blast = entity("blast", {
  size = { 16, 16 },
  body = "static",
  sprite = "blast",
  draw_order = 40,
  hits = { "player", "enemy", "crate", "candle" },
  reach = 14, -- px
  attack_power = 2,
  hit_once = true,
})
Blast.on_hit = effects.hit

function Blast:on_spawn()
  effects.sound("blast", self)
  if camera.sees(self) then camera.shake(BLAST_SHAKE, BLAST_SHAKE_TIME) end
end

---@param frame integer
function Blast:on_clip_frame(_, frame)
  self.attacking = frame <= HARMFUL_FRAMES
end

function Blast:on_clip_end()
  self:destroy()
end
