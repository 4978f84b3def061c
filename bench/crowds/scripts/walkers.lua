-- Rooms of 24 x 6 tiles with eight walkers each. Every walker updates, falls, turns at walls and counts meetings.
local ROOM_WIDTH, ROOM_HEIGHT = 384, 96 -- px
local PER_ROOM = 8

game.meetings = 0

---@class Walker : Entity
---@field speed number px/s
local Walker = entity("walker", { size = { 12, 14 }, groups = { "walker" }, collides_with = { "walker" } })

function Walker:on_update() self.vx = self.facing * self.speed end

function Walker:on_wall(impact) self.facing = -impact.dx end

function Walker:on_enter() game.meetings = game.meetings + 1 end

on("level_start", function()
  local columns = world.width // ROOM_WIDTH
  for i = 0, (world.fields.walkers or 0) - 1 do
    local k, room = i % PER_ROOM, i // PER_ROOM
    local x, y = room % columns * ROOM_WIDTH + 32 + 40 * k, room // columns * ROOM_HEIGHT + 66
    world.spawn("walker", { x = x, y = y, facing = k % 2 == 0 and 1 or -1, speed = 40 + 5 * k })
  end
end)
