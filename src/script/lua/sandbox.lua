-- The globals that scripts start with: the safe, repeatable part of Lua's library, and the engine's tables.
local engine = ...

local fail, copy, safe_tostring = engine.fail, engine.shallow_copy, engine.tostring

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
  engine.restart_serials()
end
engine.reseed(0)

function engine.next_seed() return math.random(0) end

-- The rest

local BASICS = {
  _VERSION = _VERSION, assert = assert, error = error, getmetatable = getmetatable, ipairs = ipairs,
  rawequal = rawequal, rawget = rawget, rawlen = rawlen, select = select, tonumber = tonumber, type = type,
  next = engine.next, pairs = engine.pairs, pcall = engine.pcall, xpcall = engine.xpcall, print = engine.print,
  rawset = engine.rawset, setmetatable = engine.setmetatable, tostring = safe_tostring,
}

local STANDARD = {
  coroutine = engine.coroutine, math = maths, string = engine.string, table = engine.table, utf8 = utf8,
}

local WITHHELD = {
  io = true, os = true, debug = true, package = true, dofile = true, loadfile = true, collectgarbage = true,
  warn = true,
}
engine.WITHHELD = WITHHELD

-- What the Lua of LÖVE and Defold has, and what does the job here.
local RENAMED = { unpack = "table.unpack", loadstring = "load" }

-- A method of a string is the sandbox's, else one that the scripts in force added to their `string`.
local string_methods = setmetatable(copy(engine.string), {})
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
  local nearest = RENAMED[name] or engine.nearest(safe_tostring(name), known)
  fail('undefined global "%s"%s', safe_tostring(name), nearest and (' (did you mean "%s"?)'):format(nearest) or "")
end

--- Lua's `load`, but for text only, and with `environment` unless it is given another, or nil.
function engine.loader_for(environment)
  return function(chunk, name, mode, ...)
    local globals = ...
    if engine.as_first_release then name, mode, globals = "loaded text", nil, globals or environment end
    if globals == nil and select("#", ...) == 0 then globals = environment end
    if mode ~= nil then engine.expect("load", "the mode", mode, "string") end
    local allows_text = mode == nil or string.find(mode, "t", 1, true)
    local loaded, raised = load(chunk, name, allows_text and "t" or "", globals)
    if loaded then return loaded end
    if raised == "attempt to load a text chunk (mode is '')" then
      return nil, "attempt to load a text chunk (mode is '" .. mode .. "')"
    end
    return nil, engine.for_scripts(raised)
  end
end

--- A fresh set of globals, which shares nothing that scripts can change with any other but `game`.
function engine.new_environment()
  local environment, assigned = copy(BASICS), {}
  for name, library in next, STANDARD do environment[name] = copy(library) end
  for name, library in next, engine.libraries do environment[name] = engine_table(name, library) end
  for name, global in next, engine.globals do environment[name] = global end
  environment._G = environment

  environment.load = engine.loader_for(environment)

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
        if engine.draft then engine.draft.file_of_global[name] = engine.where() end
        rawset(environment, name, value)
      elseif not rawequal(value, engine.game) then
        fail("game cannot be replaced, since it carries over between levels: set its fields instead")
      end
    end,
  })
end
