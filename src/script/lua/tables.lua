-- Copying, comparing and showing values.
local engine = ...

local INNER, is_entity, sorted_keys = engine.INNER, engine.is_entity, engine.sorted_keys
local metatable_of = debug.getmetatable

--- Whether a value is a table that stands for its contents. Entities, types and timers stand for themselves.
local function is_data(value)
  if type(value) ~= "table" then return false end
  local metatable = metatable_of(value)
  return not metatable or rawget(metatable, "__metatable") == nil
end
engine.is_data = is_data

function engine.shallow_copy(t)
  local copy = {}
  for key, value in next, t do copy[key] = value end
  return copy
end

local function deep_copy(value, copies)
  if not is_data(value) then return value end
  if copies[value] then return copies[value] end
  local copy = {}
  copies[value] = copy
  for _, key in ipairs(sorted_keys(value)) do copy[key] = deep_copy(rawget(value, key), copies) end
  return setmetatable(copy, metatable_of(value))
end

function engine.deep_copy(value) return deep_copy(value, {}) end

local function deep_equal(a, b, compared)
  if rawequal(a, b) then return true end
  if not is_data(a) or not is_data(b) then return false end
  compared[a] = compared[a] or {}
  if compared[a][b] then return true end
  compared[a][b] = true
  for key, value in next, a do
    if not deep_equal(value, rawget(b, key), compared) then return false end
  end
  for key in next, b do
    if rawget(a, key) == nil then return false end
  end
  return true
end

function engine.deep_equal(a, b) return deep_equal(a, b, {}) end

local function show_plain(value)
  local kind = type(value)
  if kind == "string" then return (string.gsub(string.format("%q", value), "\\\n", "\\n")) end
  if kind == "number" and value ~= value then return "NaN" end
  if math.type(value) == "float" then
    local short = string.format("%.14g", value)
    return tonumber(short) == value and short or string.format("%.17g", value)
  end
  if kind == "function" or kind == "thread" then return "a " .. kind end
  if is_entity(value) then return engine.name_of(value) end
  if kind == "table" then return "a " .. (type(getmetatable(value)) == "string" and getmetatable(value) or kind) end
  return tostring(value)
end

local LONGEST_SHOWN = 1000

local function show(value, depth)
  if type(value) == "string" and #value > LONGEST_SHOWN then return show_plain(value:sub(1, LONGEST_SHOWN)) .. "..." end
  if not is_data(value) then return show_plain(value) end
  if depth == 0 then return "{...}" end
  local parts = {}
  for index, key in ipairs(sorted_keys(value)) do
    if index > 24 then
      parts[index] = "..."
      break
    end
    local is_name = type(key) == "string" and #key < 100 and string.match(key, "^[%a_][%w_]*$")
    local label = key == index and "" or is_name and key .. " = " or "[" .. show(key, 0) .. "] = "
    parts[index] = label .. show(rawget(value, key), depth - 1)
  end
  return #parts == 0 and "{}" or "{ " .. table.concat(parts, ", ") .. " }"
end

--- A value as a message shows it.
function engine.show(value) return show(value, 3) end

local function spell_contents(t, out, seen)
  out[#out + 1] = "{"
  for _, key in ipairs(sorted_keys(t)) do
    local is_object = type(key) == "function" or type(key) == "thread" or type(key) == "table" and not is_entity(key)
    -- In the first release such keys had no fixed order.
    if not (is_object and engine.as_first_release) then
      out[#out + 1] = show_plain(key)
      local value = rawget(t, key)
      if not is_data(value) then
        out[#out + 1] = show_plain(value)
      elseif seen[value] then
        out[#out + 1] = "@" .. seen[value]
      else
        seen[value] = #out
        spell_contents(value, out, seen)
      end
    end
  end
  out[#out + 1] = "}"
end

function engine.canonical_text()
  local out, seen, living = {}, {}, {}
  spell_contents(engine.game, out, seen)
  for _, entity in next, engine.entities do
    if entity and entity.alive then living[entity] = true end
  end
  for _, entity in ipairs(sorted_keys(living)) do
    spell_contents(entity, out, seen)
    -- A copy that has only been read is no change: drawing may have made it.
    local changed, inner = {}, rawget(entity, INNER) or {}
    for origin, entry in next, inner.copies or {} do
      if not engine.deep_equal(entry.copy, entry.default) then changed[origin] = entry.copy end
    end
    spell_contents(changed, out, seen)
    for _, timer in ipairs(inner.timers or {}) do
      if engine.is_pending(timer) then out[#out + 1] = timer.due end
    end
  end
  return table.concat(out, " ")
end

--- The table in which the engine keeps an entity's timers, copies and state.
function engine.inner(entity)
  local inner = rawget(entity, INNER)
  if not inner then
    inner = {}
    rawset(entity, INNER, inner)
  end
  return inner
end
