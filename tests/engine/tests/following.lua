-- What entities hold of plain classes and modules follows a save.

local BRAIN = [[
local Brain = {}
Brain.__index = Brain
function Brain.new() return setmetatable({ thoughts = 0 }, Brain) end
function Brain:speed() return %d end
return Brain]]

local function holder(t, fields)
  t:ok(t:edit("scripts/holder.lua", 'entity("holder", { gravity = 0 })'))
  return world.spawn("holder", fields)
end

scene("an object follows each save of its class, wherever it is held, and keeps its fields", function(t)
  t:ok(t:edit("scripts/brain.lua", BRAIN:format(1)))
  local it, Brain = holder(t), require("brain")
  it.brain, it.deep, it.set, game.brain = Brain.new(), { { Brain.new() } }, { [Brain.new()] = true }, Brain.new()
  it.brain.thoughts, it.deep.loop = 7, it.deep
  it:after(1, function(self, brain) self.result = brain:speed() end, Brain.new())
  for speed = 2, 4 do
    t:ok(t:edit("scripts/brain.lua", BRAIN:format(speed)))
    local all = { it.brain, it.deep[1][1], next(it.set), game.brain }
    for _, brain in ipairs(all) do t:equal(brain:speed(), speed) end
  end
  t:equal(it.brain.thoughts, 7)
  t:ok(getmetatable(it.brain) == require("brain"))
  t:step(60)
  t:equal(it.result, 4)
end)

scene("a module, its tables and its functions follow, and a broken save changes none", function(t)
  local text = "return { hero = { speed = %d }, pick = function() return %d end }"
  t:ok(t:edit("scripts/tuning.lua", text:format(1, 1)))
  local it, tuning = holder(t), require("tuning")
  it.all, it.part, it.pick, it.by_part = tuning, tuning.hero, tuning.pick, { [tuning.hero] = "mine" }
  t:ok(t:edit("scripts/tuning.lua", text:format(2, 3)))
  t:ok(not t:edit("scripts/tuning.lua", text:format(5, 5) .. " oops"))
  t:equal({ it.all.hero.speed, it.part.speed, it.pick(), it.by_part[it.part] }, { 2, 2, 3, "mine" })
end)

scene("classes follow that are local, global, inherited or behind a hidden metatable", function(t)
  local text = [[
    local N = %d
    local Base = { n = function() return N end }
    Base.__index = Base
    local Child = setmetatable({}, Base)
    local hidden = { __index = Child }
    Global = { __index = { n = function() return N end } }
    local Keeper = entity("keeper", { default = setmetatable({ tag = 1 }, Base) })
    function Keeper:on_spawn() self.child, self.global = setmetatable({}, hidden), setmetatable({}, Global) end]]
  t:ok(t:edit("scripts/keeper.lua", text:format(1)))
  local it = world.spawn("keeper")
  t:equal(it.default:n(), 1)
  t:ok(t:edit("scripts/keeper.lua", text:format(2)))
  t:equal({ it.child:n(), it.global:n(), it.default:n() }, { 2, 2, 2 })
end)

scene("a variable that play has changed does not mislead", function(t)
  local text = [[
    local modes = { idle = { name = function() return "idle %d" end }, run = { name = function() return "run %d" end } }
    return { active = modes.idle, modes = modes }]]
  t:ok(t:edit("scripts/modes.lua", text:format(1, 1)))
  local it, module = holder(t), require("modes")
  module.active, it.mode = module.modes.run, module.modes.run
  t:ok(t:edit("scripts/modes.lua", text:format(2, 2)))
  t:equal(it.mode.name(), "run 2")
end)

scene("state that an entity or game shares with a script is not lost", function(t)
  local text = [[
    local bag, progress = {}, { gems = 0 }
    game.progress = progress
    local Porter = entity("porter")
    function Porter:on_spawn() self.bag = bag end
    return { progress = progress }]]
  t:ok(t:edit("scripts/porter.lua", text))
  local it = world.spawn("porter")
  it.bag[1], game.progress.gems = "key", 3
  t:ok(t:edit("scripts/porter.lua", text .. " -- again"))
  t:equal({ it.bag, game.progress }, { { "key" }, { gems = 3 } })
end)

scene("an object keeps its class when that is deleted", function(t)
  t:ok(t:edit("scripts/brain.lua", BRAIN:format(1)))
  local it = holder(t)
  it.brain = require("brain").new()
  t:ok(t:edit("scripts/brain.lua", nil))
  t:equal(it.brain:speed(), 1)
end)
