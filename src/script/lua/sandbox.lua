-- The globals that scripts start with: the safe, repeatable part of Lua's library, and the engine's tables.
local engine = ...

local fail, copy = engine.fail, engine.shallow_copy

-- Catching errors

-- Running out of time cannot be caught, or a loop around `pcall` would never end.
local function unless_expired(ok, ...)
  if not ok and engine.expired() then error((...), 0) end
  return ok, ...
end

local function for_scripts(raised)
  return engine.expired() and engine.describe(raised) or engine.for_scripts(raised)
end

-- Lua calls no message handler when it is out of memory.
local function name_the_limit(ok, ...)
  if not ok and (...) == "not enough memory" then return false, engine.OUT_OF_MEMORY end
  return unless_expired(ok, ...)
end

local function safe_pcall(f, ...)
  return name_the_limit(xpcall(f, for_scripts, ...))
end

local function safe_xpcall(f, handler, ...)
  engine.expect("xpcall", "the handler", handler, "function")
  return name_the_limit(xpcall(f, function(raised)
    -- The time limit does not reach code that runs while it is being raised.
    if engine.expired() then return engine.describe(raised) end
    return handler(engine.for_scripts(raised))
  end, ...))
end

local function resumed(thread, ok, ...)
  if ok then return ok, ... end
  if engine.expired() then error(engine.describe((...), thread), 0) end
  return false, engine.for_scripts((...), thread)
end

local coroutines = copy(coroutine)

function coroutines.resume(thread, ...)
  engine.expect("coroutine.resume", "the coroutine", thread, "thread")
  return resumed(thread, coroutine.resume(thread, ...))
end

local function raise_if_failed(ok, ...)
  if not ok then error((...), 0) end
  return ...
end

function coroutines.wrap(f)
  engine.expect("coroutine.wrap", "the argument", f, "function")
  local thread = coroutine.create(f)
  return function(...) return raise_if_failed(resumed(thread, coroutine.resume(thread, ...))) end
end

-- Text with no addresses

local serials, last_serial

local function safe_tostring(value)
  local kind = type(value)
  if kind == "number" and value ~= value then return "nan" end
  if kind ~= "table" and kind ~= "function" and kind ~= "thread" then return tostring(value) end
  local metatable = debug.getmetatable(value)
  if metatable and rawget(metatable, "__tostring") ~= nil then return tostring(value) end
  if not serials[value] then
    -- Drawing must not use up numbers that play would have had.
    if engine.is_drawing() then return kind end
    last_serial = last_serial + 1
    serials[value] = last_serial
  end
  return kind .. ": #" .. serials[value]
end

local strings = copy(string)
strings.dump = nil

function strings.format(pattern, ...)
  local values = table.pack(...)
  for index = 1, values.n do
    local kind = type(values[index])
    if kind == "table" or kind == "function" or kind == "thread" then values[index] = safe_tostring(values[index]) end
  end
  if type(pattern) == "string" and string.find(string.gsub(pattern, "%%%%", ""), "%%[-%d]*p") then
    fail("string.format: %%p is not offered, since addresses differ from run to run")
  end
  return string.format(pattern, table.unpack(values, 1, values.n))
end

local function print_line(...)
  local parts = table.pack(...)
  for index = 1, parts.n do parts[index] = safe_tostring(parts[index]) end
  engine.write_line(table.concat(parts, "\t"))
end

-- Random numbers

local maths = copy(math)

function maths.random(...)
  engine.may_change("math.random")
  return math.random(...)
end

function maths.randomseed(...)
  engine.may_change("math.randomseed")
  -- With no seed Lua would take one from the clock.
  if select("#", ...) == 0 then return math.randomseed(math.random(0)) end
  return math.randomseed(...)
end

function engine.reseed(seed)
  math.randomseed(seed)
  serials, last_serial = setmetatable({}, { __mode = "k" }), 0
end
engine.reseed(0)

function engine.next_seed() return math.random(0) end

-- The rest

local tables = copy(table)
tables.sort = engine.sort

local function safe_setmetatable(t, metatable)
  for _, key in ipairs({ "__gc", "__mode" }) do
    if type(metatable) == "table" and rawget(metatable, key) ~= nil then
      fail("setmetatable: %s is not offered, since it would let the garbage collector's timing change the game", key)
    end
  end
  return setmetatable(t, metatable)
end

local function safe_rawset(t, key, value)
  if engine.is_entity(t) and engine.reserved[key] ~= nil then
    t[key] = value
    return t
  end
  return rawset(t, key, value)
end

local BASICS = {
  _VERSION = _VERSION, assert = assert, error = error, getmetatable = getmetatable, ipairs = ipairs,
  rawequal = rawequal, rawget = rawget, rawlen = rawlen, select = select, tonumber = tonumber, type = type,
  next = engine.next, pairs = engine.pairs, pcall = safe_pcall, xpcall = safe_xpcall, print = print_line,
  rawset = safe_rawset, setmetatable = safe_setmetatable, tostring = safe_tostring,
}

local STANDARD = { coroutine = coroutines, math = maths, string = strings, table = tables, utf8 = utf8 }

local WITHHELD = {
  io = true, os = true, debug = true, package = true, dofile = true, loadfile = true, collectgarbage = true,
}

-- A method of a string is the sandbox's, else one that the scripts in force added to their `string`.
local string_methods = setmetatable(copy(strings), {})
debug.getmetatable("").__index, debug.getmetatable("").__metatable = string_methods, "string"

function engine.use_string_methods_of(environment)
  getmetatable(string_methods).__index = rawget(environment, "string")
end

local function engine_table(name, library)
  local function unknown(key)
    local known = copy(library.functions)
    for property in next, library.getters do known[property] = true end
    fail("%s", engine.unknown("field of " .. name, safe_tostring(key), known))
  end
  return setmetatable(copy(library.functions), {
    __metatable = "library",
    __index = function(_, key) return (library.getters[key] or unknown(key))() end,
    __newindex = function(_, key, value)
      if library.getters[key] and not library.setters[key] then fail("%s.%s is read-only", name, key) end
      (library.setters[key] or unknown(key))(value)
    end,
  })
end

--- Raises the error for reading a global that `environment` does not have.
function engine.undefined(environment, name)
  if WITHHELD[name] then fail('undefined global "%s": scripts have no %s', name, name) end
  local known = copy(environment)
  known.game = true
  local nearest = engine.nearest(safe_tostring(name), known)
  fail('undefined global "%s"%s', safe_tostring(name), nearest and (' (did you mean "%s"?)'):format(nearest) or "")
end

engine.game = {}

--- A fresh set of globals, which shares nothing that scripts can change with any other but `game`.
function engine.new_environment()
  local environment, assigned = copy(BASICS), {}
  for name, library in next, STANDARD do environment[name] = copy(library) end
  for name, library in next, engine.libraries do environment[name] = engine_table(name, library) end
  for name, global in next, engine.globals do environment[name] = global end
  environment._G = environment

  function environment.load(chunk, _, _, globals)
    return load(chunk, "loaded text", "t", globals or environment)
  end

  -- `game` is kept out of the environment itself, so that replacing it can be refused.
  local fallback = setmetatable({ game = engine.game }, {
    __index = function(_, name) return not assigned[name] and engine.undefined(environment, name) or nil end,
  })
  return setmetatable(environment, {
    __metatable = "globals",
    __index = fallback,
    __newindex = function(_, name, value)
      if name ~= "game" then
        assigned[name] = true
        rawset(environment, name, value)
      elseif not rawequal(value, engine.game) then
        fail("game cannot be replaced, since it carries over between levels: set its fields instead")
      end
    end,
  })
end
