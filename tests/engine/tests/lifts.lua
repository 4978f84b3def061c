local support = require("support")

local RIDES = { { 90, 0 }, { -45, -300 }, { 30, 600 }, { 3000, -3000 }, { -3000, 3000 }, { 0, -7 } }

--- Declares `crate` and `rider`, and returns the log of their landings and crushes.
local function declare_cargo()
  local log = support.record(entity("rider", { extends = "box" }), "on_land", "on_crush")
  entity("crate", { extends = "rider", size = { 16, 16 }, solid = true })
  return log
end

--- Takes `lift` on every ride, and checks that the cargo keeps its place on it.
local function ride(t, lift, log)
  t:step(2)
  local cargo, places, heard = world.all("rider"), {}, #log
  for index, body in ipairs(cargo) do
    places[index] = { body.x - lift.x, body.y - lift.y, true }
  end
  for _, velocity in ipairs(RIDES) do
    lift.vx, lift.vy = velocity[1], velocity[2]
    for _ = 1, 5 do
      t:step()
      for index, body in ipairs(cargo) do
        t:equal({ body.x - lift.x, body.y - lift.y, body.grounded }, places[index], "body " .. index)
      end
    end
  end
  t:equal(#log, heard)
end

for name, solid in pairs({ solid = true, ["one-way"] = "one_way" }) do
  scene("lifts: a pyramid of crates and its riders keep their places on a " .. name .. " lift", function(t)
    local log = declare_cargo()
    world.spawn("rider", { x = 26, bottom = -64 })
    for row = 4, 1, -1 do
      for column = 0, 4 - row do
        world.spawn("crate", { x = column * 16 + (row - 1) * 8, y = -16 * row })
      end
    end
    world.spawn("rider", { x = -12, bottom = 0 })
    world.spawn("rider", { x = 64, bottom = 0 })
    ride(t, world.spawn("lift", { size = { 100, 8 }, x = -16, solid = solid }), log)
  end)
end

scene("lifts: a cage packed wall to wall crushes nobody", function(t)
  local log = declare_cargo()
  local floor = world.spawn("lift", { size = { 56, 4 } })
  for _, part in ipairs({ { -4, -16, 4, 16 }, { 56, -16, 4, 16 }, { 0, -20, 56, 4 } }) do
    world.spawn("lift", { size = { part[3], part[4] } }):attach(floor, part[1], part[2])
  end
  for _, place in ipairs({ { "rider", 0 }, { "crate", 12 }, { "crate", 28 }, { "rider", 44 } }) do
    world.spawn(place[1], { x = place[2], bottom = 0 })
  end
  ride(t, floor, log)
end)

scene("lifts: a rising lift raises a body and the crate on its head", function(t)
  local log = declare_cargo()
  local lift, porter = world.spawn("lift"), world.spawn("rider", { bottom = 0 })
  local crate = world.spawn("crate", { bottom = -14 })
  t:step()
  lift.vy = -120
  t:step(10)
  t:equal({ porter.bottom, crate.bottom, log }, { -20, -34, { "on_land", "on_land" } })
end)

scene("lifts: a crate that lands on a moving lift stays flush with it", function(t)
  declare_cargo()
  for index, vy in ipairs({ -600, 120 }) do
    local lift = world.spawn("lift", { x = index * 100, y = 21, vy = vy })
    local crate = world.spawn("crate", { x = index * 100, vy = 300 })
    t:wait_until(function() return crate.grounded end)
    t:equal(crate.bottom, lift.y)
  end
end)

scene("lifts: a rider's own speed adds to the lift's, and one that jumps is not carried", function(t)
  local lift = world.spawn("lift", { size = { 64, 8 }, y = 14 })
  local walker, jumper = world.spawn("box"), world.spawn("box", { x = 30 })
  t:step()
  lift.vx, lift.vy, walker.vx, jumper.vy = 120, 180, 60, -135
  t:step()
  t:equal({ walker.x, walker.y, walker.vx, jumper.x, jumper.y }, { 3, 3, 60, 30, -2 })
end)

scene("lifts: a wall scrapes a rider off, and a floor takes one over", function(t)
  local log = declare_cargo()
  world.spawn("block", { x = 20, y = -16 })
  local floor = world.spawn("block", { x = 110, y = 5 })
  local ferry, elevator = world.spawn("lift"), world.spawn("lift", { x = 100 })
  local scraped, left = world.spawn("rider", { bottom = 0 }), world.spawn("crate", { x = 104, bottom = 0 })
  t:step()
  ferry.vx, elevator.vy = 60, 180
  t:step(15)
  t:equal({ scraped.x, left.bottom, left.ground == floor, #log }, { 8, 5, true, 2 })
end)

scene("lifts: a teleported lift takes nobody along", function(t)
  local lift, box = world.spawn("lift", { y = 14, vx = 60 }), world.spawn("box")
  t:step()
  lift.x = 200
  t:step()
  t:equal({ box.x, box.grounded }, { 1, false })
end)

scene("lifts: a push passes along a row of crates, in every direction", function(t)
  declare_cargo()
  for index, way in ipairs({ { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }) do
    local origin, dx, dy, row = index * 1000, way[1], way[2], {}
    for place = 3, 1, -1 do
      row[place] = world.spawn("crate", { x = origin + dx * place * 20, y = origin + dy * place * 20, gravity = 0 })
    end
    world.spawn("lift", { size = { 16, 16 }, x = origin, y = origin, vx = dx * 6000, vy = dy * 6000 })
    t:step()
    for place, crate in ipairs(row) do
      t:equal({ crate.x, crate.y }, { origin + dx * (100 + place * 16), origin + dy * (100 + place * 16) })
    end
  end
end)

scene("lifts: a solid player pushes crates, and stops when they cannot give way", function(t)
  local log = declare_cargo()
  local walls = support.record(support.walker("player", 120, { solid = true }), "on_wall")
  t:level("p.c.c.r..#\n##########", { p = "player", c = "crate", r = "rider" })
  t:step(42)
  t:equal({ world.first("player").x, #walls }, { 86, 0 })
  t:step(10)
  t:equal({ world.first("player").x, world.first("player").vx, world.all("rider")[3].x }, { 88, 0, 132 })
  t:equal({ #walls, log }, { 9, { "on_land", "on_land", "on_land" } })
end)

scene("lifts: a body that is not solid pushes nothing", function(t)
  declare_cargo()
  support.walker("player", 120)
  t:level("p.c..\n#####", { p = "player", c = "crate" })
  t:step(30)
  t:equal({ world.first("player").x, world.first("crate").x }, { 20, 32 })
end)

scene("lifts: a solid player jumps and runs with a crate on its head", function(t)
  declare_cargo()
  t:level("......\n......\n######")
  local player, crate = world.spawn("crate", { bottom = 32 }), world.spawn("crate", { bottom = 16 })
  local alone = world.spawn("box", { x = 40, bottom = 32 })
  t:step()
  player.vx, player.vy, alone.vy = 30, -240, -240
  for _ = 1, 40 do
    t:step()
    t:equal({ player.bottom, crate.x, crate.bottom }, { alone.bottom, player.x, player.y })
  end
end)

scene("lifts: a floating crate bears another", function(t)
  declare_cargo()
  t:level(".\n.\n~\n~\n~\n~\n~\n#")
  local raft = world.spawn("crate", { y = 24, buoyancy = 2, water_drag = 6 })
  local crate = world.spawn("crate", { y = 0 })
  t:step(400)
  t:near(raft.y, 24, 0.1)
  t:equal({ crate.bottom, crate.ground == raft }, { raft.y, true })
end)

scene("lifts: a crusher goes on, and its victim stays and hears of it until it leaves", function(t)
  local Victim, ticks = entity("victim", { extends = "box" }), {}
  t:level("...\n###")
  local victim = world.spawn("victim", { x = 10, y = 2 })
  local press = world.spawn("lift", { y = -8, vy = 120 })
  function Victim:on_crush(other) ticks[#ticks + 1] = other == press and world.tick end
  t:step(4)
  press.vy, victim.vx = -120, 600
  t:step(6)
  t:equal({ victim.x, victim.y, ticks }, { 10, 2, { 2, 3, 4, 5, 6 } })
end)

scene("lifts: a crusher that passes right through in one tick still crushes", function(t)
  local log = declare_cargo()
  world.spawn("block", { x = 60 })
  local victim = world.spawn("rider", { x = 40, gravity = 0 })
  world.spawn("lift", { vx = 12000 })
  t:step(3)
  t:equal({ victim.x, log }, { 48, { "on_crush" } })
end)

scene("lifts: a one-way never crushes, and pushes nothing sideways or down", function(t)
  local log = declare_cargo()
  world.spawn("block", { y = -36 })
  local squeezed = world.spawn("rider", { bottom = 0 })
  world.spawn("lift", { solid = "one_way", vy = -120 })
  local bystander = world.spawn("rider", { x = 140, y = 10, gravity = 0 })
  world.spawn("lift", { x = 100, solid = "one_way", vx = 240, vy = 120 })
  t:step(10)
  t:equal({ bystander.x, bystander.y, squeezed.x, squeezed.grounded, log }, { 140, 10, 0, false, { "on_land" } })
end)

scene("lifts: a fast one-way catches what is above it", function(t)
  local box, lift = world.spawn("box"), world.spawn("lift", { y = 50, solid = "one_way", vy = -6000 })
  t:step()
  t:equal({ box.bottom, box.ground == lift }, { -50, true })
end)

scene("lifts: drop_through works on a one-way going any way", function(t)
  for index, vy in ipairs({ -200, 0, 200 }) do
    for _, solid in ipairs({ false, true }) do
      t:level(".")
      local lift = world.spawn("lift", { x = index, y = -200, solid = "one_way" })
      local box = world.spawn("box", { x = 10, bottom = -200, solid = solid })
      t:step()
      lift.vy = vy
      t:step(2)
      t:ok(box:drop_through())
      t:step(35)
      t:ok(box.y > lift.y and not box.grounded)
    end
  end
end)

scene("lifts: a solid attached to a walker pushes, whichever is older, and never its parent", function(t)
  support.walker("knight", 120, { gravity = 0 })
  local older = world.spawn("box", { x = 30, gravity = 0 })
  local knight = world.spawn("knight")
  local newer = world.spawn("box", { x = 30, gravity = 0 })
  world.spawn("block"):attach(knight, 6, 0)
  t:step(20)
  t:equal({ knight.x, knight.y, older.x, newer.x }, { 40, 0, 62, 62 })
end)
