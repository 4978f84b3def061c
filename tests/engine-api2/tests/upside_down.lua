local ROWS = { "##########", "#........#", "#..--....#", "#....12..#", "#b../#\\..#", "##########" }
local UPRIGHT = {
  b = "box", ["1"] = { tile = "one_way", left = 0, right = 8 }, ["2"] = { tile = "one_way", left = 8, right = 16 },
}
local FLIPPED = {
  b = { entity = "box", upside_down = true, align = "top" },
  ["1"] = { tile = "one_way", left = 16, right = 8 }, ["2"] = { tile = "one_way", left = 8, right = 0 },
  ["/"] = { tile = "slope", left = 0, right = 16, upside_down = true },
  ["\\"] = { tile = "slope", left = 16, right = 0, upside_down = true },
}

scene("upside down: a run with jumps and drops is the mirror of the upright one", function(t)
  local function run(rows, legend, down)
    t:level(table.concat(rows, "\n"), legend)
    local box, log = world.first("box"), {}
    box.max_fall, box.soft_ledge, box.soft_ceiling = 150, 3, 3
    for _, name in ipairs({ "on_land", "on_ceiling", "on_wall" }) do
      box[name] = function(_, impact) log[#log + 1] = name .. impact.dy * down end
    end
    for tick = 1, 900 do
      box.vx = tick % 230 < 120 and 70 or -70
      if box.grounded and tick % 37 == 0 then box.vy = -300 * down end
      if tick % 53 == 0 then box:drop_through() end
      if tick % 200 == 0 then box:resize(12, 24 - box.h) end
      t:step()
      log[#log + 1] = { box.x, down > 0 and box.y or 96 - box.bottom, box.vy * down, box.grounded, box.slope }
    end
    return log
  end
  local reversed = {}
  for index, row in ipairs(ROWS) do reversed[#ROWS + 1 - index] = row end
  t:equal(run(reversed, FLIPPED, -1), run(ROWS, UPRIGHT, 1))
end)

scene("upside down: turning over leaves the ground, and it rides under a lift", function(t)
  t:level("...\n...\n.b.\n###", { b = "box" })
  local box, lift = world.first("box"), world.spawn("lift", { x = 8, y = 0 })
  t:step()
  box.upside_down = true
  t:ok(not box.grounded)
  t:step(30)
  t:equal({ box.y, box.ground }, { 8, lift })
  lift.vx, lift.vy = 60, -60
  t:step(5)
  t:equal({ box.x, box.y, box.grounded }, { 23, 3, true })
end)

scene("upside down: hitboxes and attachments mirror", function(t)
  local holder = world.spawn("block", { hits = "foe", hitboxes = { { 0, -8, 16, 8 } } })
  local hat, kite = world.spawn("box", { size = { 4, 4 } }), world.spawn("box", { size = { 4, 4 } })
  hat:attach(holder, 0, -4)
  kite:attach(holder, 0, -4, { own_facing = true })
  holder.upside_down, holder.facing = true, -1
  t:equal({ hat.y, hat.upside_down, kite.x, kite.y, kite.upside_down, kite.facing }, { 16, true, 12, 16, false, 1 })
  local above = world.spawn("block", { y = -20, groups = "foe", health = 1 })
  local below = world.spawn("block", { y = 20, groups = "foe", health = 1 })
  t:step()
  t:equal({ above.alive, below.alive }, { true, false })
end)
