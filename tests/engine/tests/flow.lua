local function add_levels(t)
  t:ok(t:edit("content/levels/one.txt", "#"))
  t:ok(t:edit("content/levels/two.yaml", "map: '##'\nfields: { music: calm }"))
end

scene("flow: scripts run once each, in path order, and require runs one early", function(t)
  t:ok(t:edit("scripts/lib/util.lua", 'order = (_G.rawget(_G, "order") or "") .. "u" return { n = 1 }'))
  t:ok(t:edit("scripts/a.lua", 'require("lib.util").n = 2 order = order .. "a"'))
  t:ok(t:edit("scripts/b/c.lua", 'order = order .. "c" .. require("lib/util").n'))
  t:equal({ _G.order, require("lib.util").n, require("a") }, { "uac2", 2, true })
end)

scene("flow: a level loads at the end of the tick, and level_start gets its name and arguments", function(t)
  add_levels(t)
  local log = {}
  on("level_start", function(name, args) log[#log + 1] = { name, args, world.width } end)
  t:load("one")
  world.spawn("ghost", {
    on_update = function() world.load("two", { door = "left" }) end,
    on_post_update = function() log[#log + 1] = world.level end,
  })
  t:step()
  t:equal(log, { { "one", nil, 16 }, "one", { "two", { door = "left" }, 32 } })
  t:equal({ world.level, world.fields, world.count("ghost") }, { "two", { music = "calm" }, 0 })
end)

scene("flow: a level change ends no touch and destroys nothing", function(t)
  local log = require("support").record(entity("zone", { collides_with = "it" }), "on_exit", "on_destroy")
  world.spawn("zone")
  world.spawn("box", { groups = "it" })
  t:step()
  t:level("#")
  t:step()
  t:equal(log, {})
end)

scene("flow: each level starts from fresh scripts, and only game carries over", function(t)
  t:ok(t:edit("content/data/tuning.yaml", "lives: 3"))
  t:ok(t:edit("scripts/a.lua", [[
    local count = 0
    total, game.score = 0, 0
    on("tally", function(seen)
      count, total, game.score = count + 1, total + 1, game.score + 1
      data("tuning").lives, string.mine = data("tuning").lives - 1, (string.mine or 0) + 1
      seen[1] = { count, total, game.score, data("tuning").lives, string.mine }
    end)
  ]]))
  local seen = {}
  emit("tally", seen)
  emit("tally", seen)
  t:equal(seen[1], { 2, 2, 2, 1, 2 })
  t:level("#")
  emit("tally", seen)
  t:equal(seen[1], { 1, 1, 3, 2, 1 })
end)

scene("flow: what scripts write to game while loading fills missing top-level keys only", function(t)
  game.score, game.muted, game.bag = 7, false, { keys = 2 }
  t:ok(t:edit("scripts/a.lua", [[
    game.score, game.muted, game.lives = 0, true, 3
    game.bag = {}
    game.bag.keys, game.bag.maps = 0, 0
    game.stats = {}
    game.stats.jumps = 0
    local stats = game.stats
    on("jump", function() stats.jumps = stats.jumps + 1 end)
    assert(game.score == 7 and game.lives == 3 and next(game) == "bag")
  ]]))
  emit("jump")
  t:level("#")
  emit("jump")
  t:equal(game, { score = 7, muted = false, lives = 3, bag = { keys = 2 }, stats = { jumps = 2 } })
end)

scene("flow: game holds plain data only, and cannot be replaced", function(t)
  for value, wanted in pairs({ [world.spawn("box")] = "an entity", [print] = "a function" }) do
    game.party = { leader = value }
    t:fails(function() t:level("#") end, "game.party.leader is " .. wanted)
  end
  game.party.leader = game.party
  t:fails(function() t:level("#") end, "contain itself")
  t:fails(function() _G.game = {} end, "game cannot be replaced")
  t:equal(world.count("box"), 1)
end)

scene("flow: the world, emit and math.random are out of reach while loading", function(t)
  for _, line in ipairs({ 'world.spawn("box")', "print(world.tick)", 'emit("x")', "math.random()", "world.all()" }) do
    local ok, why = t:edit("scripts/a.lua", "\n" .. line)
    t:ok(not ok and why:find("^scripts/a.lua:2: .* is out of reach while scripts load"), why)
  end
end)

scene("flow: data gives YAML as tables", function(t)
  t:ok(t:edit("content/data/foes/crab.yml", "speed: 1.5\nhp: 2\ndrops: [coin, ~, gem]\n3: yes\nboss: false"))
  t:equal(data("foes/crab"), { speed = 1.5, hp = 2, drops = { "coin", nil, "gem" }, [3] = "yes", boss = false })
  t:equal(math.type(data("foes/crab").hp), "integer")
end)

scene("flow: a level that fails to load leaves the old one running", function(t)
  add_levels(t)
  t:load("one")
  local ghost = world.spawn("ghost")
  t:ok(t:edit("content/levels/two.yaml", "map: '#?'"))
  world.load("two")
  t:fails(function() t:step() end, "content/levels/two.yaml:1")
  t:step()
  t:equal({ world.level, ghost.alive }, { "one", true })
end)
