-- How blocks, crates, candles and rings give up what they hold.
local POWER_UPS = require("items.power_up")

local loot = {}

local COIN_FLIGHT = 0.3 -- s until a loose coin collects itself

---Tosses up a pickup or a power-up, with its bottom centre at `x, y`.
---@param kind string
---@param x number
---@param y number
function loot.drop(kind, x, y)
  local item = world.spawn(POWER_UPS[kind] and "power_up" or "pickup", { kind = kind, center_x = x, bottom = y })
  item:toss(0)
  if kind ~= "coin" then return end
  item:after(COIN_FLIGHT, function()
    local player = world.first("player")
    if player then item:collect(player) end
  end)
end

return loot
