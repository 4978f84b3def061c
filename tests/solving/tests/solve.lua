local function has_a_coin() return game.coins ~= nil end

scene("by default the goal is another level, which the scene is then in", function(t)
  t:load("farewell")
  t:ok(t:solve() > 12 * 60)
  t:equal(world.level, "done")
end)

scene("the witness of a goal is played, and a second search goes on from there", function(t)
  t:load("too_high")
  t:solve({ goal = has_a_coin })
  t:equal(game.coins, 1)
  t:solve({ goal = function() return world.first("player").x < 20 end })
  t:equal({ game.coins, world.first("player").x < 20 }, { 1, true })
end)

scene("a goal that holds already takes no tick", function(t)
  t:load("too_high")
  t:equal(t:solve({ goal = function() return true end }), 0)
end)

scene("only the listed actions are pressed", function(t)
  t:load("too_high")
  t:fails(function() t:solve({ goal = has_a_coin, actions = { "left", "jump" }, ticks = 3000 }) end, "not reached in")
  t:solve({ goal = has_a_coin, actions = { "right" } })
end)

scene("play that leaves `within` is dropped", function(t)
  t:load("too_high")
  local start = world.first("player").x
  local function stays_near() return world.first("player").x < start + 4 end
  t:fails(function() t:solve({ goal = has_a_coin, within = stays_near, ticks = 3000 }) end, "not reached in")
  t:fails(function() t:solve({ within = has_a_coin }) end, "`within` does not hold at the start")
  t:solve({ goal = has_a_coin, within = function() return world.first("player").x > start - 4 end, ticks = 3000 })
  t:equal(game.coins, 1)
end)

scene("a broken rule comes with its input, and the scene is left where it broke", function(t)
  t:load("too_high")
  local function has_no_coins() return not game.coins end
  local failure = t:fails(function() t:solve({ always = has_no_coins }) end, "`always` is broken")
  t:ok(failure:find('t:hold("right")', 1, true), failure)
  t:equal(game.coins, 1)
end)

scene("a cell leads through a lock that nothing else shows", function(t)
  t:load("too_high")
  local code, right = { "up", "down", "down", "dash", "up", "dash", "dash", "down", "up", "up", "dash", "down" }, 0
  on("update", function()
    for _, action in ipairs({ "up", "down", "dash" }) do
      if input.pressed(action) and right < #code then right = action == code[right + 1] and right + 1 or 0 end
    end
  end)
  t:solve({ goal = function() return right == #code end, cell = function() return right end, actions = code })
  t:equal(right, #code)
end)

scene("mistakes are named", function(t)
  t:load("too_high")
  t:fails(function() t:solve({ gaol = has_a_coin }) end, 'did you mean "goal"')
  t:fails(function() t:solve({ ticks = 0 }) end, "ticks must be a whole number above 0")
  t:fails(function() t:solve({ actions = { "jmup" } }) end, 'did you mean "jump"')
end)

scene("a goal that raises an error says so", function(t)
  t:load("too_high")
  t:fails(function() t:solve({ goal = function() return game.no.such end }) end, "`goal` raised an error")
end)

scene("a level with no player says so", function(t)
  t:load("done")
  t:fails(function() t:solve({ goal = has_a_coin }) end, "there is no player")
end)
