-- A boost ring whose launch starts a chain of falling drops: catching each brings the next, and the last a prize.
local effects = require("lib.effects")
local loot = require("items.loot")
local palette = require("lib.palette")

local FIRST_DROP_TIME = 0.9 -- s after the launch, when the player is on the way down
local DROP_HEIGHT = 48 -- px above the ring
local DROP_SPEED = 48 -- px/s
local RETRY_TIME = 1 -- s from a miss until the ring is back
local PITCH_STEP = 2 ^ (1 / 6) -- each drop sounds a whole tone above the last

---@class RainbowRing : BoostRing
---@field drops number[] where each drop falls, in px right of the ring
---@field holds string the prize: a kind of pickup or power-up
local RainbowRing = entity("rainbow_ring", {
  extends = "boost_ring",
  sprite = "rainbow_rings",
  collides_with = { "player" },
  points = "up",
  drops = { 48, -32, 64, -56, 16 },
  holds = "gem",
})

function RainbowRing:fire()
  self:set_state("raining")
  sound.play("checkpoint")
  emit("notice", "Catch every drop!")
  self:after(FIRST_DROP_TIME, "release", 1)
end

RainbowRing:add_state("raining", { collides_with = {}, color = "#ffffff40" })

---@param index integer
function RainbowRing:release(index)
  world.spawn("rain_drop", {
    ring = self, index = index, center_x = self.center_x + self.drops[index], y = self.y - DROP_HEIGHT,
  })
end

---@param index integer
function RainbowRing:caught(index)
  if index < #self.drops then return self:release(index + 1) end
  loot.drop(self.holds, self.center_x, self.bottom)
  effects.glitter(self, palette.ORCHID)
  self:destroy()
end

---@class RainDrop : Pickup
---@field ring RainbowRing
---@field index integer
local RainDrop = entity("rain_drop", { extends = "pickup", kind = "drop", body = "dynamic", max_fall = DROP_SPEED })

function RainDrop:apply()
  sound.play("coin", { pitch = PITCH_STEP ^ self.index })
  effects.glitter(self, palette.FOAM)
  self.ring:caught(self.index)
end

function RainDrop:miss()
  effects.splash(self)
  self.ring:after(RETRY_TIME, "set_state", "ready")
  self:destroy()
end

RainDrop.on_land = RainDrop.miss
RainDrop.on_outside = RainDrop.miss
