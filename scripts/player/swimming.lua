-- Floating up, swimming in four directions, and jumping out at the surface. The jump button swims up, too.
local Player = require("player.player")
local effects = require("lib.effects")
local palette = require("lib.palette")

local STROKE = 480 -- px/s²
local WATER_DRAG = 5 -- per s, which makes the top speed across 88 px/s
local BUOYANCY = 1.15 -- times gravity: left alone, the player rises at 25 px/s, and rests with its head out
local LEAP_DEPTH = 10 -- px under the surface from which a jump works
local FLOAT_DEPTH = 3 -- px under the surface at which swimming up stops
local SPLASH_SPEED = 60 -- px/s
local BUBBLE_DEPTH = 24 -- px
local BUBBLE_INTERVAL = 0.7 -- s

local Swimming = Player:add_state("swimming", {
  buoyancy = BUOYANCY, drag_x = 0, water_drag = WATER_DRAG, soft_ledge = 4,
})

---@param entered boolean
function Player:on_water(entered)
  if math.abs(self.vy) > SPLASH_SPEED then effects.splash(self) end
  if entered or self.state == "swimming" then self:recover() end
end

---@param player Player
---@param depth number px
---@return boolean
local function air_within(player, depth)
  return world.tile_at(player.center_x, player.center_y - depth).kind == "empty"
end

function Swimming:on_begin()
  self:duck()
  self.rising = false
  self:every(BUBBLE_INTERVAL, function()
    if air_within(self, BUBBLE_DEPTH) then return end
    particles.emit(self.center_x + self.facing * 8, self.y, {
      count = 2, speed = 5, vy = -20, life = 0.8, color = palette.FOAM,
    })
  end)
end

function Swimming:on_update()
  local direction = self:steer(STROKE)
  self.ay = (input.down("jump") and -1 or input.axis("up", "down")) * STROKE
  self:play_clip(direction == 0 and self.ay == 0 and air_within(self, LEAP_DEPTH) and "float" or "swim")
  self:control_weapons()

  if input.down("jump") and not self.rising and self.vy <= 0 and air_within(self, LEAP_DEPTH) then
    self:jump()
  elseif not self.rising and air_within(self, FLOAT_DEPTH) then
    -- Without this, swimming up would bob in and out of the water.
    self.vy, self.ay = math.max(self.vy, 0), math.max(self.ay, 0)
  end
  if self.vy >= 0 then self.rising = false end
end

function Swimming:on_end()
  self.ay = 0
end
