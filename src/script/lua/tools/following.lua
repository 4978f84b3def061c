-- After a reload, swaps the old scripts' classes, modules and functions, wherever play holds one, for the new ones.
--
-- Nothing names a plain class. So its successor is whatever is reached in the same way: from the same module, global,
-- type or listener, through the same keys, metatables and locals.
local engine = ...

local birth, is_data, sorted_keys = engine.birth, engine.is_data, engine.sorted_keys
local getupvalue, metatable_of = debug.getupvalue, debug.getmetatable

local function is_games_function(value)
  return type(value) == "function" and string.byte(debug.getinfo(value, "S").source) == 64
end

--- Whether a value is a table or a function that the top levels of a run of the scripts made.
local function is_made_by(run, value)
  local kind = type(value)
  local born = (kind == "table" or kind == "function") and birth(value)
  return born and born > birth(run) and born < run.last_birth and (is_data(value) or is_games_function(value))
end

local function upvalues_of(f)
  local values = {}
  for index = 1, debug.getinfo(f, "u").nups do
    local name, value = getupvalue(f, index)
    values[name] = value
  end
  return values
end

--- Calls `pair` with what is under each key in both. Keys that are objects differ from run to run.
local function pair_entries(old, new, pair, is_in_module)
  for _, key in ipairs(sorted_keys(old)) do pair(rawget(old, key), rawget(new, key), is_in_module) end
end

local function pair_roots(old, new, pair)
  for _, layers in ipairs({ { old, new }, { old.vendor, new.vendor } }) do
    pair_entries(layers[1].results, layers[2].results, function(was, now) pair(was.value, now and now.value, true) end)
  end
  pair_entries(old.environment, new.environment, pair)
  pair_entries(old.types, new.types, function(was, now)
    if not now then return end
    pair_entries(was.values, now.values, pair)
    pair_entries(was.states, now.states, function(a, b) pair_entries(a.values, b and b.values or {}, pair) end)
  end)
  pair_entries(old.listeners, new.listeners, function(was, now) pair_entries(was, now or {}, pair) end)
end

--- Each old value that has a like in the new run, in order; the likes of each; and the set of those within a module.
local function find_likes(old, new)
  local found, likes, in_module, waiting = {}, {}, {}, {}
  local function pair(was, now, is_in_module)
    if type(was) ~= type(now) or not is_made_by(old, was) or not is_made_by(new, now) then return end
    if not likes[was] then found[#found + 1], likes[was] = was, {} end
    if likes[was][now] and (in_module[was] or not is_in_module) then return end
    if not likes[was][now] then table.insert(likes[was], now) end
    likes[was][now], in_module[was], waiting[#waiting + 1] = true, in_module[was] or is_in_module, { was, now }
  end
  pair_roots(old, new, pair)
  for _, both in ipairs(waiting) do
    local was, now = both[1], both[2]
    if type(was) == "function" then
      pair_entries(upvalues_of(was), upvalues_of(now), pair)
    else
      pair_entries(was, now, pair, in_module[was])
      pair(metatable_of(was), metatable_of(now))
    end
  end
  return found, likes, in_module
end

--- A local table with no code in it is state, such as a list that an entity shares, and swapping it would lose that.
local function is_code(value)
  if type(value) == "function" or rawget(value, "__index") ~= nil then return true end
  for _, member in next, value do
    if type(member) == "function" then return true end
  end
  return false
end

local function find_successors(old, new)
  local found, likes, in_module = find_likes(old, new)
  local successors, taken = {}, {}
  -- A variable that play has changed, as in `current = RUN`, suggests a wrong like. So the sure ones choose first.
  for _, is_sure in ipairs({ true, false }) do
    for _, was in ipairs(found) do
      if (likes[was][2] == nil) == is_sure then
        local chosen = likes[was][1]
        for _, now in ipairs(likes[was]) do
          if taken[chosen] and not taken[now] then chosen = now end
        end
        taken[chosen] = true
        -- An empty table is a name, as in `IDLE = {}`.
        local is_name = type(was) == "table" and next(was) == nil and next(chosen) == nil
        if in_module[was] or is_name or is_code(was) then successors[was] = chosen end
      end
    end
  end
  return successors
end

--- `old` and `new` are runs of the scripts.
function engine.follow(old, new)
  -- Finding them takes a walk through all the scripts, which most games never need.
  local successors
  local function successor(value)
    if not is_made_by(old, value) then return nil end
    successors = successors or find_successors(old, new)
    return successors[value]
  end

  local function swap_metatable(t)
    local metatable = successor(metatable_of(t))
    if metatable then debug.setmetatable(t, metatable) end
  end

  local function swap_all(t)
    local old_keys = {}
    for key, value in next, t do
      if type(key) ~= "userdata" and successor(value) then rawset(t, key, successor(value)) end
      if successor(key) then old_keys[key] = true end
    end
    for _, key in ipairs(sorted_keys(old_keys)) do rawset(rawset(t, successor(key), rawget(t, key)), key, nil) end
    swap_metatable(t)
  end

  -- `game` is the player's progress, and a copy of a default that play has not changed follows that default by itself.
  local kept, swapped = { engine.game }, engine.living()
  local timers = engine.timers_of(nil)
  for index = 1, #swapped do
    local inner = rawget(swapped[index], engine.INNER)
    if inner then
      inner.drawn_copies = nil
      for _, entry in engine.pairs(inner.copies or {}) do
        table.insert(engine.deep_equal(entry.copy, entry.default) and kept or swapped, entry.copy)
      end
      for _, timer in ipairs(engine.timers_of(swapped[index])) do timers[#timers + 1] = timer end
    end
  end
  for _, timer in ipairs(timers) do swapped[#swapped + 1] = timer.arguments end
  local seen = {}
  engine.walk_tables(kept, seen, swap_metatable)
  engine.walk_tables(swapped, seen, swap_all)
end
