-- Timers and tasks. Each entity lists its own; the world only knows when to wake it.
local engine = ...

local INNER, fail, methods = engine.INNER, engine.fail, engine.methods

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

local function cancel(handle)
  if getmetatable(handle) ~= "timer" or not rawget(handle, INNER) then
    fail("cancel needs a timer as self: write timer:cancel(), with a colon")
  end
  engine.may_change("cancel")
  rawget(handle, INNER).done = true
end

local HANDLE_MEMBERS = { active = true, cancel = true }

local Handle = {
  __metatable = "timer",
  __tostring = function() return "timer" end,
  __index = function(handle, key)
    if key == "cancel" then return cancel end
    local timer = rawget(handle, INNER)
    if key == "active" then return is_pending(timer) and timer.entity.alive end
    engine.missing_member("a timer", key, HANDLE_MEMBERS)
  end,
}

local function drop_finished(inner)
  local kept = {}
  for _, timer in ipairs(inner.timers) do
    if is_pending(timer) then kept[#kept + 1] = timer end
  end
  inner.timers, inner.tidy_at = kept, 2 * #kept + 8
end

local function add(entity, timer)
  local inner = engine.inner(entity)
  timer.entity, timer.scope = entity, inner.opening
  inner.timers = inner.timers or {}
  if #inner.timers >= (inner.tidy_at or 8) then drop_finished(inner) end
  inner.timers[#inner.timers + 1] = timer
  return setmetatable({ [INNER] = timer }, Handle)
end

local function method_named(entity, name)
  local method = entity[name]
  if type(method) == "function" then return method end
  local known = {}
  for key, value in next, engine.class_of_entity(entity).members do
    if type(value) == "function" then known[key] = true end
  end
  fail("%s: %s", engine.name_of(entity), engine.unknown("method", name, known))
end

local function start_timer(caller, entity, seconds, action, ...)
  engine.check_self(caller, entity)
  local ticks = engine.ticks_in(caller, seconds)
  if type(action) == "string" then
    method_named(entity, action)
  elseif type(action) ~= "function" and (action ~= nil or caller == "every") then
    fail("%s: f must be a method's name or a function, not %s", caller, engine.show(action))
  end
  local arguments = select("#", ...) > 0 and table.pack(...) or nil
  local timer = { due = engine.wake_in(entity, ticks), action = action, arguments = arguments }
  if caller == "every" then
    timer.period = ticks
    if engine.api >= 2 then timer.seconds, timer.start, timer.rounds = seconds, timer.due - ticks, 1 end
  end
  return add(entity, timer)
end

function methods.after(entity, ...) return start_timer("after", entity, ...) end

function methods.every(entity, ...) return start_timer("every", entity, ...) end

local tasks = engine.weak_table()

local function resume(task, ...)
  task.due, task.ticks = math.maxinteger, 1
  local ok, raised = engine.resume_and_close(task.thread, ...)
  if coroutine.status(task.thread) == "dead" then
    task.done = true
    if not ok then error(raised, 0) end
  else
    task.due = engine.wake_in(task.entity, task.ticks)
  end
end

function methods.start_task(entity, body, ...)
  engine.check_self("start_task", entity)
  if type(body) == "string" then body = method_named(entity, body) end
  engine.expect("start_task", "f", body, "function")
  local task = { thread = coroutine.create(body), due = math.maxinteger }
  tasks[task.thread] = task
  local handle = add(entity, task)
  if entity.alive then resume(task, entity, ...) end
  return handle
end

function engine.globals.wait(seconds, surplus)
  if surplus then engine.warn_of_options("wait", surplus) end
  local task = tasks[coroutine.running()]
  if not task or not coroutine.isyieldable() then fail("wait works only in a function given to start_task") end
  task.ticks = engine.ticks_in("wait", seconds == nil and 0 or seconds)
  coroutine.yield()
end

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
  if type(action) == "string" then action = method_named(timer.entity, action) end
  if action then action(timer.entity, table.unpack(arguments, 1, arguments.n)) end
end

--- Fires an entity's due timers in the order they were started. One that fails does not hold up the rest.
function engine.run_timers(entity, now)
  local inner, first_failure = engine.inner(entity), nil
  local timers = inner.timers or {}
  for index = 1, #timers do
    local timer = timers[index]
    if timer.due <= now and is_pending(timer) and entity.alive and not (first_failure and engine.expired()) then
      local ok, failure = xpcall(fire, engine.describe, timer, now)
      if not ok and not first_failure then
        first_failure = failure
        -- The time limit may cut short the search for the next alarm.
        engine.wake_in(entity, 1)
      end
    end
  end
  local next_due = math.maxinteger
  for _, timer in ipairs(inner.timers or timers) do
    if timer.due < next_due and is_pending(timer) then next_due = timer.due end
  end
  if next_due < math.maxinteger then engine.wake_in(entity, next_due - now) else inner.timers = nil end
  if first_failure then error(first_failure, 0) end
end
