-- A bot plays the real cave. It is told what to achieve next, and never how.
local support = require("support")

local has, player = support.has, support.player
local ON_FOOT = { "left", "right", "down", "jump", "grab" }
local ALL = { "left", "right", "down", "jump", "dash", "flip" }

local function is_in(room) return function() return world.room == room end end
local function has_done(deed) return function() return has(deed) end end
local function wakes_in(room) return function() return game.progress.shrine == room end end
local function is_carrying() return player().load ~= nil end

scene("solving: the game can be finished, from the title to the end", function(t)
  t:load("title")
  support.tap(t, "jump jump")
  support.read_on(t)

  t:solve({ goal = wakes_in("well"), actions = ON_FOOT })
  t:solve({ goal = is_carrying, actions = ON_FOOT })
  t:solve({ goal = has_done("pearl"), actions = { "left", "right", "jump" } })
  t:solve({ goal = has_done("dash"), actions = ON_FOOT })
  support.read_on(t)
  t:solve({ goal = is_in("chasm"), actions = ALL })
  t:solve({ goal = has_done("flip"), actions = ALL })
  support.read_on(t)
  t:solve({ goal = wakes_in("cloister"), actions = ALL })
  t:solve({ goal = support.is_watching, actions = ALL })
  support.read_on(t)

  local moth = world.first("moth")
  t:solve({ goal = function() return moth.health == 0 end, actions = ALL })
  support.read_on(t, function() return world.level == "title" end)
  t:ok(save.read(1).done.ending)
end)

-- A search that finds nothing proves nothing by itself. So this one is made easy: it starts at the well, with the gate
-- open, and one step into any room on the way to the moth would do. With the dash, a quarter of the budget is enough.
local BUDGET = 160000 -- ticks
local BEYOND = { geode = true, spire = true, cloister = true, roost = true }
local EVERY_MOVE = { "left", "right", "down", "jump", "dash", "flip", "grab" }

local function is_beyond() return BEYOND[world.room] or has("flip") end

scene("solving: the moth is not reached without the dash", function(t)
  support.start(t, "pearl", "well")
  for _, relic in ipairs(world.all("relic")) do
    if relic.gives == "dash" then relic:destroy() end
  end
  t:fails(function() t:solve({ goal = is_beyond, actions = EVERY_MOVE, ticks = BUDGET }) end, "not reached")
end)

scene("solving: with the dash, the same search gets through", function(t)
  support.start(t, "pearl dash", "well")
  t:solve({ goal = is_beyond, actions = EVERY_MOVE, ticks = BUDGET // 4 })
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
