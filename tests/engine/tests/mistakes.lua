--- Saves each case as line 2 of a script, and wants it refused at that line with its text.
local function at_load(t, cases)
  for line, wanted in pairs(cases) do
    local ok, why = t:edit("scripts/a.lua", "local Crab = entity('crab')\n" .. line)
    t:ok(not ok and why:find("scripts/a.lua:2: ", 1, true) == 1 and why:find(wanted, 1, true), why or line)
  end
end

--- The same, for line 2 of a handler.
local function in_play(t, cases)
  for line, wanted in pairs(cases) do
    local script = "local Crab = entity('crab') Crab:add_state('stunned') function Crab:on_spawn()\n%s\nend"
    t:ok(t:edit("scripts/a.lua", script:format(line)))
    local why = t:fails(function() world.spawn("crab") end, wanted)
    t:ok(why:find("scripts/a.lua:2: ", 1, true) == 1 and why:find("(in on_spawn of crab #", 1, true), why)
  end
end

scene("mistakes: unknown names get the nearest spelling", function(t)
  t:ok(t:edit("content/levels/cove.txt", "#"))
  t:ok(t:edit("content/data/tuning.yaml", "a: 1"))
  in_play(t, {
    ["world.spawn('gost')"] = 'unknown type "gost" (did you mean "ghost"?)',
    ["world.first('gost')"] = '"ghost"', ["world.all('gost')"] = '"ghost"', ["world.count('gost')"] = '"ghost"',
    ["self:is('gost')"] = '"ghost"', ["self.touch_type = 'gost'"] = '"ghost"',
    ["world.load('cave')"] = 'unknown level "cave" (did you mean "cove"?)',
    ["input.down('jmup')"] = 'unknown action "jmup" (did you mean "jump"?)',
    ["input.player(2).axis('left', 'rihgt')"] = '"right"',
    ["self:set_state('stuned')"] = 'unknown state "stuned" (did you mean "stunned"?)',
    ["world.spawn('crab', { initial_state = 'stuned' })"] = '"stunned"',
    ["self:after(1, 'destory')"] = 'unknown method "destory" (did you mean "destroy"?)',
    ["self:destory()"] = "method 'destory'",
    ["self.body = 'kinematik'"] = 'did you mean "kinematic"',
    ["world.spwan('crab')"] = 'did you mean "spawn"',
    ["wrold.spawn('crab')"] = 'undefined global "wrold" (did you mean "world"?)',
    ["unpack({})"] = 'did you mean "table.unpack"',
    ["data('tunning')"] = 'did you mean "tuning"', ["require('suport')"] = 'did you mean "support"',
  })
end)

scene("mistakes: a misspelt type is named every time", function(t)
  t:fails(function() world.spawn("box", { touch_type = "gost" }) end, '"ghost"')
  t:fails(function() world.first("gost") end, '"ghost"')
end)

scene("mistakes: a bad value names its field and its entity", function(t)
  in_play(t, {
    ["self.vx = 0 / 0"] = "must be a finite number, at most ±1e15, not NaN", ["self.vy = 1 / 0"] = "vy of crab #",
    ["self.x = '5'"] = 'not "5"', ["self.y = 16000001"] = "limit of ±16,000,000 px", ["self.health = {}"] = "health",
    ["self.facing = 0"] = "1 or -1", ["self.size = { 0, 1 }"] = "not { 0, 1 }", ["self.solid = 1"] = "one_way",
    ["self.groups = { 1.5 }"] = "group names", ["self.hitboxes = { 0, 0, 1, 1 }"] = "a list of",
    ["self.destroy = 1"] = "one of the engine's methods", ["self.on_update = 1"] = "must be a function",
    ["self.destroy()"] = "with a colon", ["self.after(1)"] = "with a colon", ["self:after(1).cancel()"] = "colon",
    ["self:after(0 / 0)"] = "after: seconds", ["self:every(1)"] = "every: f must be",
    ["world.tick = 0"] = "world.tick is read-only", ["world.load('x', { self })"] = "args[1] is an entity",
  })
end)

scene("mistakes: a library's error names the function that was called", function(t)
  in_play(t, {
    ["string.format('%d', {})"] = "bad argument #2 to 'format' (number expected, got table)",
    ["string.rep('x')"] = "bad argument #2 to 'rep'", ["string.find(nil, 'x')"] = "bad argument #1 to 'find'",
    ["string.match('x', {})"] = "bad argument #2 to 'match'", ["string.gmatch('x')"] = "bad argument #2 to 'gmatch'",
    ["string.gsub('x', 'x')"] = "bad argument #3 to 'gsub'", ["string.find(('x'):rep(9999), 'x*[')"] = "malformed",
    ["table.insert(nil, 1)"] = "bad argument #1 to 'insert'", ["table.insert({}, 5, 1)"] = "#2 to 'insert'",
    ["table.remove({}, 5)"] = "#2 to 'remove'", ["table.move({}, 1, 'x', 1)"] = "bad argument #3 to 'move'",
    ["table.concat({ {} })"] = "'concat'", ["table.sort({ 1, 'a' })"] = "attempt to compare",
    ["table.sort(nil)"] = "table.sort", ["math.random(2, 1)"] = "to 'random'", ["math.randomseed({})"] = "'randomseed'",
    ["setmetatable(1, {})"] = "#1 to 'setmetatable'", ["rawset(1, 1, 1)"] = "#1 to 'rawset'", ["pairs(nil)"] = "pairs",
    ["next(nil)"] = "next", ["load({})"] = "#1 to 'load'", ["coroutine.wrap(1)"] = "coroutine.wrap",
    ["coroutine.close(coroutine.running())"] = "running coroutine", ["xpcall(print)"] = "xpcall",
    ["error({ code = 1 })"] = "{ code = 1 }", ["error('plain', 0)"] = "plain",
    ["coroutine.wrap(function() error('inner') end)()"] = "inner",
  })
end)

scene("mistakes: declarations are checked as they load", function(t)
  at_load(t, {
    ["function Crab:destroy() end"] = '"destroy" is one of the engine\'s methods',
    ["Crab.after = 1"] = "one of the engine's methods", ["function Crab:health() end"] = "one of the engine's fields",
    ["Crab:add_state('a', { set_state = print })"] = "one of the engine's methods",
    ["Crab:add_state('a') Crab:add_state('a')"] = "declared twice", ["Crab.add_state('a')"] = "with a colon",
    ["entity('b', { extends = 'crba' })"] = 'did you mean "crab"', ["entity('b', { extends = Crab })"] = "a string",
    ["entity('b', { extends = 'c' }) entity('c', { extends = 'b' })"] = "in a loop: b -> c -> b",
    ["entity('b', { extends = 'b' })"] = "in a loop", ["entity({})"] = "must be a string",
    ["require('a')"] = "in a loop: scripts/a.lua -> scripts/a.lua",
    ["for n = 1, 65 do entity('t' .. n, { groups = 'g' .. n }) end"] = '"g65" would be a 65th group',
    ["on('update')"] = "on: the listener",
  })
end)

scene("mistakes: a type declared twice and a loop of requires name both files", function(t)
  t:ok(t:edit("scripts/a.lua", "\nentity('crab')"))
  t:equal(select(2, t:edit("scripts/b.lua", "entity('crab')")),
    'scripts/b.lua:1: the type "crab" is declared twice: here, and at scripts/a.lua:2')
  t:ok(t:edit("scripts/b.lua", "require('a')"))
  t:equal(select(2, t:edit("scripts/a.lua", "require('b')")),
    "scripts/b.lua:1: files require each other in a loop: scripts/a.lua -> scripts/b.lua -> scripts/a.lua")
end)

scene("mistakes: a long or foreign path is given whole", function(t)
  for _, path in ipairs({ "scripts/" .. ("deep/"):rep(20) .. "a.lua", "scripts/" .. ("é"):rep(40) .. "x y.LUA" }) do
    t:equal(select(2, t:edit(path, "\nerror('here')")), path .. ":2: here")
    t:ok(select(2, t:edit(path, "\nx = = 1")):find(path .. ":2: ", 1, true))
    t:ok(t:edit(path, nil))
  end
end)

scene("mistakes: a script that catches an error gets text, or its own value", function(t)
  local own = {}
  t:ok(select(2, pcall(world.spawn, "gost")):find('^tests/mistakes.lua:%d+: unknown type "gost"'))
  t:ok(select(2, xpcall(world.first, string.upper, "gost")):find("GHOST"))
  t:ok(select(2, coroutine.resume(coroutine.create(world.first), "gost")):find("ghost"))
  t:ok(select(2, pcall(error, own)) == own and select(2, pcall(coroutine.wrap(error), own)) == own)
end)
