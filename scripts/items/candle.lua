local effects = require("lib.effects")
local loot = require("items.loot")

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
  local flicker = math.sin(world.time * 9 + self.x)
  draw.circle(self.center_x, self.y + 3, 15 + flicker, "#ffb04012")
  draw.circle(self.center_x, self.y + 3, 9 - flicker, "#ffd2571c")
  self:draw_sprite()
end

function Candle:on_death()
  effects.puff(self)
  loot.drop(self.holds, self.center_x, self.bottom)
  self:destroy()
end
