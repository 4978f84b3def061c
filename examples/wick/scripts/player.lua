local cutscene = require("lib.cutscene")
local look = require("lib.look")
local progress = require("lib.progress")

local RUN_SPEED = 100 -- px/s
local GRIP = 1400 -- px/s²
local JUMP_SPEED = 316 -- px/s: just over three tiles high
local COYOTE_TIME = 0.1 -- s after leaving a ledge in which a jump or a flip still works
local BUFFER_TIME = 0.1 -- s before landing in which a jump is remembered
local DASH_SPEED = 300 -- px/s
local DASH_TIME = 0.2 -- s
local DASH_REST = 0.4 -- s from one dash to the next
local THROW = { x = 170, y = 130 } -- px/s
local REACH = 10 -- px
local TRAIL = { count = 5, colors = look.FIRE, area = { 6, 9 }, speed = 8, life = { 0.15, 0.4 } }

---@class Player : Entity
---@field load? Entity What it carries.
---@field sign? Entity What it is reading.
local Player = entity("player", {
  size = { 10, 14 },
  sprite = "wick",
  groups = { "player" },
  hits = { "enemy" },
  attacking = false,
  invulnerability = 1.2,
  max_fall = 320,
  soft_ceiling = 4,
  soft_ledge = 3,
  draw_order = 10,
  keep_on_reload = true,
  light = { radius = 96, color = "#ffc080", shadows = true },
})

---@param timer Timer?
---@return boolean
local function is_running(timer) return timer ~= nil and timer.active end

function Player:on_spawn() self.health = game.progress.hearts end

--- The sign of a `vy` that goes towards its head.
---@return integer
function Player:upwards() return self.upside_down and 1 or -1 end

--- Remembers the last firm ground, for thorns to send it back to.
function Player:note_footing()
  local x, y = self.center_x, self.center_y
  local function is_firm(dx)
    return world.solid_at(x + dx, y - self:upwards() * self.h) and not world.tile_at(x + dx, y).hurts
  end
  if not self.footing or is_firm(-12) and is_firm(12) then
    self.footing = { x = self.x, y = self.y, upside_down = self.upside_down }
  end
end

function Player:on_update(dt)
  local heading = input.axis("left", "right")
  self.vx = self.vx + math.max(-GRIP * dt, math.min(GRIP * dt, heading * RUN_SPEED - self.vx))
  if heading ~= 0 then self.facing = heading end
  self.clip = not self.grounded and "jump" or heading ~= 0 and "run" or "idle"

  if self.grounded then
    self.coyote_ends, self.dashes = world.time + COYOTE_TIME, 1
    self:note_footing()
  end
  local has_footing = world.time < (self.coyote_ends or 0)
  if input.pressed("jump") and not (input.down("down") and self:drop_through()) then
    self.wants_jump = self:after(BUFFER_TIME)
  end
  if has_footing and is_running(self.wants_jump) then
    self.wants_jump:cancel()
    self.vy, self.coyote_ends = self:upwards() * JUMP_SPEED, 0
    sound.play("jump")
  elseif has_footing and input.pressed("flip") and progress.has("flip") then
    self.upside_down, self.vy, self.coyote_ends = not self.upside_down, 0, 0
    look.burst(self, look.FROST, 12)
    sound.play("flip")
  end
  -- Letting go early makes a smaller jump.
  if input.released("jump") and self.vy * self:upwards() > 0 then self.vy = self.vy / 2 end

  if input.pressed("grab") then self:grab_or_throw() end
  if input.pressed("dash") and progress.has("dash") and self.dashes == 1 and not is_running(self.dash_rest) then
    self.dashes, self.dash_rest = 0, self:after(DASH_REST)
    self:set_state("dashing")
  end
end

function Player:grab_or_throw()
  local load = self.load
  if load and load.alive then
    load:throw(self.facing * THROW.x, self:upwards() * THROW.y)
    self.load = nil
  else
    self.load = world.overlapping(self.x - REACH, self.y, self.w + 2 * REACH, self.h, "load")[1]
    if not self.load then return end
    self.load:attach(self, 6, 4)
  end
  sound.play("lift")
end

function Player:on_post_update()
  self.color = self.invulnerable and world.tick % 8 < 4 and "#ffffff60" or "white"
  if self.health == 0 or not world.tile_at(self.center_x, self.center_y).hurts then return end
  self:set_state(nil)
  self:take_damage(1)
  if self.health == 0 then return end
  self.x, self.y, self.upside_down = self.footing.x, self.footing.y, self.footing.upside_down
  self.vx, self.vy = 0, 0
  self:set_state("reeling")
end

function Player:on_land(impact)
  if math.abs(impact.vy) < 150 then return end
  sound.play("land")
  self.sprite_scale = { 1.3, 0.75 }
  self:tween({ sprite_scale = { 1, 1 } }, 0.15)
end

---@param source Entity?
function Player:on_damage(_, source)
  if source then self.vx, self.vy = self.center_x < source.center_x and -180 or 180, self:upwards() * 140 end
  look.burst(self, look.FIRE, 14)
  sound.play("hurt")
  camera.shake(3, 0.2)
  input.rumble(0.6, 0.15)
  world.freeze(0.07)
end

function Player:on_death()
  self.visible, self.light, self.body = false, nil, "static"
  look.burst(self, look.FIRE, 40)
  progress.save()
  cutscene.play(function()
    wait(cutscene.fade(1, 0.9))
    world.load("cave")
  end)
end

local function shrug_off() return false end

local Dashing = Player:add_state("dashing", { gravity = 0, clip = "dash", attacking = true, hit_once = true })
Dashing.on_pre_damage = shrug_off

function Dashing:on_begin()
  self.vx, self.vy = self.facing * DASH_SPEED, 0
  self:after(DASH_TIME, "set_state", nil)
  sound.play("dash")
end

function Dashing:on_update()
  particles.emit(self.center_x, self.center_y, TRAIL)
end

function Dashing:on_pre_solid(other) return self:interact(other, "dash") ~= "torn" end

function Dashing:on_end() self.vx = self.facing * RUN_SPEED end

--- A moment to let go of the keys, or it would run straight back into the thorns.
local Reeling = Player:add_state("reeling", { clip = "idle" })

function Reeling:on_begin() self:after(0.35, "set_state", nil) end
function Reeling.on_update() end

local Watching = Player:add_state("watching", { clip = "idle" })
Watching.on_pre_damage = shrug_off

function Watching:on_update() self.vx = 0 end
