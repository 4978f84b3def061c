-- The console's commands, and `inspect`.

local Probe = entity("probe", { gravity = 0, health = 3, groups = { "probes" }, speed = 5, color = "#ff0000" })

scene("a command gives its results as text, and has self", function(t)
  local probe = world.spawn("probe")
  t:equal(t:console("self.health, { 1, a = 'b' }, nil", probe), '3, { 1, a = "b" }, nil')
  t:equal(t:console("self.health = 1 game.cheated = true", probe), "")
  t:equal({ probe.health, game.cheated }, { 1, true })
  t:console("remembered = 4")
  t:equal(t:console("remembered + 1"), "5")
end)

scene("a command that fails says why, and the scene goes on", function(t)
  local results, failure = t:console("game.none.x")
  t:equal({ results, failure:match(": (.*)") }, { false, "attempt to index a nil value (field 'none')" })
  t:ok(select(2, t:console("self.x")):find("there is none"))
  t:ok(select(2, t:console("wrold.tick")):find('did you mean "world"'))
  t:ok(select(2, t:console("if")):find("unexpected symbol"))
  t:ok(select(2, t:console("wait(1)")):find("start_task"))
end)

scene("inspect shows tables whole, cycles once, and calls no metamethod", function(t)
  local shared = { 1 }
  local value = { shared, shared, ["end"] = 0.5, ["a b"] = "x\n" }
  value.me = value
  t:equal(inspect(value), '{ { 1 }, { 1 }, ["a b"] = "x\\n", ["end"] = 0.5, me = <cycle> }')
  t:equal(inspect(setmetatable({}, { __index = error, __pairs = error, __tostring = error })), "{}")
  t:ok(inspect(function() end):find("^the function at tests/console.lua:%d+$"))
  t:equal({ inspect(nil), inspect("a"), inspect(Probe) }, { "nil", '"a"', "the type probe" })
end)

scene("inspect cuts short what is long or deep", function(t)
  local long, deep = {}, {}
  for index = 1, 5000 do long[index], deep = index, { deep, deep } end
  t:ok(inspect(long):find("... 4900 more", 1, true))
  t:ok(#inspect(deep) < 5000)
end)

scene("inspect shows an entity's fields, and only names one that is inside a value", function(t)
  local probe = world.spawn("probe", { x = 4, note = { "hi" } })
  local text = inspect(probe)
  for _, part in ipairs({ "probe #1 {", "x = 4", "health = 3", "groups = {probes}", "speed = 5", 'note = { "hi" }' }) do
    t:ok(text:find(part, 1, true), part .. " is not in " .. text)
  end
  t:equal(inspect({ probe }), "{ probe #1 }")
  probe:destroy()
  t:step()
  t:ok(inspect(probe):find("alive = false"))
end)

scene("pause_here does not stop a scene", function(t)
  world.spawn("probe"):after(0, pause_here)
  t:step(3)
  t:equal(world.tick, 3)
end)
