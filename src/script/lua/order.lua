-- Traversal and sorting that give the same order in every process.
local engine = ...

local SLOT = engine.SLOT
local next, rawget, type, sort, move = next, rawget, type, table.sort, table.move

local function is_entity(value)
  return type(value) == "table" and rawget(value, SLOT) ~= nil
end
engine.is_entity = is_entity

local function by_id(a, b) return a.id < b.id end

local function append(keys, more, before)
  if more then
    sort(more, before)
    move(more, 1, #more, #keys + 1, keys)
  end
end

local function add(list, key)
  if not list then return { key } end
  list[#list + 1] = key
  return list
end

--- A table's keys: numbers, strings, false, true, entities by age, then others. The engine's hidden keys are left out.
local function sorted_keys(t, quietly)
  local keys, count, ascending = {}, 0, true
  local strings, entities, others
  for key in next, t do
    local kind = type(key)
    if kind == "number" then
      ascending = ascending and (count == 0 or keys[count] < key)
      count = count + 1
      keys[count] = key
    elseif kind == "string" then
      strings = add(strings, key)
    elseif is_entity(key) then
      entities = add(entities, key)
    elseif kind ~= "boolean" and kind ~= "userdata" then
      others = add(others, key)
    end
  end
  if not ascending then sort(keys) end
  append(keys, strings)
  if rawget(t, false) ~= nil then keys[#keys + 1] = false end
  if rawget(t, true) ~= nil then keys[#keys + 1] = true end
  append(keys, entities, by_id)
  if others then
    if others[2] and not quietly then
      engine.warn("tables and functions as keys have no fixed order, so this loop may not replay the same way")
    end
    move(others, 1, #others, #keys + 1, keys)
  end
  return keys
end
engine.sorted_keys = sorted_keys

-- The order of each table that `next` is part of the way through.
local walks = setmetatable({}, { __mode = "k" })

local function plan_walk(t, from)
  -- The key may have been cleared during the walk, as Lua allows, and still marks the place.
  local present = { [from] = true }
  for key in next, t do present[key] = true end
  local keys, places = sorted_keys(present), {}
  for index = 1, #keys do places[keys[index]] = index end
  walks[t] = { keys = keys, places = places }
  return walks[t]
end

function engine.next(t, key)
  engine.expect("next", "the first argument", t, "table")
  if key == nil then
    walks[t] = nil
    if next(t) == nil then return nil end
    local first = sorted_keys(t, true)[1]
    if first == nil then return nil end
    return first, rawget(t, first)
  end
  local walk = walks[t]
  if not walk or not walk.places[key] then walk = plan_walk(t, key) end
  for index = walk.places[key] + 1, #walk.keys do
    local value = rawget(t, walk.keys[index])
    if value ~= nil then return walk.keys[index], value end
  end
  walks[t] = nil
  return nil
end

function engine.pairs(t)
  local metatable = debug.getmetatable(t)
  local custom = metatable and rawget(metatable, "__pairs")
  if custom then return custom(t) end
  engine.expect("pairs", "the argument", t, "table")
  local keys, index = sorted_keys(t), 0
  return function(_, previous)
    -- Called by hand rather than by the loop it was made for, it is `next`.
    if not rawequal(previous, keys[index]) then return engine.next(t, previous) end
    while true do
      index = index + 1
      local key = keys[index]
      if key == nil then return nil end
      local value = rawget(t, key)
      if value ~= nil then return key, value end
    end
  end, t, nil
end

local function less(a, b) return a < b end

local function merge(from, into, first, middle, last, before)
  local left, right = first, middle + 1
  for index = first, last do
    if right > last or (left <= middle and not before(from[right], from[left])) then
      into[index], left = from[left], left + 1
    else
      into[index], right = from[right], right + 1
    end
  end
end

--- A stable sort. Lua's own picks pivots by the clock in long lists.
function engine.sort(list, before)
  engine.expect("table.sort", "the list", list, "table")
  if before ~= nil then engine.expect("table.sort", "the comparison", before, "function") end
  local count = #list
  if count >= 1 << 26 then engine.fail("table.sort: the list is too long") end
  local from, into, width = move(list, 1, count, 1, {}), {}, 1
  while width < count do
    for first = 1, count, 2 * width do
      merge(from, into, first, math.min(first + width - 1, count), math.min(first + 2 * width - 1, count), before or less)
    end
    from, into, width = into, from, 2 * width
  end
  move(from, 1, count, 1, list)
end
