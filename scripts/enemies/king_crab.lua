-- The boss. Only a blast gets through his armour: kick his bombs back, then strike while he is down.
local effects = require("lib.effects")
local palette = require("lib.palette")
local vector = require("lib.vector")

local REST_TIME = 1 -- s before a volley of bombs
local WIND_UP_TIME, FOLLOW_THROUGH_TIME = 0.5, 0.3 -- s before and after each throw
local THROW_HEIGHT = 8 -- px above his head
local BOMB_FLIGHT = 0.9 -- s
local BOMB_RISE = BOMB_FLIGHT / 2.4 -- s; under half the flight, since it lands lower than it starts
local BOMB_FUSE = 3.2 -- s
local BOMB_TARGETS = { 0, 60, -35 } -- px beyond the middle of the arena

local WARNING_TIME = 0.8 -- s before a charge
local STRIDE_TIME = 0.05 -- s between puffs of dust
local LEAP_SPEED = 400 -- px/s
local SLAM_SHAKE, SLAM_SHAKE_TIME = 5, 0.4 -- px, s
local NUT_SPACING = 50 -- px
local NUT_INTERVAL = 0.3 -- s

local TOPPLE_HOP = 160 -- px/s
local REEL_TIME = 1 -- s
local LAST_BLASTS, BLAST_INTERVAL = 8, 0.2 -- how many, and s between them
local MUSIC_FADE = 1 -- s
local LAMP_SPEED = 20 -- px/s towards the player

-- One round for each point of health, from the last to the first. Speeds are px/s.
local ROUNDS = {
  { bombs = 3, charge_speed = 135, nuts = 5, leaps = true },
  { bombs = 2, charge_speed = 120, nuts = 4 },
  { bombs = 2, charge_speed = 105, nuts = 3 },
  { bombs = 1, charge_speed = 85, nuts = 0 },
}

---@class KingCrab : Enemy
---@field max_health integer
---@field against_wall boolean
local KingCrab = entity("king_crab", {
  extends = "enemy",
  size = { 38, 26 },
  sprite = "king_crab",
  initial_state = "fighting",
  top_armour = "spikes",
  health = #ROUNDS,
  max_health = #ROUNDS,
  defense = 2,
  stun_time = 3.5, -- s
  against_wall = false,
})

local Fighting = KingCrab:add_state("fighting")

---The task ends with the state, so a blast cuts short whatever he is doing.
function Fighting:on_begin()
  self:start_task(function()
    if self.health < self.max_health then self:charge() end
    while true do
      self:throw_bombs()
      self:charge()
    end
  end)
end

function Fighting:on_wall()
  self.against_wall = true
end

---@param source Entity?
function Fighting:on_pre_damage(_, source)
  if source and source:is("blast") then self:set_state("toppled") end
  return false
end

---The camera closes in on each blow that tells.
function KingCrab:on_post_update()
  KingCrab.super.on_post_update(self)
  local player = world.first("player")
  if player then player.close_up = (self.state == "reeling" or self.state == "beaten") and self or nil end
end

function KingCrab:face_arena()
  self.facing = self.center_x > world.width / 2 and -1 or 1
end

function KingCrab:throw_bombs()
  self:face_arena()
  self:play_clip("walk")
  wait(REST_TIME)
  for index = 1, ROUNDS[self.health].bombs do
    self:play_clip("threaten")
    wait(WIND_UP_TIME)
    local target = world.width / 2 + self.facing * BOMB_TARGETS[index]
    local bomb = world.spawn("bomb", {
      center_x = self.center_x, bottom = self.y - THROW_HEIGHT, lit = true, fuse_time = BOMB_FUSE,
    })
    bomb.vx, bomb.vy = (target - self.center_x) / BOMB_FLIGHT, -bomb.gravity * BOMB_RISE
    sound.play("throw")
    self:play_clip("walk")
    wait(FOLLOW_THROUGH_TIME)
  end
  wait(BOMB_FUSE)
end

---Runs to the far wall, and shakes nuts down from above.
function KingCrab:charge()
  local round = ROUNDS[self.health]
  self:face_arena()
  self:play_clip("threaten")
  wait(WARNING_TIME)
  self:play_clip("walk")
  self.against_wall = false
  if round.leaps then self.vy = -LEAP_SPEED end
  while not self.against_wall do
    self.vx = self.facing * round.charge_speed
    if self.grounded then effects.dust(self, 2) end
    wait(STRIDE_TIME)
  end
  self.vx = 0
  sound.play("slam")
  camera.shake(SLAM_SHAKE, SLAM_SHAKE_TIME)
  for index = 1, round.nuts do
    world.spawn("falling_nut", { center_x = self.center_x - self.facing * index * NUT_SPACING, bottom = 0 })
    wait(NUT_INTERVAL)
  end
end

local Toppled = KingCrab:add_state("toppled", { top_armour = "soft", defense = 0 })

function Toppled:on_begin()
  self.vx, self.vy = 0, -TOPPLE_HOP
  self:play_clip("stunned")
  self:after(self.stun_time, "set_state", "fighting")
end

---Blows from the player count, one point each, and blasts no longer do.
---@param source Entity?
function Toppled.on_pre_damage(_, _, source)
  return source ~= nil and (source:is("player") or source:is("whip"))
end

function Toppled:on_damage()
  self:flash()
  effects.wince()
  if self.health > 0 then self:set_state("reeling") end
end

---A moment in which the player can get clear.
local Reeling = KingCrab:add_state("reeling", { groups = {} })

function Reeling:on_begin()
  self:after(REEL_TIME, "set_state", "fighting")
end

---@return boolean
function KingCrab:is_dangerous()
  return self.state == "fighting"
end

function KingCrab:on_death()
  self:set_state("beaten")
end

local Beaten = KingCrab:add_state("beaten", { groups = {} })

function Beaten:on_begin()
  sound.music(nil, { fade = MUSIC_FADE })
  for _, bomb in ipairs(world.all("bomb")) do
    bomb:kill()
  end
  self:start_task(function()
    for _ = 1, LAST_BLASTS do
      world.spawn("blast", {
        center_x = self.x + math.random(self.w), center_y = self.y + math.random(self.h), hits = {},
      })
      wait(BLAST_INTERVAL)
    end
    local lamp = world.spawn("pickup", { kind = "lamp", center_x = self.center_x, y = self.y })
    lamp:toss(vector.side(self, world.first("player") or self) * LAMP_SPEED)
    KingCrab.super.on_death(self)
  end)
end

---@class FallingNut : Entity
local FallingNut = entity("falling_nut", {
  size = { 10, 10 },
  sprite = "coconut",
  clip = "roll",
  gravity = 200, -- px/s²
  hits = { "player" },
})

function FallingNut:on_land()
  effects.debris(self, palette.HUSK, 0, -1)
  self:destroy()
end
