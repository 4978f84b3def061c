local function crab(log)
  local Crab = entity("crab", { extends = "ghost", speed = 1, max_fall = 10 })
  function Crab.on_update() log[#log + 1] = "walk" end
  local states = {}
  for _, name in ipairs({ "a", "b", "c" }) do
    states[name] = Crab:add_state(name)
    states[name].on_begin = function(self) log[#log + 1] = "begin " .. self.state end
    states[name].on_end = function(self) log[#log + 1] = "end " .. self.state end
  end
  return Crab, states
end

scene("states: on_begin and on_end bracket a state, and setting it again does nothing", function(t)
  local log = {}
  crab(log)
  local one = world.spawn("crab")
  for _, name in ipairs({ "a", "a", "b" }) do one:set_state(name) end
  one:set_state(nil)
  t:equal({ log, one.state }, { { "begin a", "end a", "begin b", "end b" } })
end)

scene("states: a state's fields stand in for the type's, but not for the entity's own", function(t)
  crab({}):add_state("fast", { speed = 2, max_fall = 20, size = { 4, 4 } })
  local plain, tuned = world.spawn("crab"), world.spawn("crab", { speed = 7, max_fall = 70 })
  plain:set_state("fast")
  tuned:set_state("fast")
  t:equal({ plain.speed, plain.max_fall, plain.h, plain.bottom }, { 2, 20, 4, 8 })
  t:equal({ tuned.speed, tuned.max_fall }, { 7, 70 })
  plain:set_state("a")
  t:equal({ plain.speed, plain.max_fall, plain.h }, { 1, 10, 8 })
end)

scene("states: a state's handler can call the type's", function(t)
  local log = {}
  local Crab, states = crab(log)
  function states.a:on_update(dt)
    Crab.on_update(self, dt)
    self:set_state("b")
  end
  world.spawn("crab", { initial_state = "a" })
  t:step(2)
  t:equal(log, { "begin a", "walk", "end a", "begin b", "walk" })
end)

scene("states: the first state begins after on_spawn, unless that has picked another", function(t)
  local log = {}
  local Crab = crab(log)
  Crab.initial_state = "a"
  function Crab:on_spawn()
    log[#log + 1] = "spawn"
    if self.other then self:set_state(self.other) end
  end
  world.spawn("crab")
  world.spawn("crab", { other = "b" })
  t:equal(log, { "spawn", "begin a", "spawn", "begin b" })
end)

scene("states: a change to a type's first state reaches the entities spawned after it", function(t)
  local Crab = crab({})
  local first = world.spawn("crab")
  Crab.initial_state = "a"
  local second = world.spawn("crab")
  Crab.initial_state = "b"
  t:equal({ first.state == nil, second.state, world.spawn("crab").state }, { true, "a", "b" })
end)

scene("states: on_begin and on_end may change state themselves", function(t)
  local log = {}
  local _, states = crab(log)
  function states.a:on_begin() self:set_state("b") end
  function states.b:on_end() self:set_state("c") end
  local one = world.spawn("crab")
  one:set_state("a")
  one:set_state("a")
  t:equal({ log, one.state }, { { "end a", "begin b", "begin c" }, "c" })
end)

scene("states: an error in on_end leaves the entity able to change state", function(t)
  local _, states = crab({})
  function states.a:on_end() assert(self.ready, "not ready") end
  local one = world.spawn("crab", { initial_state = "a" })
  t:fails(function() one:set_state("b") end, "not ready (in on_end of crab #1)")
  one.ready = true
  one:set_state("c")
  t:equal(one.state, "c")
end)

scene("states: only what on_begin started ends with the state", function(t)
  local _, states = crab({})
  local started = {}
  function states.a:on_begin()
    started.timer, started.task = self:every(1, print), self:start_task(function() wait(1) end)
  end
  function states.a:on_update() started.in_update = self:after(1) end
  function states.a:on_end() started.in_end = self:after(1) end
  local one = world.spawn("crab", { initial_state = "a" })
  t:step()
  one:set_state("b")
  for name, timer in pairs(started) do started[name] = timer.active end
  t:equal(started, { timer = false, task = false, in_update = true, in_end = true })
end)

scene("states: a subtype inherits states, and can add to one", function(t)
  local log = {}
  crab(log)
  local King = entity("king", { extends = "crab", initial_state = "a" })
  local Royal = King:add_state("b", { speed = 9 })
  function Royal:on_begin()
    log[#log + 1] = "royal"
    Royal.super.on_begin(self)
  end
  local king = world.spawn("king")
  king:set_state("b")
  t:equal({ log, king.speed }, { { "begin a", "end a", "royal", "begin b" }, 9 })
end)

scene("states: signals reach their listeners in order, with every argument", function(t)
  t:ok(t:edit("scripts/b.lua", 'on("ping", function(log) log[#log + 1] = "b" end)'))
  t:ok(t:edit("scripts/a.lua", 'on("ping", function(log, ...) log[#log + 1] = select("#", ...) emit("pong", log) end)'))
  on("pong", function(log) log[#log + 1] = "pong" end)
  local log = {}
  emit("ping", log, nil, nil)
  emit("unheard")
  t:equal(log, { 2, "pong", "b" })
end)

scene("states: types and listeners are declared at the top level only", function(t)
  t:fails(function() world.spawn("ghost", { on_spawn = function() on("ping", print) end }) end, "top level")
  t:fails(function() world.spawn("ghost", { on_spawn = function() entity("late") end }) end, "top level")
end)
