-- A light that drops what it holds when it is struck.
local effects = require("lib.effects")
local loot = require("items.loot")
local palette = require("lib.palette")

local FLICKER_RATE = 9 -- radians/s
local OUTER_GLOW, INNER_GLOW = 15, 9 -- px

---@class Candle : Entity
---@field holds string a kind of pickup or power-up
local Candle = entity("candle", {
  size = { 8, 14 },
  body = "static",
  sprite = "candle",
  draw_order = -5,
  groups = { "candle" },
  health = 1,
  holds = "coin",
})

function Candle:on_draw()
  local flicker = math.sin(world.time * FLICKER_RATE + self.x)
  local x, y = self.center_x, self.y + 3
  draw.circle(x, y, OUTER_GLOW + flicker, palette.FLAME .. "12")
  draw.circle(x, y, INNER_GLOW - flicker, palette.GOLD .. "1c")
  self:draw_sprite()
end

function Candle:on_death()
  effects.puff(self)
  loot.drop(self.holds, self.center_x, self.bottom)
  self:destroy()
end
