-- Crates, and the arrows that some hold. An arrow or a blast that opens one crate can so open the next.
local effects = require("lib.effects")
local loot = require("items.loot")
local palette = require("lib.palette")
local vector = require("lib.vector")

local ARROW_SPEED = 220 -- px/s
local ARROW_RANGE = 176 -- px
local BOMB_FUSE = 1.2 -- s

---@class Crate : Entity
---@field material string the start of its clips' names
---@field debris string a colour
---@field holds? "coin"|"bomb"|"up"|"down"|"left"|"right" a direction is an arrow that flies that way
local Crate = entity("crate", {
  body = "static",
  solid = true,
  sprite = "crates",
  groups = { "crate" },
  health = 1,
  material = "wood",
  debris = palette.WOOD,
})

-- Arrows and blasts have an `attack_power` of 2; nothing else has any.
entity("metal_crate", { extends = "crate", defense = 2, material = "metal", debris = palette.STEEL })

function Crate:on_spawn()
  self:play_clip(self.holds and self.material .. "_" .. self.holds or self.material)
end

---Landing on any crate bounces. That, or any other touch, breaks a wooden one.
---@param kind string
---@param sender Entity
---@return "bounce"|"broken"|nil
function Crate:on_interact(kind, sender)
  if self.defense == 0 then self:kill(sender) end
  if kind == "land" then return "bounce" end
  return not self.alive and "broken" or nil
end

---@param source Entity?
function Crate:on_death(source)
  local x, y = self.center_x, self.center_y
  if self.holds == "coin" then
    loot.drop("coin", x, self.bottom)
  elseif self.holds == "bomb" then
    world.spawn("bomb", { center_x = x, bottom = self.bottom, lit = true, fuse_time = BOMB_FUSE })
  elseif self.holds then
    world.spawn("arrow", { center_x = x, center_y = y, points = self.holds })
  end
  effects.debris(self, self.debris, vector.between(source or self, self))
  self:destroy()
end

---It pierces crates and enemies, and ends at a wall or at the end of its range.
---@class Arrow : Entity
---@field points string
local Arrow = entity("arrow", {
  size = { 6, 6 },
  body = "kinematic",
  sprite = "arrow",
  hits = { "crate", "enemy", "candle" },
  attack_power = 2,
  hit_damage = 2,
  hit_once = true,
  points = "right",
})
Arrow.on_hit = effects.hit

function Arrow:on_spawn()
  local dx, dy = vector.named(self.points)
  self.vx, self.vy = dx * ARROW_SPEED, dy * ARROW_SPEED
  self:play_clip(self.points)
  self:after(ARROW_RANGE / ARROW_SPEED, "vanish")
end

function Arrow:on_update()
  if world.tile_at(self.center_x, self.center_y).kind == "solid" then self:vanish() end
end

function Arrow:vanish()
  effects.puff(self)
  self:destroy()
end
