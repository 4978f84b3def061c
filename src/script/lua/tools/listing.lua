-- What the inspector lists of an entity, of `game` and of timers.
local engine = ...

local DEEPEST, MOST_ENTRIES, LONGEST, LONG_LIST = 3, 200, 80, 9
local TICKS_PER_SECOND = 60

---@class Section
---@field heading string
---@field [integer] { text: string, place: string?, value: any }

--- Lists the entries of `t` as `name=value`. A table within it is listed entry by entry, so that each can be edited,
--- unless it is a long list.
---@param section Section
---@param owner string How a command names what the section is about.
---@param path string From there to `t`.
local function add_entries(section, owner, path, t, depth)
  for _, key in ipairs(engine.sorted_keys(t)) do
    if #section >= MOST_ENTRIES then
      section[MOST_ENTRIES + 1] = { text = "..." }
      break
    end
    local value, is_plain_key = rawget(t, key), type(key) == "string" or math.type(key) == "integer"
    local inner = path .. (engine.is_name(key) and "." .. key or "[" .. engine.show(key) .. "]")
    local has_parts = engine.is_data(value) and next(value) ~= nil and rawget(value, LONG_LIST) == nil
    if is_plain_key and has_parts and depth < DEEPEST then
      add_entries(section, owner, inner, value, depth + 1)
    elseif type(value) ~= "function" then
      local shown = math.type(value) == "float" and string.format("%.6g", value) or engine.show(value)
      local text = string.gsub(inner, "^%.", "") .. "=" .. string.sub(shown, 1, LONGEST)
      section[#section + 1] = { text = text, place = is_plain_key and owner .. inner or nil, value = value }
    end
  end
  return section
end

--- The line at which a task is waiting.
local function line_of_task(task)
  for level = 0, math.huge do
    local frame = debug.getinfo(task.thread, level, "Sl")
    if not frame then return engine.place_of_timer(task) end
    if string.byte(frame.source) == 64 then return string.sub(frame.source, 2) .. ":" .. frame.currentline end
  end
end

---@return Section
local function list_timers(heading, entity, now)
  local section, test = { heading = heading }, engine.test_for_old_code()
  for index, timer in ipairs(engine.timers_of(entity)) do
    if index > MOST_ENTRIES then break end
    local kind = timer.thread and "task" or timer.period and "every" or "after"
    local ticks = timer.due - (now or timer.lane.now)
    local left = timer.awaited and "waiting" or string.format("%.2f s", ticks / TICKS_PER_SECOND)
    local place = timer.thread and line_of_task(timer) or engine.place_of_timer(timer)
    section[index] = {
      text = string.format(
        "%s%s, %s, %s%s", kind, type(timer.action) == "string" and " " .. timer.action or "", left,
        string.match(place, "[^/]*$"), engine.test_timer(timer, test) and " (old code)" or ""),
    }
  end
  return section
end

--- Of an entity, whose clock says `now`; or with none, of `game` and the world. The caller gives the first heading.
---@return Section[]
function engine.listing(entity, now)
  if not entity then
    return { add_entries({ heading = "game" }, "game", "", engine.game, 1), list_timers("The world's timers") }
  end
  local fields, own, defaults = { heading = "" }, engine.fields_of(entity)
  for index, field in ipairs(engine.engine_fields(entity)) do
    local name, text, can_be_set = table.unpack(field)
    fields[index] = { text = name .. "=" .. text, place = can_be_set and "self." .. name or nil, value = entity[name] }
  end
  defaults.extends, defaults.initial_state = nil, nil
  return {
    fields,
    list_timers("Timers", entity, now),
    add_entries({ heading = "Its own" }, "self", "", own, 1),
    add_entries({ heading = "From its type" }, "self", "", defaults, 1),
  }
end
