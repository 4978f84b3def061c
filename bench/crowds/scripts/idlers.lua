-- Crowds that should cost nothing, or no more heaped than apart.
local FAR = 200000 -- px from the level
local ROW = 300

entity("coin", { size = { 8, 8 }, body = "static", groups = { "coin" } })
entity("sensor", { size = { 16, 16 }, body = "static", collides_with = { "walker", "hero" } })
entity("hero", { groups = { "hero" } })

---@class Moth : Entity
local Moth = entity("moth", { size = { 8, 8 }, body = "kinematic", groups = { "moth" }, collides_with = { "hero" } })

-- Far enough each way to keep the broad phase working.
function Moth:on_update() self.vx = world.tick % 60 < 30 and 120 or -120 end

function Moth:on_outside() end

local function spread(count, spacing, type_name, y)
  for i = 0, (count or 0) - 1 do
    world.spawn(type_name, { x = i % ROW * spacing, y = y + i // ROW * spacing })
  end
end

on("level_start", function()
  local fields = world.fields
  spread(fields.coins, 24, "coin", FAR)
  spread(fields.sensors, 24, "sensor", FAR)
  spread(fields.moths, fields.moth_spacing, "moth", 0)
  if fields.huge_sensor then
    world.spawn("sensor", { size = { 4 * FAR, 4 * FAR }, x = -FAR, y = -FAR, collides_with = { "hero" } })
  end
end)
