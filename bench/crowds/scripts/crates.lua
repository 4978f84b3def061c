-- Dynamic solids at their most costly: spawned inside each other, and pushed in one long row.
local SIDE = 14 -- px
local SPREAD = 8 -- px, of the corners in a heap
local PUSH = 6 -- px/s

entity("crate", { size = { SIDE, SIDE }, solid = true })

---@class Pusher : Entity
local Pusher = entity("pusher", { extends = "crate" })

function Pusher:on_update() self.vx = PUSH end

on("level_start", function()
  local floor = world.height - world.tile_size
  for _ = 1, world.fields.heap or 0 do
    world.spawn("crate", { x = 150 + math.random() * SPREAD, bottom = floor - math.random() * SPREAD })
  end
  for index = 1, world.fields.row or 0 do
    world.spawn(index == 1 and "pusher" or "crate", { x = index * SIDE, bottom = floor })
  end
end)
