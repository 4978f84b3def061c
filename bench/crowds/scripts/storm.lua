-- Each lane fires a bullet a tick at a target that it reaches 40 ticks later.
local SPEED = 300 -- px/s
local FLIGHT = 40 / 60 -- s
local LANE_HEIGHT = 24 -- px

---@class Bullet : Entity
local Bullet = entity("bullet", { size = { 4, 4 }, body = "kinematic", vx = SPEED, hits = { "target" } })

function Bullet:on_hit() self:destroy() end

entity("target", { body = "static", groups = { "target" }, health = math.huge })

on("level_start", function()
  for lane = 1, world.fields.lanes or 0 do
    world.spawn("target", { x = SPEED * FLIGHT, y = lane * LANE_HEIGHT })
  end
end)

on("update", function()
  for lane = 1, world.fields.lanes or 0 do
    world.spawn("bullet", { y = lane * LANE_HEIGHT + 6 })
  end
end)
