-- `t:solve`: its options, and playing what it found. The search is in solving.rs.
local engine = ...

local fail, controls = engine.fail, engine.solver_controls

local OPTIONS = {
  goal = "function", always = "function", within = "function", cell = "function", actions = "table", ticks = "number",
}

---@type { goal: function?, always: function?, within: function?, cell: function?, actions: string[]?, ticks: number? }
local options = {}
local calls = 0
--- In a worker: the coroutine that runs the scene, and the call at which it stops.
---@type thread?, integer?
local scene_thread, last_call

--- Calls one of the options, and says in any error which that was.
---@param name string
---@return any
local function ask(name)
  local ok, result = xpcall(options[name], engine.describe)
  if ok then return result end
  result.message = ("t:solve: `%s` raised an error: %s"):format(name, result.message)
  error(result, 0)
end

--- How play ends here, if it does.
---@return "broken"|"goal"|"outside"|nil
function engine.judge()
  if options.always and not ask("always") then return "broken" end
  if options.goal and ask("goal") then return "goal" end
  if options.within and not ask("within") then return "outside" end
end

---@return string
function engine.name_cell()
  return options.cell and engine.show(ask("cell")) or ""
end

---@param given any
local function check(given)
  engine.expect("t:solve", "the options", given, "table")
  for _, key in ipairs(engine.sorted_keys(given)) do
    if not OPTIONS[key] then fail("t:solve: %s", engine.unknown("option", engine.tostring(key), OPTIONS)) end
    engine.expect("t:solve", key, given[key], OPTIONS[key])
  end
  for _, key in ipairs(engine.sorted_keys(given.actions or {})) do
    if math.type(key) ~= "integer" then fail("t:solve: actions must be a list of names") end
    engine.expect("t:solve", "each action", given.actions[key], "string")
  end
  if given.ticks and not (given.ticks >= 1 and given.ticks % 1 == 0) then
    fail("t:solve: ticks must be a whole number above 0, not %s", engine.show(given.ticks))
  end
  local thread, is_main = coroutine.running()
  if engine.in_handler() then fail("t:solve cannot be called from a handler, in the middle of a tick") end
  if not is_main and thread ~= scene_thread then fail("t:solve cannot be called from a coroutine") end
end

--- Returns how many ticks it has played.
---@param t table
---@param given table?
---@return integer
function engine.solve(t, given)
  given = given == nil and {} or given
  check(given)
  options = given
  if options.within and engine.judge() == "outside" then fail("t:solve: `within` does not hold at the start") end
  -- Only calls that search are counted, as the count is the index of the result.
  calls = calls + 1
  if calls == last_call then coroutine.yield() end
  local has_judge = (options.goal or options.always or options.within or options.cell) ~= nil
  local ticks, failure = controls.search(
    t, calls, options.goal ~= nil, options.always ~= nil, has_judge, options.ticks, options.actions)
  controls.let_go(t)
  for tick = 1, ticks do
    -- The search asked after every tick, and the answer may have left a trace.
    engine.judge()
    local ok, raised = xpcall(controls.play, engine.describe, t, calls, tick)
    if not ok then
      if failure and tick == ticks then raised.message = raised.message .. "\n" .. failure end
      error(raised, 0)
    end
  end
  if failure then fail("%s", failure) end
  if options.goal then engine.judge() end
  return ticks
end

---@param index integer
---@param call integer
function engine.run_scene_to_solve(index, call)
  scene_thread, last_call = coroutine.create(engine.run_scene), call
  local ok, failure = engine.resume_and_close(scene_thread, index)
  if not ok then error(failure, 0) end
  if calls ~= call then fail("the scene did not come to its t:solve when it was run again") end
end
