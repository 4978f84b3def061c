-- What the engine remembers or skips for speed must never show.

scene("shortcuts: world.count follows spawning, destroying, states and subtypes", function(t)
  entity("ant", { extends = "ghost" }):add_state("busy")
  entity("queen", { extends = "ant" })
  for round = 1, 200 do
    local ants = world.all("ant")
    local ant = ants[math.random(#ants + 1)]
    if not ant or round % 3 == 0 then
      world.spawn(round % 2 == 0 and "ant" or "queen"):attach(ant or world.spawn("ghost"))
    elseif round % 3 == 1 then
      ant:set_state("busy")
    else
      ant:destroy()
      ant:set_state(nil)
    end
    if round % 7 == 0 then t:step() end
    t:equal(
      { world.count(), world.count("ant"), world.count("queen") },
      { #world.all(), #world.all("ant"), #world.all("queen") }
    )
  end
end)

scene("shortcuts: updates that states give and take run oldest first, and only in those states", function(t)
  local log, ants = {}, {}
  local Busy = entity("ant", { extends = "ghost" }):add_state("busy")
  function Busy:on_update() log[#log + 1] = self.id end
  for index = 1, 20 do ants[index] = world.spawn("ant") end
  for _ = 1, 10 do
    local busy = {}
    for _, ant in ipairs(ants) do
      ant:set_state(math.random(2) == 1 and "busy" or nil)
      if ant.state then busy[#busy + 1] = ant.id end
    end
    log = {}
    t:step()
    t:equal(log, busy)
  end
end)

scene("shortcuts: the updates after one that fails still run, the entities' own among them", function(t)
  local log = {}
  local Ant = entity("ant", { extends = "ghost" })
  function Ant:on_update() log[#log + 1] = self.name or error("nameless") end
  world.spawn("ant", { name = "first" })
  world.spawn("ant")
  world.spawn("ghost", { on_update = function(_, dt) log[#log + 1] = dt end })
  world.spawn("ghost", { on_update = error }).on_update = nil
  world.spawn("ant")
  world.spawn("ant", { name = "last" })
  t:fails(function() t:step() end, "nameless (in on_update of ant #2)")
  t:equal(log, { "first", 1 / 60, "last" })
end)

scene("shortcuts: an on_stay that is given while touches are delivered runs in that tick", function(t)
  entity("zone", { extends = "ghost", collides_with = "it" })
  local early, late = world.spawn("zone", { x = 100 }), world.spawn("zone")
  local it = world.spawn("ghost", { groups = "it", x = 4 })
  t:step(3)
  local seen
  function early.on_enter()
    it.x = 50
    function late.on_stay(_, _, contact) seen = { contact.x, contact.dx } end
  end
  world.spawn("ghost", { groups = "it", x = 100 })
  t:step()
  t:equal(seen, { 6, 1 })
end)

scene("shortcuts: a striker spares each of a crowd for its own time", function(t)
  local blade, foes = world.spawn("ghost", { hits = "foe" }), {}
  for index = 1, 40 do
    foes[index] = world.spawn("ghost", { groups = "foe", health = 99 })
    blade:spare(foes[index], 10 / 60)
    t:step()
  end
  for index, foe in ipairs(foes) do t:equal(foe.health, 99 - math.max(0, 32 - index)) end
end)

scene("shortcuts: a field reads the same from a script as from Lua's library", function(t)
  entity("ant", { extends = "ghost", legs = 6, health = 3 })
  local ant, gone = world.spawn("ant", { x = 1.5, vx = 2, facing = -1 }), world.spawn("ant", { x = 7 })
  gone:destroy()
  t:step()
  for _, one in ipairs({ ant, gone }) do
    for _, name in ipairs({ "x", "vx", "facing", "health", "legs", "id", "max_vx", "grounded", "unheard_of" }) do
      -- `gsub` looks the name up in the entity, and keeps it for nil or false.
      t:equal(tostring(one[name] or name), (name:gsub(".+", one)))
    end
  end
  t:equal({ ant.alive, gone.alive, ant.grounded, ant.max_vx }, { true, false, false })
end)

scene("shortcuts: a walker meets what is put on the floor ahead of it", function(t)
  t:level("b.........\nb.........\n##########", { b = { entity = "box", vx = 60 } })
  local box = world.all("box")[2]
  t:step(5)
  world.set_tile_at(72, 24, "#")
  t:step(70)
  t:equal({ box.x + box.w, box.vx }, { 64, 0 })
  world.set_tile_at(72, 24, ".")
  box.vx = 60
  t:step(2)
  world.set_tile_at(104, 40, ".")
  world.set_tile_at(120, 40, ".")
  t:step(50)
  t:ok(box.bottom > 32 and not box.grounded)
end)
