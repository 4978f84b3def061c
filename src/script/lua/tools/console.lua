-- The console's commands, and completing their names.
local engine = ...

local NAME = "=console"
local DEEPEST_CLASS = 20

--- The scripts' globals, and `self`.
local function environment_for(entity)
  local globals = engine.current.environment
  return setmetatable({}, {
    __metatable = "globals",
    __newindex = globals,
    __index = function(_, name)
      if name ~= "self" then return globals[name] end
      return entity or engine.fail("self is the inspected entity, and there is none: click one, or press Ctrl+F2")
    end,
  })
end

--- A command has one line, so its messages need no place.
local function without_place(raised)
  local failure = engine.describe(raised)
  failure.message = string.gsub(failure.message, "^console:%d+: ", "")
  return failure
end

--- Runs an expression or statements, and gives the results as text.
---@param text string
---@return string
function engine.run_command(text, entity)
  local environment = environment_for(entity)
  local chunk, message = load("return " .. text, NAME, "t", environment)
  if not chunk then chunk, message = load(text, NAME, "t", environment) end
  if not chunk then error(without_place(message), 0) end
  local results = table.pack(xpcall(chunk, without_place))
  if not results[1] then error(results[2], 0) end
  for index = 2, results.n do results[index] = engine.globals.inspect(results[index]) end
  return table.concat(results, ", ", 2, results.n)
end

--- True of an expression that calls nothing, and of what is not Lua at all.
---@param text string
---@return boolean
function engine.only_reads(text)
  if not load("return " .. text, NAME, "t") then return not load(text, NAME, "t") end
  return not string.find(text, "[({\"']") and not string.find(text, "%[=*%[")
end

--- The tables whose keys are what can follow `value` and a dot.
local function members_of(value)
  if type(value) ~= "table" then return {} end
  if engine.is_entity(value) then return { value, engine.class_of_entity(value).members } end
  for name, library in next, engine.libraries do
    if rawequal(value, rawget(engine.current.environment, name)) then return { value, library.getters } end
  end
  local tables = {}
  while type(value) == "table" and #tables < DEEPEST_CLASS do
    tables[#tables + 1], value = value, rawget(debug.getmetatable(value) or {}, "__index")
  end
  return tables
end

--- The names that the last word of `text` is the start of. Only a chain of names before it is worked out, never a call.
---@param text string
---@return string[]
function engine.completions(text, entity)
  local chain = string.match(text, "[%w_.:]*$")
  local owner, sign, start = string.match((string.gsub(chain, "^.*%.%.", "")), "^(.-)([.:]?)([%w_]*)$")
  local ok, value = pcall(load("return " .. owner, NAME, "t", environment_for(entity)))
  local globals = { engine.current.environment, { game = true, self = entity } }
  local tables = sign == "" and globals or ok and members_of(value)
  local names = {}
  for _, t in ipairs(tables or {}) do
    for name, member in next, t do
      local fits = engine.is_name(name) and string.sub(name, 1, #start) == start
      if fits and (sign ~= ":" or type(member) == "function") then names[name] = true end
    end
  end
  return engine.sorted_keys(names)
end
