local support = require("support")

local GENTLE = {
  a = { tile = "slope", left = 0, right = 8 },
  b = { tile = "slope", left = 8, right = 16 },
  c = { tile = "slope", left = 16, right = 8 },
  d = { tile = "slope", left = 8, right = 0 },
}

local HILLS = [[
  ......................
  ......./\.............
  ..abcd/##\/\./-\......
  ######################
]]

local function declare_hiker()
  local Hiker = entity("hiker", { extends = "box", speed = 0 })
  function Hiker:on_update() self.vx = self.speed end
  return support.record(Hiker, "on_wall", "on_land", "on_ceiling")
end

scene("slopes: any body keeps its speed and its footing over hills, either way, at any speed", function(t)
  local log = declare_hiker()
  for _, fields in ipairs({ { size = { 12, 14 } }, { size = { 1, 1 } }, { size = { 24, 40 }, solid = true } }) do
    for _, step in ipairs({ 1.5, -1.5, 7.25, -7.25, 50, -50, 300 }) do
      t:level(HILLS, GENTLE)
      fields.x, fields.bottom = step > 0 and 0 or 300, 48
      local hiker = world.spawn("hiker", fields)
      t:step()
      hiker.speed, log[1] = step * 60, nil
      for tick = 1, 300 // math.abs(step) do
        t:step()
        t:equal({ hiker.x, hiker.grounded, #log }, { fields.x + tick * step, true, 0 })
      end
    end
  end
end)

scene("slopes: a box rests on its uphill corner, does not slide, and reads the rise", function(t)
  t:level(HILLS, GENTLE)
  local cases = { { 24, 46, 0.5 }, { 72, 36, -0.5 }, { 104, 28, 1 }, { 122, 16, 0 }, { 132, 20, -1 }, { 0, 48, 0 } }
  for _, case in ipairs(cases) do
    local box = world.spawn("box", { x = case[1], y = -10 })
    t:step(60)
    t:equal({ box.x, box.bottom, box.slope }, case)
    t:equal({ box.vx, box.vy, box.grounded }, { 0, 0, true })
  end
end)

scene("slopes: a wall at the top, a wall at the foot and a low ceiling stop any speed at the same place", function(t)
  declare_hiker()
  local cases = {
    { map = "...#\n../#\n####", x = 0, bottom = 32, sign = 1, stop = { 36, 16 } },
    { map = "#...\n#/#.\n####", x = 34, bottom = 16, sign = -1, stop = { 16, 20 } },
    { map = "####\n../#\n####", x = 0, bottom = 32, sign = 1, stop = { 22, 30 } },
    { map = "####\n#\\..\n####", x = 50, bottom = 32, sign = -1, stop = { 30, 30 } },
    { map = "....\n..\\.\n####", x = 0, bottom = 32, sign = 1, stop = { 20, 32 } },
  }
  for _, case in ipairs(cases) do
    for _, speed in ipairs({ 47, 333, 1e6 }) do
      t:level(case.map)
      local hiker = world.spawn("hiker", { x = case.x, bottom = case.bottom, speed = speed * case.sign })
      t:step(60)
      t:equal({ hiker.x, hiker.bottom }, case.stop)
      t:equal({ hiker.vx, hiker.grounded, hiker:probe(case.sign, 0).dx }, { 0, true, case.sign })
    end
  end
end)

scene("slopes: a jump leaves the slope, and a cliff at its top is not followed down", function(t)
  declare_hiker()
  t:level("....\n./..\n####")
  local jumper = world.spawn("hiker", { x = 14, bottom = 22 })
  local runner = world.spawn("hiker", { x = 30, bottom = 16 })
  t:step()
  jumper.speed, jumper.vy, runner.speed = -240, -75, 240
  t:step()
  t:equal({ jumper.bottom, jumper.grounded, runner.bottom, runner.grounded }, { 21, false, 16, false })
end)

scene("slopes: the underside is a ceiling, and a body placed in one is lifted onto it", function(t)
  t:level("/\n.\n.")
  local below = world.spawn("box", { y = 30, vy = -6000, gravity = 0 })
  local inside = world.spawn("box", { x = -4, bottom = 11 })
  t:step()
  t:equal({ below.y, inside.x, inside.bottom }, { 16, -4, 8 })
end)

scene("slopes: a crate takes its stack and their rider over the hills", function(t)
  declare_hiker()
  entity("crate", { size = { 16, 16 }, solid = true })
  local log = support.record(entity("rider", { extends = "box" }), "on_land", "on_crush")
  for _, step in ipairs({ 1.25, -3, 10, 60, -60 }) do
    t:level(HILLS, GENTLE)
    local x = step > 0 and 0 or 300
    local rider, crate = world.spawn("rider", { x = x + 2, bottom = 16 }), world.spawn("crate", { x = x, bottom = 32 })
    local sled = world.spawn("hiker", { size = { 16, 16 }, solid = true, x = x, bottom = 48 })
    t:step()
    sled.speed, log[1] = step * 60, nil
    for tick = 1, 300 // math.abs(step) do
      t:step()
      t:equal({ sled.x, crate.x, rider.x - 2 }, { x + tick * step, sled.x, sled.x })
      t:equal({ crate.bottom, rider.bottom, rider.grounded, #log }, { sled.y, crate.y, true, 0 })
    end
  end
end)

scene("slopes: a ram pushes a row of crates and a body over the hills", function(t)
  local log = support.record(entity("load", { size = { 16, 24 } }), "on_crush")
  t:level(HILLS, GENTLE)
  local row = {}
  for index, solid in ipairs({ true, true, false }) do
    row[index] = world.spawn("load", { x = index * 16 - 16, y = -20, solid = solid })
  end
  t:step(30)
  world.spawn("lift", { size = { 8, 200 }, x = -8, y = -100, vx = 150 })
  t:step(110)
  t:equal({ row[1].x, row[2].x, row[3].x, row[3].bottom, log }, { 275, 291, 307, 48, {} })
end)

scene("slopes: a platform attached to a walker keeps its rider over the hills", function(t)
  declare_hiker()
  for _, solid in ipairs({ true, "one_way" }) do
    t:level(HILLS, GENTLE)
    local rider, hiker = world.spawn("box", { bottom = 30 }), world.spawn("hiker", { bottom = 48 })
    local shell = world.spawn("lift", { solid = solid })
    shell:attach(hiker, -10, -4)
    t:step()
    hiker.speed = 150
    for _ = 1, 120 do
      t:step()
      t:equal({ rider.x, rider.bottom, rider.ground == shell }, { hiker.x, shell.y, true })
    end
  end
end)
