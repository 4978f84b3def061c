-- What happens when the player meets a block or an enemy. The player says what it did, through
-- `interact`, and the other's answer says what becomes of the player.
local Player = require("player.player")
local effects = require("lib.effects")
local vector = require("lib.vector")

local CEILING_BOUNCE = 60 -- px/s, however fast the rise was
local LOW_BOUNCE, HIGH_BOUNCE = 220, 390 -- px/s, without and with the jump button held
local PING_X, PING_Y = 110, 200 -- px/s
local HARD_LANDING = 200 -- px/s that raise dust
local LINGER_TIME = 0.3 -- s inside an enemy before it counts as a new touch

function Player:bounce()
  self.vy, self.rising = -(input.down("jump") and HIGH_BOUNCE or LOW_BOUNCE), false
  sound.play("stomp")
end

---A head bumps what is above, and a ball what is ahead too. A ball goes on through what it breaks.
---Whatever else the player walks into or onto is only brushed, which is enough for a wooden crate.
---@param other Entity
---@param dx integer
---@param dy integer
function Player:on_pre_solid(other, dx, dy)
  if dy > 0 and not self.grounded then return true end -- a landing, which `on_land` sees to
  if dy > 0 or (dx ~= 0 and not self.rolling) then return self:interact(other, "brush", dx, dy) ~= "broken" end
  local bump = (self.big or self.boosted) and "strong_bump" or "weak_bump"
  local reaction = self:interact(other, bump, dx, dy)
  return not (self.rolling and reaction == "broken")
end

function Player:on_ceiling()
  if not self.in_water then self.vy = CEILING_BOUNCE end
end

---@param impact Impact
function Player:on_land(impact)
  if impact.entity and self:interact(impact.entity, "land", 0, 1) == "bounce" then
    self:bounce()
  elseif impact.vy > HARD_LANDING then
    effects.dust(self, 5)
    sound.play("land")
  end
end

---@param enemy Enemy
---@param contact Contact
function Player:on_enter(enemy, contact)
  local from_above = contact.vy < 0 and (contact.dy == 1 or self.bottom < enemy.center_y)
  local stomp = from_above and not self.grounded and not self.in_water
  self:meet(enemy, stomp and "stomp" or self.rolling and "ram" or "touch", contact)
end

---@param enemy Enemy
---@param contact Contact
function Player:on_stay(enemy, contact)
  if contact.time > LINGER_TIME then self:meet(enemy, "touch", contact) end
end

---@param enemy Enemy
---@param how "stomp"|"ram"|"touch"
---@param contact Contact
function Player:meet(enemy, how, contact)
  local reaction = self:interact(enemy, how, contact.dx, contact.dy)
  if reaction == "bounce" then
    self:bounce()
  elseif reaction == "ping" then
    effects.ping(self, enemy, contact)
    self:knock(vector.side(enemy, self) * PING_X, -PING_Y)
  elseif reaction == "hurt" then
    self:take_damage(1, enemy)
  end
end
