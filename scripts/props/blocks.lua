-- Blocks answer bumps: "weak_bump" from the small player, "strong_bump" from anything heavier.
local effects = require("lib.effects")
local loot = require("items.loot")
local palette = require("lib.palette")
local util = require("lib.util")
local vector = require("lib.vector")

local NUDGE = 3 -- px that a block which holds is seen to give
local NUDGE_TIME = 0.08 -- s
local NUDGE_INTERVAL = 0.3 -- s until it can be nudged again

---@class Block : Entity
---@field breaks_to table<string, boolean> by kind of bump
---@field debris string a colour
---@field nudge? Timer
local Block = entity("block", {
  body = "static",
  solid = true,
  sprite = "blocks",
  groups = { "block" },
  breaks_to = { weak_bump = true, strong_bump = true },
  debris = palette.BRICK,
})

---@param kind string
---@param dx integer
---@param dy integer
---@return "broken"|nil
function Block:on_interact(kind, _, dx, dy)
  if kind ~= "weak_bump" and kind ~= "strong_bump" then return nil end
  for _, enemy in ipairs(world.overlapping(self.x, self.y - 1, self.w, 1, { "enemy" })) do
    self:interact(enemy, "jolt", 0, -1)
  end
  if not self.breaks_to[kind] then return self:hold(dx, dy) end
  effects.debris(self, self.debris, dx, dy)
  self:destroy()
  return "broken"
end

---Takes a bump without breaking.
---@param dx integer
---@param dy integer
function Block:hold(dx, dy)
  if util.running(self.nudge) then return end
  effects.sound("bump", self)
  self.sprite_offset = { dx * NUDGE, dy * NUDGE }
  self:after(NUDGE_TIME, function() self.sprite_offset = nil end)
  self.nudge = self:after(NUDGE_INTERVAL)
end

entity("large_block", {
  extends = "block",
  size = { 32, 32 },
  sprite = "large_block",
  breaks_to = { strong_bump = true },
  debris = palette.STEEL,
})

---Its `solid_priority` wins it the bump when a head meets it and a plain block at once.
---@class PrizeBlock : Block
---@field holds string|false a kind of pickup or power-up
local PrizeBlock = entity("prize_block", {
  extends = "block",
  clip = "prize",
  solid_priority = 1,
  breaks_to = {},
  holds = "coin",
})

---@param dx integer
---@param dy integer
function PrizeBlock:hold(dx, dy)
  PrizeBlock.super.hold(self, dx, dy)
  if not self.holds then return end
  loot.drop(self.holds, self.center_x, self.y)
  self.holds = false
  self:play_clip("spent")
end

---It passes for wall, but for a crack. Only the whip has "secret" among its `hits`.
---@class SecretBlock : Entity
local SecretBlock = entity("secret_block", {
  body = "static",
  solid = true,
  sprite = "keep/tiles",
  clip_frame = 27,
  groups = { "secret" },
  health = 1,
})

---@param source Entity?
function SecretBlock:on_death(source)
  effects.debris(self, palette.STONE, source and vector.side(source, self) or 0, 0)
  self:destroy()
end
