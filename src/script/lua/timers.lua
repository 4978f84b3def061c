-- Timers and tasks. Each entity lists its own; the world only knows when to wake it.
--
-- Those with no entity are listed in lanes, each with a clock: one for each pause that they were started under.
local engine = ...

local INNER, fail, methods, world = engine.INNER, engine.fail, engine.methods, engine.libraries.world.functions

local NEVER = math.maxinteger

function engine.check_self(caller, entity)
  if not engine.is_entity(entity) then
    fail("%s needs an entity as self, not %s: write entity:%s(), with a colon", caller, engine.show(entity), caller)
  end
  engine.may_change(caller)
end

local function is_pending(timer)
  return not timer.done and not (timer.scope and timer.scope.ended)
end
engine.is_pending = is_pending

local function is_active(timer) return is_pending(timer) and (not timer.entity or timer.entity.alive) end

-- Lanes

-- Oldest first, and the number of the newest pause that held the last tick.
local lanes, holding = {}, 0

--- The lane that runs through the pause of that number, and all older ones.
local function lane_for(pause)
  for _, lane in ipairs(lanes) do
    if lane.pause == pause then return lane end
  end
  lanes[#lanes + 1] = { pause = pause, now = 0, next_due = NEVER, timers = {} }
  engine.has_world_timers(true)
  return lanes[#lanes]
end

local function set_due(timer, ticks)
  local lane = timer.lane
  if lane then
    timer.due = lane.now + ticks
    lane.next_due = math.min(lane.next_due, timer.due)
  else
    timer.due = engine.wake_in(timer.entity, ticks)
  end
end

-- Handles

local function cancel(handle)
  if getmetatable(handle) ~= "timer" or not rawget(handle, INNER) then
    fail("cancel needs a timer as self: write timer:cancel(), with a colon")
  end
  engine.may_change("cancel")
  local timer = rawget(handle, INNER)
  if timer.claims then engine.cancel_tween(timer) else timer.done = true end
end

local HANDLE_MEMBERS = { active = true, cancel = true }

local Handle = {
  __metatable = "timer",
  __tostring = function() return "timer" end,
  __index = function(handle, key)
    if key == "cancel" then return cancel end
    if key == "active" then return is_active(rawget(handle, INNER)) end
    engine.missing_member("a timer", key, HANDLE_MEMBERS)
  end,
}

function engine.handle_of(timer) return setmetatable({ [INNER] = timer }, Handle) end

--- `owner` is a lane, or the table that the engine keeps for an entity.
local function enlist(owner, timer)
  local timers = owner.timers or {}
  if #timers >= (owner.tidy_at or 8) then
    timers = {}
    for _, other in ipairs(owner.timers) do
      if is_pending(other) and other.lane == timer.lane then timers[#timers + 1] = other end
    end
    owner.tidy_at = 2 * #timers + 8
  end
  timers[#timers + 1], owner.timers = timer, timers
end

-- The task, or the timer of a closure, whose code is running.
local running

local function add(entity, timer)
  local source, line = engine.caller()
  timer.source, timer.line = source, line
  if entity then
    local inner = engine.inner(entity)
    timer.entity, timer.scope = entity, inner.opening
    enlist(inner, timer)
  else
    timer.lane = lane_for(engine.newest_pause())
    enlist(timer.lane, timer)
  end
  -- Old code starts more old code, so a redo must go back to the first. A state's `on_begin` is never old.
  if running and running.source == source and not timer.scope then timer.first = running.first or running end
  return engine.handle_of(timer)
end

-- Timers

local function method_named(entity, name)
  local method = entity[name]
  if type(method) == "function" then return method end
  local known = {}
  for key, value in next, engine.class_of_entity(entity).members do
    if type(value) == "function" then known[key] = true end
  end
  fail("%s: %s", engine.name_of(entity), engine.unknown("method", name, known))
end

local function start_timer(caller, entity, repeats, seconds, action, ...)
  local ticks = engine.ticks_in(caller, seconds)
  if entity and type(action) == "string" then
    method_named(entity, action)
  elseif type(action) ~= "function" and (action ~= nil or repeats) then
    fail("%s: f must be %sa function, not %s", caller, entity and "a method's name or " or "", engine.show(action))
  end
  local arguments = select("#", ...) > 0 and table.pack(...) or nil
  -- The fields that are set later are named, so that the table is made at its full size.
  local timer = { due = NEVER, action = action, arguments = arguments, entity = nil, source = nil, line = nil }
  local handle = add(entity, timer)
  set_due(timer, ticks)
  if repeats then
    timer.period = ticks
    if engine.api >= 2 or not entity then timer.seconds, timer.start, timer.rounds = seconds, timer.due - ticks, 1 end
  end
  return handle
end

for name, repeats in next, { after = false, every = true } do
  methods[name] = function(entity, ...)
    engine.check_self(name, entity)
    return start_timer(name, entity, repeats, ...)
  end
  world[name] = function(...)
    engine.may_change("world." .. name)
    return start_timer("world." .. name, nil, repeats, ...)
  end
end

-- Tasks

local tasks = engine.weak_table()
local finish

--- Adds where a task or a timer was started to its failure.
local function note_failure(timer, failure)
  engine.note_failed_timer(engine.birth(timer.first or timer))
  -- Running out of memory raises only a string.
  if timer.source and type(failure) == "table" then
    failure.traceback = string.format(
      "%s%s%s:%d: where the %s was started", failure.traceback, failure.traceback == "" and "" or "\n",
      string.sub(timer.source, 2), timer.line, timer.thread and "task" or "timer")
  end
  return failure
end

local function resume(task, ...)
  task.due, task.ticks, task.awaited = NEVER, 1, nil
  local pause = task.lane and engine.newest_pause()
  local outer = running
  running = task
  local ok, raised = engine.resume_and_close(task.thread, ...)
  running = outer
  if coroutine.status(task.thread) == "dead" then
    task.done = true
    if not ok then error(note_failure(task, raised), 0) end
    return finish(task)
  end
  -- A task that pauses the world runs on, or nothing could end its cutscene.
  if pause and engine.newest_pause() > math.max(pause, task.lane.pause) then
    task.lane = lane_for(engine.newest_pause())
    enlist(task.lane, task)
  end
  if task.ticks then set_due(task, task.ticks) end
end

--- Marks a timer as done. The tasks that wait for it go on at once if `at_once` and they can, else in their next tick.
function engine.finish_timer(timer, at_once)
  local waiters = timer.waiters
  timer.done, timer.waiters = true, nil
  if not waiters then return end
  -- First for all, in case one of them fails.
  for _, task in ipairs(waiters) do
    if task.awaited == timer and is_active(task) then set_due(task, 1) end
  end
  for _, task in ipairs(at_once and waiters or {}) do
    local runs = task.lane and task.lane.pause >= holding or task.entity and engine.takes_part(task.entity)
    if task.awaited == timer and runs and is_active(task) then resume(task) end
  end
end

function finish(timer)
  if timer.waiters then engine.finish_timer(timer, true) end
end

local function start_task(entity, body, ...)
  local task = { thread = coroutine.create(body), due = NEVER, ticks = 1, entity = nil, source = nil, line = nil }
  tasks[task.thread] = task
  local handle = add(entity, task)
  if is_active(task) then resume(task, ...) end
  return handle
end

function methods.start_task(entity, body, ...)
  engine.check_self("start_task", entity)
  if type(body) == "string" then body = method_named(entity, body) end
  engine.expect("start_task", "f", body, "function")
  return start_task(entity, body, entity, ...)
end

function world.start_task(body, ...)
  engine.may_change("world.start_task")
  engine.expect("world.start_task", "f", body, "function")
  return start_task(nil, body, ...)
end

local function running_task(caller)
  local task = tasks[coroutine.running()]
  if not task or not coroutine.isyieldable() then fail("%s works only in a function given to start_task", caller) end
  return task
end

local function wait_for(task, timer)
  if timer == task then fail("wait: a task cannot wait for itself") end
  if not is_active(timer) then return end
  timer.waiters = timer.waiters or {}
  table.insert(timer.waiters, task)
  repeat
    -- A tween tells of its end, however that comes. Other timers may end in silence, with their entity or state.
    task.awaited, task.ticks = timer, not timer.claims and 1 or nil
    coroutine.yield()
  until not is_active(timer)
end

function engine.globals.wait(seconds, surplus)
  if surplus then engine.warn_of_options("wait", surplus) end
  local task = running_task("wait")
  if getmetatable(seconds) == "timer" then return wait_for(task, rawget(seconds, INNER)) end
  task.ticks = engine.ticks_in("wait", seconds == nil and 0 or seconds)
  coroutine.yield()
end

function engine.globals.wait_until(condition)
  running_task("wait_until")
  engine.expect("wait_until", "f", condition, "function")
  while not condition() do coroutine.yield() end
end

-- Firing

local NO_ARGUMENTS = { n = 0 }

local function next_round(timer, now)
  if not timer.seconds then return now + timer.period end
  -- Measured from the start, so that the roundings do not add up.
  timer.rounds = timer.rounds + 1
  return math.max(now + 1, timer.start + engine.ticks_in("every", timer.rounds * timer.seconds))
end

local function fire(timer, now)
  if timer.thread then return resume(timer) end
  if timer.period then timer.due = next_round(timer, now) else timer.done = true end
  local action, arguments = timer.action, timer.arguments or NO_ARGUMENTS
  if type(action) == "string" then action = method_named(timer.entity, action) else running = timer end
  if action and timer.entity then
    action(timer.entity, table.unpack(arguments, 1, arguments.n))
  elseif action then
    action(table.unpack(arguments, 1, arguments.n))
  end
  running = nil
  if timer.done then finish(timer) end
end

local function fire_timed(timer, now)
  local began = engine.seconds()
  fire(timer, now)
  local owner, kind = timer.entity and timer.entity.type_name or "world", timer.thread and "task" or "timer"
  engine.charge(string.format("%s:%s %s", owner, kind, engine.place_of_timer(timer)), began)
end

--- The file and line that started it.
---@return string
function engine.place_of_timer(timer)
  return timer.source and string.sub(timer.source, 2) .. ":" .. timer.line or "the console"
end

--- Fires the due timers of an entity or of a lane, in the order they were started. One that fails does not hold up the
--- rest. Returns when the next is due, and the first failure.
local function fire_due(owner, now, entity, lane)
  local timers, first_failure = owner.timers or {}, nil
  for index = 1, #timers do
    local timer = timers[index]
    if timer.due <= now and timer.lane == lane and is_active(timer) and not (first_failure and engine.expired()) then
      local ok, failure = xpcall(engine.is_profiled and fire_timed or fire, engine.describe, timer, now)
      if not ok and running == timer then note_failure(timer, failure) end
      running = nil
      if not ok and not first_failure then
        first_failure = failure
        -- The time limit may cut short the search for the next alarm.
        if entity then engine.wake_in(entity, 1) end
      end
    end
  end
  local next_due = nil
  for _, timer in ipairs(owner.timers or timers) do
    if timer.due <= (next_due or NEVER) and timer.lane == lane and is_pending(timer) then next_due = timer.due end
  end
  return next_due, first_failure
end

function engine.run_timers(entity, now)
  local inner = engine.inner(entity)
  local next_due, failure = fire_due(inner, now, entity, nil)
  if not next_due then
    inner.timers, inner.tidy_at = nil, nil
  elseif next_due < NEVER then
    engine.wake_in(entity, next_due - now)
  end
  if failure then error(failure, 0) end
end

--- `pause` is the number of the newest in force, or 0.
function engine.run_world_timers(pause)
  holding = pause
  local count, first_failure = #lanes, nil
  -- Every clock first, so that a timer started in one lane's turn is not due early in another's.
  for _, lane in ipairs(lanes) do
    if lane.pause >= pause then lane.now = lane.now + 1 end
  end
  for index = 1, count do
    local lane = lanes[index]
    if lane.pause >= pause and lane.next_due <= lane.now then
      local next_due, failure = fire_due(lane, lane.now, nil, lane)
      lane.next_due, lane.timers, first_failure = next_due or NEVER, next_due and lane.timers, first_failure or failure
      if not next_due then lane.tidy_at = nil end
    end
  end
  for index = #lanes, 1, -1 do
    if not lanes[index].timers then table.remove(lanes, index) end
  end
  if not lanes[1] then engine.has_world_timers(false) end
  if first_failure then error(first_failure, 0) end
end

--- An entity's timers and tasks that are still to run, or with none, the world's.
---@return table[]
function engine.timers_of(entity)
  local pending = {}
  for _, owner in ipairs(entity and { rawget(entity, INNER) } or lanes) do
    for _, timer in ipairs(owner.timers or {}) do
      if is_pending(timer) and (entity or timer.lane == owner) then pending[#pending + 1] = timer end
    end
  end
  return pending
end

function engine.end_world_timers()
  for _, lane in ipairs(lanes) do
    for _, timer in ipairs(lane.timers or {}) do timer.done = true end
  end
  lanes, holding = {}, 0
end
