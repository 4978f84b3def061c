-- Traversal and sorting that give the same order in every process.
local engine = ...

local SLOT = engine.SLOT
local next, rawget, type, move = next, rawget, type, table.move

-- Keys are never equal, so Lua's own sort gives one order.
local sort = table.sort

local function is_entity(value)
  return type(value) == "table" and rawget(value, SLOT) ~= nil
end
engine.is_entity = is_entity

local function by_id(a, b) return a.id < b.id end

-- Other keys go in the order that they were first met. That follows their addresses, but it holds still during a loop.
local ranks, last_rank = engine.weak_table(), 0

local function rank_of(key)
  if not ranks[key] then ranks[key], last_rank = last_rank + 1, last_rank + 1 end
  return ranks[key]
end

local function by_rank(a, b) return rank_of(a) < rank_of(b) end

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
  append(keys, others, by_rank)
  if others and others[2] and not quietly then
    engine.warn("tables and functions as keys have no fixed order, so this loop may not replay the same way")
  end
  return keys
end
engine.sorted_keys = sorted_keys

-- The order of each table that `next` is part of the way through.
local walks = engine.weak_table()

local function plan_walk(t, from)
  -- The key may have been cleared during the walk, as Lua allows, and still marks the place.
  local present, places = t, {}
  if rawget(t, from) == nil then
    present = { [from] = true }
    for key in next, t do present[key] = true end
  end
  local keys = sorted_keys(present)
  for index = 1, #keys do places[keys[index]] = index end
  walks[t] = { keys = keys, places = places }
  return walks[t]
end

-- With no sorting, since `next(t) == nil` is the usual test for an empty table.
local function first_key(t)
  local number, text, entity, other
  for key in next, t do
    local kind = type(key)
    if kind == "number" then
      if not number or key < number then number = key end
    elseif kind == "string" then
      if not text or key < text then text = key end
    elseif is_entity(key) then
      if not entity or by_id(key, entity) then entity = key end
    elseif kind ~= "boolean" and kind ~= "userdata" then
      if not other or by_rank(key, other) then other = key end
    end
  end
  if number or text then return number or text end
  if rawget(t, false) ~= nil then return false end
  return rawget(t, true) ~= nil or entity or other
end

function engine.next(t, key)
  if type(t) ~= "table" then engine.expect("next", "the first argument", t, "table") end
  if engine.draft and rawequal(t, engine.game) then t = engine.draft.visible_game end
  if key == nil then
    walks[t] = nil
    local first = first_key(t)
    if first == nil then return nil end
    return first, rawget(t, first)
  end
  if key ~= key then engine.fail("next: NaN is not a key") end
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
