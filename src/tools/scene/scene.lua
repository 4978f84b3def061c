-- What a file of scenes sees: `scene`, and the assertions of `t`.
local engine = ...

local fail, show = engine.fail, engine.show

local DEFAULT_TOLERANCE = 0.01
local DEFAULT_WAIT = 600
local MOST_STEPS = 2000000

local t = engine.shallow_copy(engine.scene_controls)
local assertions, steps = 0, 0

-- Each step gives the scene its time afresh, so only a count can end `while not done do t:step() end`.
function t.step(...)
  steps = steps + 1
  if steps > MOST_STEPS then fail("t:step has reached its limit of 2,000,000 calls: is there an endless loop?") end
  engine.scene_controls.step(...)
end

local function assertion(name, check)
  t[name] = function(self, ...)
    if self ~= t then fail("t:%s is a method: call it with a colon", name) end
    assertions = assertions + 1
    return check(...)
  end
end

local function failed(message, finding, ...)
  fail("%s%s", message ~= nil and engine.tostring(message) .. ": " or "", finding:format(...))
end

assertion("ok", function(value, message)
  if not value then failed(message, "got %s, wanted a true value", show(value)) end
  return value
end)

assertion("equal", function(got, want, message)
  if not engine.deep_equal(got, want) then failed(message, "got %s, wanted %s", show(got), show(want)) end
end)

assertion("near", function(got, want, tolerance, message)
  if type(tolerance) == "string" then tolerance, message = nil, tolerance end
  tolerance = tolerance or DEFAULT_TOLERANCE
  engine.expect("t:near", "want", want, "number")
  engine.expect("t:near", "the tolerance", tolerance, "number")
  local is_near = type(got) == "number" and (got == want or math.abs(got - want) <= tolerance)
  if not is_near then failed(message, "got %s, wanted %s within %s", show(got), show(want), show(tolerance)) end
end)

assertion("fails", function(f, text, message)
  engine.expect("t:fails", "f", f, "function")
  if text ~= nil then engine.expect("t:fails", "the text", text, "string") end
  local ok, failure = xpcall(f, engine.describe)
  if not engine.in_handler() then engine.restart_clock() end
  if ok then failed(message, "got no error, wanted one containing %s", show(text or "")) end
  local raised = tostring(engine.describe(failure))
  if text and not string.find(raised, text, 1, true) then
    failed(message, "got the error %s, wanted one containing %s", show(raised), show(text))
  end
  return raised
end)

assertion("wait_until", function(condition, most, message)
  if type(most) == "string" then most, message = nil, most end
  most = most or DEFAULT_WAIT
  engine.expect("t:wait_until", "f", condition, "function")
  engine.expect("t:wait_until", "max", most, "number")
  local ticks = 0
  while not condition() do
    if ticks >= most then failed(message, "waited %d ticks, and the condition never held", ticks) end
    t:step()
    ticks = ticks + 1
  end
  return ticks
end)

assertion("solve", function(options) return engine.solve(t, options) end)

setmetatable(t, { __index = function(_, key) fail("%s", engine.unknown("call of t", engine.tostring(key), t)) end })

local scenes, declaring = {}, false

local function scene(name, body)
  if not declaring then fail("scene() belongs at a file's top level") end
  engine.expect("scene", "the name", name, "string")
  engine.expect("scene", "the second argument", body, "function")
  local _, line = engine.where()
  -- A file that another requires keeps its scenes for its own run.
  if #engine.scene_layer.running == 1 then scenes[#scenes + 1] = { name = name, body = body, line = line } end
end

-- A scene's globals are its own, over those of whichever run of the game's scripts is in force.
local function new_environment()
  local assigned = {}
  local function require(name)
    return engine.require_from({ engine.current, engine.current.vendor, engine.scene_layer }, name)
  end
  return setmetatable({ scene = scene, require = require }, {
    __metatable = "globals",
    __index = function(_, name)
      if not assigned[name] then return engine.current.environment[name] end
    end,
    __newindex = function(environment, name, value)
      if name == "game" or rawget(engine.current.environment, name) ~= nil then
        engine.current.environment[name] = value
      else
        assigned[name] = true
        rawset(environment, name, value)
      end
    end,
  })
end

function engine.declare_scenes(path)
  engine.in_scene, declaring = true, true
  engine.give_modules(engine.scene_layer, "tests", new_environment())
  engine.run_file(engine.scene_layer, path)
  declaring = false
  return scenes
end

function engine.run_scene(index)
  if not scenes[index] then fail("the file declared other scenes this time than the last") end
  engine.restart_clock()
  scenes[index].body(t)
  if assertions == 0 then fail("the scene asserts nothing") end
end
