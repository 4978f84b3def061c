local stage = require("support.stage")

local CHAIN = {
  m = { entity = "metal_crate", holds = "bomb" },
  ["→"] = { entity = "crate", holds = "right" },
  ["⇑"] = { entity = "metal_crate", holds = "up" },
  ["⇐"] = { entity = "metal_crate", holds = "left" },
  ["⇓"] = { entity = "metal_crate", holds = "down" },
}

scene("crates: landing on a wooden one bounces, and breaks it", function(t)
  local player = stage.start(t, "...\nP.x\n###")
  stage.drop_on(t, player, world.first("crate"))
  t:step()
  t:ok(player.vy < 0)
  t:equal({ world.count("crate"), world.count("pickup") }, { 0, 0 })
end)

for way, action in pairs({ walking = "right", crawling = "down" }) do
  scene("crates: " .. way .. " into a wooden one breaks it, and a metal one holds", function(t)
    local player = stage.start(t, "......\nP.$.X.\n######")
    t:hold("right")
    stage.hold(t, action, 120)
    t:equal({ world.count("crate"), game.progress.coins, player.x }, { 1, 1, 54 })
  end)
end

scene("crates: stepping onto a wooden one from level ground breaks it", function(t)
  stage.start(t, "P....\n##x##\n#####")
  stage.hold(t, "right", 30)
  t:equal(world.count("crate"), 0)
end)

scene("crates: a walking enemy turns at a wooden one", function(t)
  stage.start(t, "x.b.\n####")
  t:wait_until(function() return world.first("blob").facing == 1 end, 120)
  t:equal(world.count("crate"), 1)
end)

scene("crates: a metal one bounces every time, and higher with jump held", function(t)
  local player = stage.start(t, "...\nP.X\n###")
  stage.drop_on(t, player, world.first("crate"))
  t:near(stage.rise(t, player), 25, 2)
  t:hold("jump")
  t:wait_until(function() return player.vy < 0 end)
  t:near(stage.rise(t, player), 81, 2)
  t:equal(world.count("crate"), 1)
end)

scene("crates: one holds a coin", function(t)
  stage.start(t, "...\nP.$\n###")
  stage.swing(t)
  t:step(30)
  t:equal(game.progress.coins, 1)
end)

scene("crates: one holds a lit bomb", function(t)
  stage.start(t, "...\nP.%\n###")
  stage.swing(t)
  t:equal(world.count("bomb"), 1)
  t:wait_until(function() return world.count("blast") == 1 end, 90)
end)

for points, way in pairs({ up = { 0, -1 }, down = { 0, 1 }, left = { -1, 0 }, right = { 1, 0 } }) do
  scene("crates: one holds an arrow that flies " .. points, function(t)
    stage.start(t, [[
      #####
      #...#
      #.a.#
      #...#
      #####
    ]], { a = { entity = "crate", holds = points } })
    world.first("crate"):kill()
    local arrow = world.first("arrow")
    t:equal({ arrow.vx, arrow.vy }, { way[1] * 220, way[2] * 220 })
    t:wait_until(function() return not arrow.alive end, 20)
  end)
end

scene("crates: metal shrugs off the whip, the axe, a ball and a coconut", function(t)
  local player = stage.start(t, "......\nP.X..n\n######")
  player:set_big(true)
  stage.swing(t)
  world.spawn("axe", { x = 34, y = 0 })
  world.first("coconut"):kick(-1)
  stage.hold(t, "roll", 40)
  t:equal(world.count("metal_crate"), 1)
end)

scene("crates: a blast breaks metal beside it, but not on the diagonal", function(t)
  stage.start(t, "XX.\nX@X\n###")
  world.first("bomb"):explode()
  t:step(10)
  t:equal({ world.count("crate"), world.first("crate").x, world.first("crate").y }, { 1, 0, 0 })
end)

scene("crates: arrows and a bomb make a chain", function(t)
  stage.start(t, [[
    .....⇓..⇐
    .........
    P.→.....⇑
    ####.m.##
    ####X.X##
    #########
  ]], CHAIN)
  stage.swing(t)
  t:wait_until(function() return world.count("crate") == 0 end, 240)
end)
