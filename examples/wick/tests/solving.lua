-- A bot plays the real cave. It is told what to achieve next, and never how.
local support = require("support")

local has, player = support.has, support.player
local ON_FOOT = { "left", "right", "down", "jump" }
local ALL = { "left", "right", "down", "jump", "dash", "flip" }

local function is_in(room) return function() return world.room == room and player().grounded end end
local function has_done(deed) return function() return has(deed) end end
local function wakes_in(room) return function() return game.progress.shrine == room end end
local function is_at_pearl() return #world.overlapping(player().x, player().y, 10, 14, "load") > 0 end

-- The bot roams all that is open to it, so each goal is at most a room or two from the last.
scene("solving: the game can be finished, from the title to the end", function(t)
  local function reach(actions, ...)
    for _, goal in ipairs({ ... }) do t:solve({ goal = goal, actions = actions }) end
  end
  t:load("title")
  support.tap(t, "jump jump")
  support.read_on(t)

  reach(ON_FOOT, is_in("gallery"), wakes_in("well"), is_in("cellar"), is_at_pearl)
  support.tap(t, "grab")
  reach(ON_FOOT, is_in("den"), has_done("pearl"), has_done("dash"))
  support.read_on(t)
  reach(ALL, is_in("hearth"), is_in("gallery"), is_in("well"), is_in("chasm"), is_in("geode"), has_done("flip"))
  support.read_on(t)
  reach(ALL, is_in("well"), is_in("spire"), is_in("cloister"), wakes_in("cloister"), support.is_watching)
  support.read_on(t)
  reach(ALL, function() return world.first("moth").health == 0 end)
  support.read_on(t, function() return world.level == "title" end)
  t:ok(save.read(1).done.ending)
end)

-- A search that finds nothing proves nothing by itself. So these are made easy: the gate is open, and one step into
-- any room on the way to the moth would do. With the dash, a quarter of the budget is enough.
local BUDGET = 100000 -- ticks
local BEYOND = { geode = true, spire = true, cloister = true, roost = true }
local EVERY_MOVE = { "left", "right", "down", "jump", "dash", "flip", "grab" }

local function is_beyond() return BEYOND[world.room] or has("flip") end

local function finds_no_way(t, within)
  local options = { goal = is_beyond, within = within, actions = EVERY_MOVE, ticks = BUDGET }
  t:fails(function() t:solve(options) end, "not reached")
end

--- Keeps the whole search for the one jump that matters.
local function is_in_chasm() return world.room == "chasm" end

local function start_in_chasm(t, deeds)
  support.start(t, deeds)
  support.put(t, "chasm", 2, 9)
end

scene("solving: the moth is not reached without the dash", function(t)
  support.start(t, "pearl", "well")
  for _, relic in ipairs(world.all("relic")) do
    if relic.gives == "dash" then relic:destroy() end
  end
  finds_no_way(t)
end)

scene("solving: the chasm is not crossed without the dash, even with its web gone", function(t)
  start_in_chasm(t, "")
  for _, web in ipairs(world.all("web")) do web:destroy() end
  finds_no_way(t, is_in_chasm)
end)

scene("solving: the chasm is crossed with the dash", function(t)
  start_in_chasm(t, "dash")
  t:solve({ goal = is_beyond, within = is_in_chasm, actions = EVERY_MOVE, ticks = BUDGET // 4 })
end)

scene("solving: each spare heart can be had", function(t)
  support.start(t, "dash flip")
  for _, start in ipairs({ { "gallery", 4, 9 }, { "gallery", 29, 7 }, { "geode", 4, 21 } }) do
    local hearts = game.progress.hearts
    support.put(t, table.unpack(start))
    t:solve({ goal = function() return game.progress.hearts > hearts end, actions = ALL })
  end
  t:equal(game.progress.hearts, 6)
end)
