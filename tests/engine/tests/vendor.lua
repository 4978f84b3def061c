--- Saves a library, and gives what requiring it gives.
local function library(t, name, text)
  t:ok(t:edit("vendor/" .. name .. ".lua", text))
  return require(name)
end

scene("vendor: a file runs only when required, and once", function(t)
  t:ok(t:edit("vendor/broken.lua", "not Lua at all"))
  t:ok(t:edit("vendor/pack/count.lua", "runs = (runs or 0) + 1 return { ... }"))
  t:fails(function() return _G.runs end, 'undefined global "runs"')
  t:equal(require("pack.count"), { "pack.count", "vendor/pack/count.lua" })
  t:ok(require("pack/count") == require("pack.count") and _G.runs == 1)
end)

scene("vendor: a package finds its parts by its own name, under scripts too", function(t)
  for _, folder in ipairs({ "vendor/kit", "scripts/own" }) do
    t:ok(t:edit(folder .. "/part.lua", "return 7"))
    t:ok(t:edit(folder .. "/init.lua", "return require((...) .. '.part')"))
  end
  t:equal({ require("kit"), require("own") }, { 7, 7 })
  t:fails(function() require("vendor.kit") end, 'did you mean "kit"')
  t:fails(function() require("part") end, 'did you mean "kit.part"')
end)

scene("vendor: of two modules with one name, each side gets its own", function(t)
  t:ok(t:edit("scripts/util.lua", "return 'script'"))
  t:ok(t:edit("vendor/util.lua", "return 'library'"))
  t:equal({ library(t, "lib", "return require('util')"), require("util") }, { "library", "script" })
  t:equal(library(t, "vendor", "return 'before the scenes'"), "before the scenes")
end)

scene("vendor: an unset global is nil there, and still an error in a script", function(t)
  local lib = library(t, "lib", [[
    local G = _G
    return function()
      local has_ffi = pcall(require, "ffi")
      return { love, jit, os, io, debug, package, G.nothing, rawget(G, "x"), load("return y")(), has_ffi }
    end]])
  t:equal(lib(), { [10] = false })
  t:ok(select(2, t:edit("scripts/a.lua", "require('lib') return love")):find('undefined global "love"'))
  t:ok(select(2, t:edit("scripts/a.lua", "require('lib') return unpack")):find('undefined global "unpack"'))
  t:equal(rawget(table, "getn"), nil)
end)

scene("vendor: globals and additions to the standard tables are shared", function(t)
  t:ok(t:edit("scripts/a.lua", "Mine = 1"))
  local seen = library(t, "lib", [[
    One, _G.Two = 1, 2
    rawset(_G, "Three", 3)
    function string.shout(text) return text:upper() end
    function math.half(number) return number / 2 end
    table.empty = {}
    local names = {}
    for name in pairs(_G) do names[name] = true end
    for name in next, math do names[name] = true end
    return { Mine, rawget(_G, "Mine"), names.Mine, names.floor, _G._G == _G, game, require("utf8") == utf8 }]])
  t:equal(seen, { 1, 1, true, true, true, game, true })
  t:equal({ _G.One, _G.Two, _G.Three, ("a"):shout() }, { 1, 2, 3, "A" })
  t:equal({ rawget(math, "half")(4), rawget(table, "empty") }, { 2, {} })
  t:fails(function() library(t, "bad", "game = {}") end, "vendor/bad.lua:1: game cannot be replaced")
end)

scene("vendor: the names of Lua 5.1 exist", function(t)
  t:equal(library(t, "lib", [[
    return {
      math.pow(2, 3), math.atan2(0, 1), math.mod(7, 4), table.getn({ 1, 2 }), table.maxn({ [9] = 1 }),
      loadstring("return unpack({ 5 })")(), _G.unpack({ 6 }),
    }]]), { 8, 0, 3, 2, 9, 5, 6 })
end)

scene("vendor: setfenv changes one function, and none of the engine's", function(t)
  t:equal(library(t, "lib", [[
    local function one() return x end
    local function other() return x end
    local own, getfenv, G = { x = 1 }, getfenv, _G
    local results = { setfenv(one, own)(), other() == nil, getfenv(one) == own, getfenv(pairs) == G }
    results[5] = pcall(setfenv, pairs, {})
    setfenv(1, { x = 2 })
    results[6], results[7] = x, getfenv().x
    return results]]), { 1, true, true, true, false, 2, 2 })
end)

scene("vendor: random numbers at a top level are the same each time, and leave play's alone", function(t)
  t:ok(t:edit("vendor/dice.lua", [[
    math.randomseed(5)
    local random, rolls = math.random, {}
    for index = 1, 200 do rolls[index] = random(3, 6) end
    return { rolls = rolls, roll = function() return random(1000000) end }]]))
  math.randomseed(1)
  local wanted = math.random(1000000)
  math.randomseed(1)
  local dice = require("dice")
  t:equal(dice.roll(), wanted)
  t:ok(t:edit("scripts/a.lua", "require('dice')"))
  t:equal(require("dice").rolls, dice.rolls)
  local faces = {}
  for _, roll in ipairs(dice.rolls) do faces[roll] = true end
  t:equal(faces, { [3] = true, [4] = true, [5] = true, [6] = true })
  t:ok(select(2, t:edit("scripts/a.lua", "require('dice').roll()")):find("out of reach while scripts load"))
end)

scene("vendor: what drawing was first to require is not what play gets", function(t)
  t:ok(t:edit("vendor/count.lua", "local count = 0 return function() count = count + 1 return count end"))
  local drawn
  on("draw_hud", function() drawn = require("count")() end)
  t:pixel(0, 0)
  t:equal({ drawn, require("count")() }, { 1, 1 })
end)

scene("vendor: a save reaches living entities, and a broken one changes nothing", function(t)
  t:ok(t:edit("vendor/tuning.lua", "return 1"))
  t:ok(t:edit("scripts/a.lua", "entity('cart', { speed = require('tuning') })"))
  local cart = world.spawn("cart")
  t:ok(t:edit("vendor/tuning.lua", "return 2"))
  t:equal(select(2, t:edit("vendor/tuning.lua", "\nreturn = 3")), "vendor/tuning.lua:2: unexpected symbol near '='")
  t:equal(cart.speed, 2)
end)

scene("vendor: an error names the library's line", function(t)
  local name = ("deep/"):rep(20) .. "lib"
  t:fails(library(t, name, "return function()\nerror('here') end"), "vendor/" .. name .. ".lua:2: here")
  t:fails(function() library(t, "clock", "\nreturn os.time()") end,
    "vendor/clock.lua:2: attempt to index a nil value (global 'os'): there is no os here, but a script can set")
end)
