-- `inspect` and `pause_here`. Neither calls a metamethod, so looking at a value cannot change it.
local engine = ...

local is_data, is_entity, sorted_keys = engine.is_data, engine.is_entity, engine.sorted_keys

local DEEPEST, MOST_ENTRIES, MOST_VALUES, WIDEST = 6, 100, 2000, 70

--- What the game's own fields of an entity hold: those that it has written, and those that it takes from its type.
---@return table own
---@return table defaults
function engine.fields_of(entity)
  local own, defaults, class = {}, {}, engine.class_of_entity(entity)
  for _, key in ipairs(sorted_keys(entity)) do own[key] = rawget(entity, key) end
  for _, entry in next, (rawget(entity, engine.INNER) or {}).copies or {} do
    if own[entry.key] == nil and rawequal(class.values[entry.key], entry.default) then own[entry.key] = entry.copy end
  end
  for key, value in next, class.values do
    if own[key] == nil and engine.reserved[key] == nil and type(value) ~= "function" then defaults[key] = value end
  end
  return own, defaults
end

local KEYWORDS = " and break do else elseif end false for function goto if in local nil not or repeat return then true "
  .. "until while "

--- Whether a key can follow a dot.
---@return boolean
function engine.is_name(key)
  return type(key) == "string" and string.find(key, "^[%a_][%w_]*$") ~= nil
    and not string.find(KEYWORDS, " " .. key .. " ", 1, true)
end

local function brief(value)
  if getmetatable(value) == "type" or getmetatable(value) == "state" then return "the type " .. tostring(value) end
  local code = type(value) == "function" and debug.getinfo(value, "S")
  if not code or string.byte(code.source) ~= 64 then return is_data(value) and "{...}" or engine.show(value) end
  return string.format("the function at %s:%d", string.sub(code.source, 2), code.linedefined)
end

local function braced(parts, indent)
  local line = "{ " .. table.concat(parts, ", ") .. " }"
  if not parts[1] then return "{}" end
  if #line <= WIDEST and not string.find(line, "\n", 1, true) then return line end
  -- Short entries share lines.
  local lines = { parts[1] }
  for index = 2, #parts do
    local joined = lines[#lines] .. ", " .. parts[index]
    local fits = #joined <= WIDEST and not string.find(joined, "\n", 1, true)
    lines[#lines + (fits and 0 or 1)] = fits and joined or parts[index]
  end
  return "{\n  " .. indent .. table.concat(lines, ",\n  " .. indent) .. "\n" .. indent .. "}"
end

---@alias Inspection { open: table<table, true>, left: integer }

local describe

---@param walk Inspection
local function add_entries(parts, t, indent, walk)
  local keys = sorted_keys(t)
  for index, key in ipairs(keys) do
    walk.left = walk.left - 1
    if index > MOST_ENTRIES or walk.left < 0 then
      parts[#parts + 1] = string.format("... %d more", #keys - index + 1)
      break
    end
    local label = key == index and "" or engine.is_name(key) and key .. " = " or "[" .. brief(key) .. "] = "
    parts[#parts + 1] = label .. describe(rawget(t, key), indent .. "  ", walk)
  end
  return parts
end

---@param walk Inspection
function describe(value, indent, walk)
  if not is_data(value) or #indent >= 2 * DEEPEST then return brief(value) end
  if walk.open[value] then return "<cycle>" end
  walk.open[value] = true
  local text = braced(add_entries({}, value, indent, walk), indent)
  walk.open[value] = nil
  return text
end

--- Any value as text for a person. An entity inside another value is only named.
---@return string
function engine.globals.inspect(value)
  local walk = { open = {}, left = MOST_VALUES }
  if engine.draft and rawequal(value, engine.game) then value = engine.draft.visible_game end
  if not is_entity(value) then return describe(value, "", walk) end
  local parts = { value.state and "state = " .. engine.show(value.state) or nil }
  if not value.alive then parts[#parts + 1] = "alive = false" end
  for _, field in ipairs(engine.engine_fields(value)) do
    local text = type(value[field[1]]) == "string" and engine.show(value[field[1]]) or field[2]
    parts[#parts + 1] = field[1] .. " = " .. text
  end
  local own, defaults = engine.fields_of(value)
  return engine.name_of(value) .. " " .. braced(add_entries(add_entries(parts, own, "", walk), defaults, "", walk), "")
end

function engine.globals.pause_here()
  if not engine.wants_pause() then return end
  local lines = {}
  for index = 1, math.huge do
    local name, value = debug.getlocal(2, index)
    if not name then break end
    -- Lua's own temporaries have names in brackets.
    if engine.is_name(name) then lines[#lines + 1] = name .. " = " .. string.sub(engine.show(value), 1, 120) end
  end
  local pause = engine.describe("")
  pause.message = lines[1] and table.concat(lines, "\n") or "It has no locals."
  engine.ask_for_pause(pause)
end
