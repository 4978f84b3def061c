-- Solids that move. The engine carries, pushes and crushes; these only choose a velocity.
local effects = require("lib.effects")

local TICKS_PER_SECOND = 60
local WARNING_TIME = 0.4 -- s that a crusher glares before it falls
local LANDED_TIME = 0.4 -- s that it stays down
local SLAM_SHAKE, SLAM_SHAKE_TIME = 2, 0.15 -- px, s

---Glides between its place and a point `travel_x, travel_y` away.
---@class Lift : Entity
---@field travel_x number px
---@field travel_y number px
---@field period number s there and back
---@field age number s
local Lift = entity("lift", {
  size = { 48, 8 },
  body = "kinematic",
  solid = "one_way",
  sprite = "lift",
  groups = { "machine" },
  travel_x = 0,
  travel_y = 0,
  period = 5,
  age = 0,
})

---@param dt number
function Lift:on_update(dt)
  local function share(time) return (1 - math.cos(time / self.period * 2 * math.pi)) / 2 end
  local rate = (share(self.age + dt) - share(self.age)) / dt
  self.vx, self.vy, self.age = self.travel_x * rate, self.travel_y * rate, self.age + dt
end

---Slams down to the floor and climbs back, to a steady beat.
---@class Crusher : Entity
---@field delay number s before its first beat, to set it off from its neighbours
---@field rest_time number s
---@field fall_speed number px/s
---@field rise_speed number px/s
local Crusher = entity("crusher", {
  size = { 32, 32 },
  body = "kinematic",
  solid = true,
  sprite = "crusher",
  groups = { "machine" },
  delay = 0,
  rest_time = 0.9,
  fall_speed = 260,
  rise_speed = 60,
})

function Crusher:on_spawn()
  local floor = world.raycast(self.center_x, self.bottom + 1, self.center_x, world.height, { "tiles" })
  local drop = floor and floor.y - self.bottom or 0
  self:start_task(function()
    wait(self.delay)
    while true do
      self:beat(drop)
    end
  end)
end

---@param drop number px
function Crusher:beat(drop)
  wait(self.rest_time)
  self:play_clip("angry")
  wait(WARNING_TIME)
  self:travel(drop, self.fall_speed)
  effects.sound("slam", self)
  effects.dust(self, 10)
  if camera.sees(self) then camera.shake(SLAM_SHAKE, SLAM_SHAKE_TIME) end
  wait(LANDED_TIME)
  self:play_clip("calm")
  self:travel(-drop, self.rise_speed)
end

---Moves by `distance` px in a whole number of ticks, so that it never drifts.
---@param distance number
---@param speed number px/s
function Crusher:travel(distance, speed)
  local seconds = math.max(1, math.ceil(math.abs(distance) / speed * TICKS_PER_SECOND)) / TICKS_PER_SECOND
  self.vy = distance / seconds
  wait(seconds)
  self.vy = 0
end
