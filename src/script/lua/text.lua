-- The sandbox's `tostring`, `print` and `string`: text with no addresses in it.
local engine = ...

local format, rep = string.format, string.rep

local HAS_ADDRESS = { table = true, ["function"] = true, thread = true }

-- Numbers given in play start again with each level. Scripts load before that, so they count apart.
local playing
local loaded_names = engine.weak_table()

function engine.restart_serials() playing = { names = engine.weak_table() } end

local function serial_of(value)
  local known, counter = loaded_names[value] or playing.names[value], engine.draft or playing
  -- Drawing must not use up numbers that play would have had.
  if known or engine.is_drawing() then return known or "" end
  counter.last_serial = (counter.last_serial or 0) + 1
  local names = counter.names or loaded_names
  names[value] = (counter.names and ": #" or ": #0") .. counter.last_serial
  return names[value]
end

function engine.tostring(value)
  if not HAS_ADDRESS[type(value)] then return value ~= value and "nan" or tostring(value) end
  local metatable = debug.getmetatable(value)
  if metatable and rawget(metatable, "__tostring") ~= nil then return tostring(value) end
  local name = metatable and not engine.as_first_release and rawget(metatable, "__name")
  return (type(name) == "string" and name or type(value)) .. serial_of(value)
end

local function printed(value)
  local is_plain = engine.is_data(value) and rawget(debug.getmetatable(value) or {}, "__tostring") == nil
  return is_plain and engine.api >= 2 and engine.globals.inspect(value) or engine.tostring(value)
end

function engine.print(...)
  local parts = table.pack(...)
  for index = 1, parts.n do parts[index] = printed(parts[index]) end
  engine.write_line(table.concat(parts, "\t"))
end

--- A table that works out its value for a string when first asked, and remembers a few hundred short ones.
function engine.memo(work_out)
  local count = 0
  return setmetatable({}, {
    __index = function(memo, key)
      local value = work_out(key)
      if type(key) == "string" and #key <= 200 then
        count = (count + 1) % 500
        if count == 0 then
          for known in next, memo do memo[known] = nil end
        end
        memo[key] = value
      end
      return value
    end,
  })
end

--- A table that gives, for a name not in the set `known`, the one in it that is one slip away, or false.
function engine.slips_for(known)
  return engine.memo(function(name)
    if type(name) ~= "string" or known[name] then return false end
    local nearest, slips = engine.nearest(name, known)
    return nearest ~= nil and slips <= 1 and nearest
  end)
end

-- Which arguments a format shows with %s.
local text_arguments = engine.memo(function(pattern)
  local places, place = {}, 0
  for letter in string.gmatch(type(pattern) == "string" and pattern or "", "%%[-+ #%d.]*(.?)") do
    if letter == "p" then engine.fail("string.format: %%p is not offered, since addresses differ from run to run") end
    if letter ~= "%" then place = place + 1 end
    if letter == "s" then places[#places + 1] = place end
  end
  return places
end)

local strings = engine.shallow_copy(string)
strings.dump = nil
engine.string = strings

function strings.format(pattern, ...)
  local places = text_arguments[pattern]
  if not places[1] then return format(pattern, ...) end
  local values = table.pack(...)
  for _, place in ipairs(places) do
    if HAS_ADDRESS[type(values[place])] then values[place] = engine.tostring(values[place]) end
  end
  return format(pattern, table.unpack(values, 1, values.n))
end

function strings.rep(text, count, separator)
  -- Lua would copy nothing `count` times, out of the time limit's reach.
  if text == "" and (separator == nil or separator == "") and math.tointeger(count) then return "" end
  return rep(text, count, separator)
end
