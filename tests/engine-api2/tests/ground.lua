scene("a body placed on the ground gets on_land once, in the first tick", function(t)
  local ticks = {}
  local Hero = entity("hero", { extends = "box" })
  function Hero:on_land() ticks[#ticks + 1] = world.tick end
  t:level("h\n#", { h = "hero" })
  t:step(3)
  t:equal(ticks, { 1 })
end)

--- Declares a hero that notes, in each update, whether it is grounded; and each landing.
local function watched_hero()
  local log = {}
  local Hero = entity("hero", { extends = "box" })
  function Hero:on_update() log[#log + 1] = self.grounded and "stand" or "fall" end
  function Hero:on_land() log[#log + 1] = "land" end
  return log
end

for name, glyph in pairs({ tile = "#", ["one-way"] = "-", block = "b", crate = "c", ["one-way entity"] = "o" }) do
  scene("a body placed on a " .. name .. " is grounded in its first update", function(t)
    local log = watched_hero()
    local legend = { h = "hero", b = "block", c = "crate", o = { entity = "block", solid = "one_way" } }
    t:level("h\n" .. glyph .. "\n#", legend)
    t:step(2)
    t:equal(log, { "stand", "land", "stand" })
  end)
end

scene("a body spawned on a slope is grounded, whether its corner or its middle is on it", function(t)
  local log = watched_hero()
  t:level("..\n/\\\n##")
  local by_corner, by_middle = world.spawn("hero", { x = 0, bottom = 20 }), world.spawn("hero", { x = 18, bottom = 24 })
  t:step()
  t:equal(log, { "stand", "stand", "land", "land" })
  t:equal({ by_corner.bottom, by_corner.slope, by_middle.bottom, by_middle.slope }, { 20, 1, 18, -1 })
end)

scene("a body spawned in play is grounded for the update signal, though its ground is spawned after it", function(t)
  local hero, lift, seen
  on("update", function()
    if world.tick == 3 then
      hero = world.spawn("box", { x = 0, bottom = 50 })
      lift = world.spawn("lift", { x = 0, y = 50, vx = 60, vy = 120 })
    elseif world.tick == 4 then
      seen = hero.ground
    end
  end)
  t:step(4)
  t:ok(seen == lift)
  t:equal({ hero.x, hero.bottom }, { 1, 52 })
end)

scene("a body that would not land at once is not grounded", function(t)
  local log = watched_hero()
  t:level("....\n#..#\n####")
  for _, fields in ipairs({ { bottom = 15.9 }, { vy = -100 }, { gravity = 0 }, { ay = -1000 }, { body = "kinematic" },
    { passes_through = "tiles" } }) do
    fields.bottom = fields.bottom or 16
    world.spawn("hero", fields)
  end
  t:step()
  t:equal(log, { "fall", "fall", "fall", "fall", "fall", "fall", "land" })
end)

scene("a body can jump in its first update, and lands when it comes down", function(t)
  local landed
  local Hero = entity("hero", { extends = "box" })
  function Hero:on_update() if self.grounded and world.tick == 1 then self.vy = -150 end end
  function Hero:on_land() landed = world.tick end
  t:level(".\nh\n#", { h = "hero" })
  t:step(30)
  t:equal(landed, 20)
end)
