---@class Coin : Entity
local Coin = entity("coin", { size = { 6, 6 }, color = "yellow", body = "static", collides_with = { "player" } })

function Coin:on_enter()
  game.coins = game.coins + 1
  self:destroy()
end

on("level_start", function() game.coins = 0 end)

on("draw_hud", function()
  local text = world.count("coin") > 0 and "Coins: " .. game.coins or "You found them all!"
  draw.text(text, 20, 4, { outline = "black" })
end)
