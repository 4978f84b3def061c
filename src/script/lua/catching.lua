-- The sandbox's ways of catching errors: `pcall`, `xpcall` and coroutines. None can swallow the time limit.
local engine = ...

local close, resume, status = coroutine.close, coroutine.resume, coroutine.status

local function for_scripts(raised)
  return engine.expired() and engine.describe(raised) or engine.for_scripts(raised)
end

local function caught(ok, ...)
  if ok then return ok, ... end
  if engine.expired() then error((...), 0) end
  -- Lua calls no message handler when it is out of memory.
  if (...) == "not enough memory" then return false, engine.OUT_OF_MEMORY end
  return ok, ...
end

function engine.pcall(f, ...)
  return caught(xpcall(f, for_scripts, ...))
end

function engine.xpcall(f, handler, ...)
  engine.expect("xpcall", "the handler", handler, "function")
  return caught(xpcall(f, function(raised)
    -- The time limit does not reach code that runs while it is being raised.
    if engine.expired() then return engine.describe(raised) end
    return handler(engine.for_scripts(raised))
  end, ...))
end

local coroutines = engine.shallow_copy(coroutine)
engine.coroutine = coroutines

-- Lua leaves the hook off in a coroutine that the hook has ended, so its `__close` handlers must never run.
local killed = engine.weak_table()

local function note_if_killed(thread)
  if engine.expired() then killed[thread] = engine.overtime() end
  return killed[thread]
end

local function returned(thread, ok, ...)
  if ok then return ok, ... end
  if engine.expired() then
    note_if_killed(thread)
    error(engine.describe((...), thread), 0)
  end
  return false, engine.for_scripts((...), thread)
end

function coroutines.resume(thread, ...)
  engine.expect("coroutine.resume", "the coroutine", thread, "thread")
  return returned(thread, resume(thread, ...))
end

function coroutines.close(thread)
  engine.expect("coroutine.close", "the coroutine", thread, "thread")
  if killed[thread] then return false, killed[thread] end
  return returned(thread, close(thread))
end

local function close_if_failed(thread, describe, ok, ...)
  if ok then return ok, ... end
  local raised = ...
  local failure = (engine.expired() and engine.describe or describe)(raised, thread)
  if status(thread) ~= "dead" or note_if_killed(thread) then return false, failure end
  -- An error in a `__close` takes the place of the one that led to it.
  local is_closed, last = close(thread)
  if is_closed or rawequal(last, raised) or engine.as_first_release then return false, failure end
  return false, (engine.expired() and engine.describe or describe)(last)
end

--- Resumes a task. If it fails, its to-be-closed variables are closed, and the second result is the failure.
function engine.resume_and_close(thread, ...)
  return close_if_failed(thread, engine.describe, resume(thread, ...))
end

local function raise_if_failed(ok, ...)
  if not ok then error((...), 0) end
  return ...
end

function coroutines.wrap(f)
  engine.expect("coroutine.wrap", "the argument", f, "function")
  local thread = coroutine.create(f)
  return function(...) return raise_if_failed(close_if_failed(thread, engine.for_scripts, resume(thread, ...))) end
end
