-- How the camera follows the player.
local util = require("lib.util")

local view = {}

local LEAD = 52 -- px that it looks ahead; the dead zone and the lag take back about 20 of them in a run
local LEAD_SPEED = 130 -- px/s at which it swings round
local TRAVEL_SPEED = 40 -- px/s. Any slower, as in a turn on the spot, and the view stays as it is.
local LAG = 0.12 -- s
-- It settles on the ground's level, and leaves room for a whole jump before it follows one.
local GROUND = { deadzone = { 12, 0 }, rise = 20 }
local AIR = { deadzone = { 12, 76 }, rise = 0 }
local CLOSE_UP = { lag = 0.1, zoom = { 1, 2 } }

---@param player Player
---@param frame { deadzone: number[], rise: number }
local function aim(player, frame)
  camera.follow(player, { deadzone = frame.deadzone, offset = { player.lead, -frame.rise }, lag = LAG, zoom = 1 })
end

---A level opens on the view from the ground, although the player has yet to land.
---@param player Player
function view.start(player)
  aim(player, GROUND)
end

---Call each tick.
---@param player Player
---@param dt number
function view.follow(player, dt)
  if player.close_up and player.close_up.alive then return camera.follow({ player, player.close_up }, CLOSE_UP) end

  if player.vx * player.facing > TRAVEL_SPEED then
    player.lead = util.clamp(player.lead + player.facing * LEAD_SPEED * dt, -LEAD, LEAD)
  end
  aim(player, player.grounded and GROUND or AIR)
end

return view
