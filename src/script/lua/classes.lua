-- Classes: a type in one state, flattened into the one table that its entities' lookups go to.
--
-- A class keeps its number, its metatable and that table for good, so a reload has no entity to visit.
local engine = ...

local COPIED, INNER, reserved = engine.COPIED, engine.INNER, engine.reserved

local NO_STATE = false

-- By number plus one, and by type and state.
local classes, by_name = {}, {}

local function flatten(class, declared)
  engine.check_links(declared)
  local values, origins = {}, {}
  local sources = engine.sources(declared, class.state)
  for index = #sources, 1, -1 do
    for key, value in next, sources[index].values do values[key], origins[key] = value, sources[index].state or "" end
  end
  local _, ancestry = engine.ancestry(declared)
  return {
    id = class.id, state = class.state, values = values, origins = origins, ancestry = ancestry, declared = declared,
  }
end

local function member(key, value)
  local meaning = reserved[key]
  if meaning ~= nil and type(meaning) ~= "number" then return meaning end
  return engine.is_data(value) and COPIED or value
end

local function define(definitions)
  engine.define_classes(definitions)
  for _, definition in ipairs(definitions) do
    local class = classes[definition.id + 1]
    class.values, class.origins, class.ancestry = definition.values, definition.origins, definition.ancestry
    class.declared = definition.declared
    for key in next, class.members do class.members[key] = nil end
    for key in next, reserved do class.members[key] = member(key, nil) end
    for key, value in next, class.values do class.members[key] = member(key, value) end
  end
end

local function new_class(declared, state)
  local type_name = declared.name
  local class = { id = #classes, type_name = type_name, state = state, members = {} }
  local definition = flatten(class, declared)
  local index, new_index = engine.accessors(class.members)
  class.metatable = { __index = index, __newindex = new_index, __tostring = engine.name_of, __metatable = "entity" }
  classes[#classes + 1] = class
  define({ definition })
  by_name[type_name] = by_name[type_name] or {}
  by_name[type_name][state or NO_STATE] = class
  return class
end

--- The class for a type in a state. An entity gives its `present` class, so that it can go on if its type is deleted.
function engine.class_for(type_name, state, present)
  local class = by_name[type_name] and by_name[type_name][state or NO_STATE]
  if class and not class.lost_state then return class end
  local declared = engine.find_type(type_name) or present.declared
  engine.check_state(type_name, state, nil, declared)
  return new_class(declared, state)
end

function engine.class_of_entity(entity) return classes[engine.class_of(entity) + 1] end

--- The number and metatable of the class that a new entity starts in.
function engine.first_class(type_name, state)
  engine.check_type(type_name)
  local class = engine.class_for(type_name)
  if state == nil then state = class.values.initial_state end
  if state ~= nil then class = engine.class_for(type_name, state) end
  return class.id, class.metatable
end

local function descends_from(class, name)
  for _, ancestor in ipairs(class.ancestry) do
    if ancestor == name then return true end
  end
  return false
end

local function set_member(class, key)
  class.values[key] = nil
  for _, source in ipairs(engine.sources(engine.find_type(class.type_name), class.state)) do
    if source.values[key] ~= nil then
      class.values[key], class.origins[key] = source.values[key], source.state or ""
      break
    end
  end
  class.members[key] = member(key, class.values[key])
end

--- Passes a change to a type in force, of one key or of anything, on to the classes made from it.
function engine.type_changed(declared, key)
  if engine.draft or engine.find_type(declared.name) ~= declared then return end
  local is_the_games_own = key ~= nil and reserved[key] == nil and key ~= "extends" and key ~= "initial_state"
  local definitions = {}
  for _, class in ipairs(classes) do
    local own_type = engine.find_type(class.type_name)
    if own_type and descends_from(class, declared.name) then
      if is_the_games_own then set_member(class, key) else definitions[#definitions + 1] = flatten(class, own_type) end
    end
  end
  if definitions[1] then define(definitions) end
end

local function has_entities(class)
  for _, entity in next, engine.entities do
    if entity and debug.getmetatable(entity) == class.metatable and entity.alive then return true end
  end
  return false
end

--- Flattens every class under the draft, and returns a function that puts the result in force.
function engine.relink()
  local definitions = {}
  for _, class in ipairs(classes) do
    local declared = engine.find_type(class.type_name)
    if declared then definitions[#definitions + 1] = flatten(class, declared) end
  end
  -- A table such as `size` may have been changed in place since it was checked, and the swap must not fail half way.
  for _, definition in ipairs(definitions) do
    for key, value in engine.pairs(definition.values) do
      if reserved[key] ~= nil and engine.is_data(value) then engine.check_member(definition.ancestry[1], key, value) end
    end
  end
  return function()
    define(definitions)
    for _, class in ipairs(classes) do
      local declared = engine.find_type(class.type_name)
      class.lost_state = declared and class.state and not engine.states_of(declared)[class.state]
      if not declared and has_entities(class) then
        engine.warn(('the type "%s" is gone, and its entities keep their old code'):format(class.type_name))
      elseif class.lost_state and has_entities(class) then
        engine.warn(('%s no longer has the state "%s", and some are still in it'):format(class.type_name, class.state))
      end
    end
  end
end

--- An entity's own copy of a table default. It follows a new default for as long as it has not been changed.
function engine.copied_default(entity, class_id, key)
  local class, inner = classes[class_id + 1], engine.inner(entity)
  local default = class.values[key]
  local origin = class.origins[key] .. "/" .. (type(key) == "string" and key or engine.show(key))
  inner.copies = inner.copies or {}
  local copies, entry = inner.copies, inner.copies[origin]
  -- Drawing keeps apart the copies that play has not made yet, since a table's age is its order as a key.
  if not (entry and entry.default == default) and engine.is_drawing() then
    inner.drawn_copies = inner.drawn_copies or {}
    copies, entry = inner.drawn_copies, entry and engine.shallow_copy(entry) or inner.drawn_copies[origin]
  end
  if entry and entry.default ~= default then
    local follows = engine.deep_equal(entry.copy, entry.default) and not engine.deep_equal(entry.default, default)
    if follows then entry = nil else entry.default = default end
  end
  if not entry then
    entry = { key = key, default = default, copy = engine.deep_copy(default) }
    copies[origin] = entry
  end
  return entry.copy
end

function engine.forget_copies(entity, key)
  local inner = rawget(entity, INNER)
  for origin, entry in next, inner and inner.copies or {} do
    if entry.key == key then inner.copies[origin] = nil end
  end
end
