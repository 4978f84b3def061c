-- Traversal and sorting that give the same order in every process.
local engine = ...

local SLOT, birth, has_same_keys = engine.SLOT, engine.birth, engine.has_same_keys
local next, rawget, type, move = next, rawget, type, table.move

-- Keys are never equal, so Lua's own sort gives one order.
local sort_with, sort_plain = table.sort, engine.sort_plain

local function sort(keys, before)
  if before or not sort_plain(keys) then sort_with(keys, before) end
end

local function is_entity(value)
  return type(value) == "table" and rawget(value, SLOT) ~= nil
end
engine.is_entity = is_entity

local function by_id(a, b) return a.id < b.id end

-- Lua's own functions were never made, so they come first, by name.
local function rank_built_ins()
  local functions = { (ipairs({})), (utf8.codes("")), (utf8.codes("", true)) }
  for _, library in ipairs({ _G, coroutine, math, string, table, utf8 }) do
    for _, name in ipairs(engine.sorted_keys(library)) do functions[#functions + 1] = library[name] end
  end
  local ranks = {}
  for index = 1, #functions do ranks[functions[index]] = index - #functions - 1 end
  return ranks
end

local built_in_ranks

---@param key table|function|thread
---@return integer
local function age_rank(key)
  local rank = birth(key)
  if rank then return rank end
  built_in_ranks = built_in_ranks or rank_built_ins()
  return built_in_ranks[key] or 0
end

local function by_age(a, b) return age_rank(a) < age_rank(b) end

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

--- A table's keys: numbers, strings, false, true, entities by age, then others by age. The engine's own are left out.
local function sorted_keys(t)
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
  append(keys, others, by_age)
  return keys
end
engine.sorted_keys = sorted_keys

-- `next` gives the least key after the one it is given, so its result depends on nothing but the table's contents.

local KINDS = { number = 1, string = 2, boolean = 3, table = 5, ["function"] = 5, thread = 5, userdata = -1 }
local BOOLEAN <const> = 3
local ENTITY <const> = 4
local BEYOND <const> = 6

--- Where a key stands: its kind, and what orders the keys of that kind.
local function place_of(key)
  local kind = KINDS[type(key)]
  if kind < BOOLEAN then return kind, key end
  if kind == BOOLEAN then return kind, key and 1 or 0 end
  if is_entity(key) then return ENTITY, key.id end
  return kind, age_rank(key)
end

--- The key after `from`, by a look at each one, and how many there are.
local function search(t, from)
  local from_kind, from_rank, count = 0, nil, 0
  if from ~= nil then from_kind, from_rank = place_of(from) end
  local best, best_kind, best_rank = nil, BEYOND, nil
  for key in next, t do
    local kind, rank = KINDS[type(key)], key
    if kind >= BOOLEAN then kind, rank = place_of(key) end
    if (kind < best_kind or kind == best_kind and rank < best_rank)
      and (kind > from_kind or kind == from_kind and rank > from_rank) then
      best, best_kind, best_rank = key, kind, rank
    end
    count = count + 1
  end
  return best, count
end

-- Searching at each call would make a loop quadratic. So a table's order is kept for as long as it gains no key.
local walks, searches = engine.weak_table(), engine.weak_table()
-- `next(t) == nil` is the usual test for an empty table, and seldom worth a sort. Emptying a large one by it is.
local FEW_KEYS, FEW_SEARCHES = 16, 8
-- Drawing may have made the plan, so following one must leave no more trace in the table than searching does.
local as_first_release = engine.as_first_release
local peek = as_first_release and rawget or engine.peek

local function plan_walk(t, from)
  -- The key may have been cleared during the walk, as Lua allows, and still marks the place.
  local present = t
  if from ~= nil and peek(t, from) == nil then
    present = { [from] = true }
    for key in next, t do present[key] = true end
  end
  walks[t] = { keys = sorted_keys(present), first = 1 }
  return walks[t]
end

-- Emptying a table asks only for its first key, and so never needs this.
local function index_in(walk, key)
  if not walk.places then
    local keys, places = walk.keys, {}
    for index = 1, #keys do places[keys[index]] = index end
    walk.places = places
  end
  return walk.places[key]
end

local function follow_walk(t, from)
  local walk = walks[t]
  if not walk or from ~= nil and not index_in(walk, from) then walk = plan_walk(t, from) end
  local keys = walk.keys
  for index = from == nil and walk.first or index_in(walk, from) + 1, #keys do
    local key = keys[index]
    if peek(t, key) ~= nil then
      if from == nil then walk.first = index end
      return key, rawget(t, key)
    end
  end
  walks[t], searches[t] = nil, nil
  return nil
end

function engine.next(t, from)
  if type(t) ~= "table" then engine.expect("next", "the first argument", t, "table") end
  if engine.draft and rawequal(t, engine.game) then t = engine.draft.visible_game end
  if from ~= from then engine.fail("next: NaN is not a key") end
  -- The first release kept a walk until the next began, and so missed a key that was added meanwhile.
  if as_first_release and from == nil or not as_first_release and not has_same_keys(t) then
    walks[t], searches[t] = nil, nil
  elseif from ~= nil or (searches[t] or 0) >= FEW_SEARCHES then
    return follow_walk(t, from)
  end
  local key, count = search(t, from)
  if count > FEW_KEYS then searches[t] = (searches[t] or 0) + 1 end
  if key == nil then return nil end
  return key, rawget(t, key)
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
