local function save(t, path, text) t:equal({ t:edit(path, text) }, { true }) end

local function refused(t, path, text, wanted)
  local before = t:hash()
  local ok, why = t:edit(path, text)
  t:ok(ok == false and why:find(wanted, 1, true), why)
  t:equal(t:hash(), before)
end

local function cart(t, fields, code)
  save(t, "scripts/cart.lua", ('local Cart = entity("cart", { extends = "ghost", %s })\n%s'):format(fields, code or ""))
end

scene("reload: handlers are added, changed and removed", function(t)
  cart(t, "n = 0")
  local one = world.spawn("cart")
  for _, case in ipairs({ { "on_update", 1, 1 }, { "on_update", 10, 11 }, { "on_post_update", 100, 111 } }) do
    cart(t, "n = 0", ("function Cart:%s() self.n = self.n + %d end"):format(case[1], case[2]))
    t:step()
    t:equal(one.n, case[3])
  end
end)

scene("reload: defaults follow unless the entity has its own, engine fields included", function(t)
  cart(t, 'speed = 1, gravity = 1, groups = "a", size = { 8, 8 }, old = 1, max_vx = 5')
  local plain, tuned = world.spawn("cart"), world.spawn("cart", { speed = 1, size = { 8, 8 } })
  tuned.gravity, tuned.groups = 1, "a"
  cart(t, 'speed = 2, gravity = 2, groups = "b", size = { 4, 4 }, solid = true')
  t:equal({ plain.speed, plain.gravity, plain.groups, plain.w, plain.bottom }, { 2, 2, mask("b"), 4, 8 })
  t:equal({ plain.old, plain.max_vx, world.solid_at(4, 6) }, { nil, nil, true })
  t:equal({ tuned.speed, tuned.gravity, tuned.groups, tuned.w }, { 1, 1, mask("a"), 8 })
end)

scene("reload: position, motion and health stay as play has left them", function(t)
  cart(t, 'x = 5, vy = 0, health = 3, body = "dynamic"')
  local one = world.spawn("cart")
  t:step(2)
  local y, vy = one.y, one.vy
  cart(t, 'x = 50, vy = -99, health = 9, body = "dynamic"')
  t:equal({ one.x, one.y, one.vy, one.health, world.spawn("cart").health }, { 5, y, vy, 3, 9 })
end)

scene("reload: a table default follows until the entity changes its copy", function(t)
  cart(t, "load = { 1 }")
  local unread, read, changed = world.spawn("cart"), world.spawn("cart"), world.spawn("cart")
  changed.load[2] = read.load[1]
  cart(t, "load = { 5 }")
  t:equal({ unread.load, read.load, changed.load }, { { 5 }, { 5 }, { 1, 1 } })
end)

scene("reload: an entity stays in its state, which gets the new code without beginning again", function(t)
  local function version(n)
    cart(t, 'initial_state = "idle", begun = 0', ([[
      local Idle = Cart:add_state("idle", { speed = %d })
      function Idle:on_begin() self.begun, self.timer = self.begun + 1, self:after(9) end
      function Idle:on_update() self.seen = %d end
      Cart:add_state("state_%d")
    ]]):format(n, n, n))
  end
  version(1)
  local one = world.spawn("cart")
  version(2)
  t:step()
  t:equal({ one.state, one.speed, one.seen, one.begun, one.timer.active }, { "idle", 2, 2, 1, true })
  t:fails(function() one:set_state("state_1") end, "unknown state")
  one:set_state("state_2")
  t:equal(one.timer.active, false)
end)

scene("reload: an entity in a removed state falls back on its type", function(t)
  cart(t, "speed = 1", 'Cart:add_state("fast", { speed = 2 }) Cart:add_state("idle")')
  local one = world.spawn("cart", { initial_state = "fast" })
  cart(t, "speed = 1", 'Cart:add_state("idle")')
  t:equal({ one.speed, one.state }, { 1, "fast" })
  one:set_state("idle")
  t:equal(one.state, "idle")
end)

scene("reload: a named timer calls the new code, and closures and tasks finish on the old", function(t)
  local function version(name)
    cart(t, "", ([[
      function Cart:ring() self.named = %q end
      function Cart:on_spawn()
        self:after(0.1, "ring")
        self:after(0.1, function() self.closure = %q end)
        self:start_task(function() wait(0.1) self.task = %q end)
      end
    ]]):format(name, name, name))
  end
  version("old")
  local one = world.spawn("cart")
  t:step(3)
  version("new")
  t:equal(t:wait_until(function() return one.named end), 3)
  t:equal({ one.named, one.closure, one.task }, { "new", "old", "old" })
end)

scene("reload: on_reload runs once for each living entity, oldest first, on the new defaults", function(t)
  local code = "function Cart:on_reload() table.insert(game.log, self.id * self.speed) end"
  cart(t, "speed = 1", code)
  game.log = {}
  for _ = 1, 3 do world.spawn("cart") end
  world.all("cart")[2]:destroy()
  cart(t, "speed = 10", code)
  save(t, "content/data/any.yaml", "a: 1")
  save(t, "content/game.yaml", "gravity: 1")
  t:equal(game.log, { 10, 30, 10, 30 })
end)

scene("reload: modules run again, and a deleted file's listeners go", function(t)
  save(t, "scripts/lib/tuning.lua", "return { speed = 1 }")
  save(t, "scripts/ears.lua", 'on("ping", function() game.heard = true end)')
  cart(t, 'speed = require("lib.tuning").speed')
  local one = world.spawn("cart")
  save(t, "scripts/lib/tuning.lua", "return { speed = 2 }")
  save(t, "scripts/ears.lua", nil)
  emit("ping")
  t:equal({ one.speed, game.heard }, { 2 })
  refused(t, "scripts/lib/tuning.lua", nil, 'scripts/cart.lua:1: require: unknown module "lib.tuning"')
end)

scene("reload: entities of a deleted type keep the old one, states included, until it returns", function(t)
  cart(t, "speed = 1", [[
    function Cart:on_update() self.x = self.x + self.speed end
    Cart:add_state("fast", { speed = 5 })
  ]])
  local one = world.spawn("cart")
  save(t, "scripts/cart.lua", nil)
  t:step()
  one:set_state("fast")
  t:step()
  t:equal({ one.x, one:is("ghost"), world.count("cart") }, { 6, true, 1 })
  t:fails(function() world.spawn("cart") end, 'unknown type "cart"')
  cart(t, "speed = 2", 'Cart:add_state("fast", { speed = 7 })')
  t:equal(one.speed, 7)
end)

scene("reload: a new parent takes effect in is and in queries", function(t)
  cart(t, "")
  local one = world.spawn("cart")
  save(t, "scripts/cart.lua", 'entity("cart", { extends = "block" })')
  t:equal({ one:is("block"), one:is("ghost"), world.all("block"), world.all("ghost") }, { true, false, { one }, {} })
end)

scene("reload: a group keeps its bit", function(t)
  cart(t, 'groups = "zebra"')
  local bit = mask("zebra")
  cart(t, 'groups = { "aardvark", "zebra" }')
  t:level("#")
  t:equal(mask("zebra"), bit)
end)

scene("reload: a save that changes nothing leaves play as it would have gone", function(t)
  local function play(reload)
    cart(t, "seen = {}", "function Cart:on_update() self.vx, self.seen[1] = math.random(60), self.x end")
    t:level("c", { c = "cart" })
    math.randomseed(1)
    t:step(5)
    if reload then save(t, "scripts/other.lua", "") end
    t:step(5)
    return { world.first("cart").x, world.first("cart").seen }
  end
  t:equal(play(true), play(false))
end)

scene("reload: any error leaves the game as it was", function(t)
  cart(t, "speed = 1", 'game.bag = { 1 } on("ping", function() game.pings = (game.pings or 0) + 1 end)')
  local one = world.spawn("cart")
  local head = 'entity("cart", { speed = 2, groups = "new" }) game.leak, game.bag[1] = 1, 9 on("ping", error)\n'
  for line, wanted in pairs({
    ["x ="] = "unexpected symbol", ["error('no')"] = "no", ['entity("b", { extends = "c" })'] = "extends of b",
    ['entity("b", { gravity = "up" })'] = "gravity of b", ['entity("b", { initial_state = "z" })'] = "b: unknown state",
    ['entity("b", { touch_type = "z" })'] = "touch_type of b", ['data("z")'] = "unknown data file",
  }) do
    refused(t, "scripts/cart.lua", head .. line, "scripts/cart.lua:2: " .. wanted)
  end
  emit("ping")
  t:equal({ one.speed, game }, { 1, { bag = { 1 }, pings = 1 } })
end)

scene("reload: a broken save never blocks a good one, and joins the save that it was waiting for", function(t)
  refused(t, "scripts/a.lua", 'entity("leaf", { extends = "stem" })', "stem")
  cart(t, "speed = 3")
  t:equal(world.spawn("cart").speed, 3)
  t:level("#")
  save(t, "scripts/b.lua", 'entity("stem", { speed = 4 })')
  t:equal(world.spawn("leaf").speed, 4)
end)

scene("reload: a broken data file is refused even if only handlers read it", function(t)
  save(t, "content/data/tuning.yaml", "speed: 1")
  refused(t, "content/data/tuning.yaml", "speed: [2", "content/data/tuning.yaml:")
  t:equal(data("tuning").speed, 1)
end)

scene("reload: a failing handler lets its tick finish, and a good save mends it", function(t)
  cart(t, "", "function Cart:on_update() self.x = nothing end")
  local broken, sound = world.spawn("cart"), world.spawn("ghost", { vx = 60 })
  t:fails(function() t:step(5) end, 'scripts/cart.lua:2: undefined global "nothing"')
  t:equal({ world.tick, sound.x }, { 1, 1 })
  cart(t, "", "function Cart:on_update() self.x = 7 end")
  t:step()
  t:equal(broken.x, 7)
end)

local function level(t, map, legend)
  local text = "map: |\n  %s\nlegend: { P: hero, c: %s }"
  save(t, "content/levels/cove.yaml", text:format(map:gsub("\n", "\n  "), legend or "ghost"))
end

local function start(t, map)
  entity("hero", { extends = "box", keep_on_reload = true })
  level(t, map)
  t:load("cove")
  return world.first("hero"), world.all("ghost")
end

scene("reload: a level's new placements spawn, removed ones go, and changed ones respawn", function(t)
  local _, coins = start(t, "cc.")
  local spawned = world.spawn("block", { y = -50 })
  coins[1].note = "played"
  level(t, "c.c")
  t:equal({ coins[1].alive, coins[2].alive, spawned.alive, world.all("ghost")[2].center_x }, { true, false, true, 40 })
  level(t, "c.c", "{ entity: ghost, worth: 5 }")
  local first = world.first("ghost")
  t:equal({ coins[1].alive, world.count("ghost"), first.worth, first.note }, { false, 2, 5 })
end)

scene("reload: the dead stay dead over any number of saves, and the clock goes on", function(t)
  local _, coins = start(t, "cc\n..")
  coins[1]:destroy()
  t:step(3)
  for _, floor in ipairs({ "#.", "##", "###" }) do level(t, "cc\n" .. floor) end
  t:equal({ world.all("ghost"), world.tick, world.width }, { { coins[2] }, 3, 48 })
end)

scene("reload: a kept player survives its placement being moved, cut and pasted", function(t)
  local hero = start(t, "P..\n###")
  for _, row in ipairs({ ".P.", "...", "..P" }) do
    level(t, row .. "\n###")
    t:equal({ world.all("hero"), hero.x }, { { hero }, 2 })
  end
end)

scene("reload: of two kept players, the one whose glyph is deleted goes, wherever the other's moves", function(t)
  entity("hero", { extends = "box", keep_on_reload = true })
  local second = "{ entity: hero, number: 2 }"
  for row, survivor in pairs({ ["P..."] = 1, [".P.."] = 1, ["..P."] = 1, ["..c."] = 2, ["c..."] = 2 }) do
    level(t, "P.c.", second)
    t:load("cove")
    local heroes = world.all("hero")
    level(t, row, second)
    t:equal(world.all("hero"), { heroes[survivor] })
  end
end)

scene("reload: a body falls when its floor goes, and is lifted out of a new one", function(t)
  local hero = start(t, ".\nP\n#\n#")
  t:step()
  level(t, ".\nP\n.\n#")
  t:wait_until(function() return hero.bottom == 48 end)
  level(t, ".\nP\n#\n#")
  hero.y = hero.y - 10
  t:step()
  t:equal(hero.bottom, 32)
end)

scene("reload: a tile that play has changed stays so, unless the save changes it too", function(t)
  start(t, "##.")
  world.set_tile_at(0, 0, ".")
  world.set_tile_at(16, 0, ".")
  level(t, "#-#")
  t:equal({ world.tile_at(0, 0).kind, world.tile_at(16, 0).kind }, { "empty", "one_way" })
end)

scene("reload: a broken, emptied or deleted level changes nothing", function(t)
  start(t, "Pc\n##")
  local path = "content/levels/cove.yaml"
  refused(t, path, "map: '#?'", path .. ":1")
  refused(t, path, "map: c\nlegend: { c: { entity: ghost, vx: fast } }", "vx of a new ghost")
  refused(t, path, "", path)
  refused(t, path, nil, "cove")
end)

scene("reload: game.yaml takes effect at once and keeps the world", function(t)
  local hero = start(t, "P")
  save(t, "content/game.yaml", "gravity: 60\ninput: { dash: [X] }\nlegend: { g: ghost }")
  t:press("dash")
  t:step()
  t:equal({ hero.alive, hero.vy, input.pressed("dash") }, { true, 1, true })
  level(t, "Pg")
  t:equal(world.count("ghost"), 1)
  refused(t, "content/game.yaml", "gravty: 5", 'did you mean "gravity"')
end)

scene("reload: a scene's own types and listeners outlive each swap", function(t)
  cart(t, "speed = 1")
  entity("wagon", { extends = "cart" })
  on("ping", function() game.heard = true end)
  local wagon = world.spawn("wagon")
  cart(t, "speed = 2")
  emit("ping")
  t:equal({ wagon.speed, game.heard }, { 2, true })
end)

scene("reload: a table default spoilt in place is refused before anything changes", function(t)
  local source = 'local Tub = entity("tub", { size = { 4, 4 }, speed = %d })\n%s'
  t:ok(t:edit("scripts/tub.lua", source:format(1, "")))
  local tub = world.spawn("tub")
  local ok, why = t:edit("scripts/tub.lua", source:format(2, 'Tub.size[1] = "wide"'))
  t:ok(not ok and why:find("size of tub", 1, true), why)
  t:equal({ tub.speed, tub.w }, { 1, 4 })
end)
