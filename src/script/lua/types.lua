-- Entity types and their states, as scripts declare them.
--
-- Each run of the scripts makes a layer of declarations, and a scene adds one more that outlives them. Types refer
-- to each other by name, so any layer can be swapped.
local engine = ...

local fail, fail_at, reserved = engine.fail, engine.fail_at, engine.reserved

function engine.new_layer() return { types = {}, listeners = {} } end

engine.current = engine.new_layer()
engine.scene_layer = engine.new_layer()

local function find(name, layer)
  if not layer or layer == engine.scene_layer then layer = engine.draft or engine.current end
  return layer.types[name] or engine.scene_layer.types[name]
end
engine.find_type = find

local function all_types()
  local types = engine.shallow_copy((engine.draft or engine.current).types)
  for name, declared in next, engine.scene_layer.types do types[name] = declared end
  return types
end

function engine.type_names() return engine.sorted_keys(all_types()) end

function engine.check_type(name)
  if not find(name) then fail("%s", engine.unknown("type", name, all_types())) end
end

local function require_type(name, by, key)
  return find(name, by.layer)
    or fail_at(by.place, "%s of %s: %s", key, by.label, engine.unknown("type", name, all_types()))
end

--- A type and its ancestors, nearest first. If `loosely`, it ends at a parent that is not declared yet.
function engine.ancestry(declared, loosely)
  local chain, names, seen = { declared }, { declared.name }, { [declared] = true }
  while declared.values.extends do
    local name = declared.values.extends
    if loosely and not find(name, declared.layer) then break end
    declared = require_type(name, declared, "extends")
    names[#names + 1] = name
    if seen[declared] then
      fail_at(chain[1].place, "types extend each other in a loop: %s", table.concat(names, " -> "))
    end
    chain[#chain + 1], seen[declared] = declared, true
  end
  return chain, names
end

--- Everything that gives values to a type in a state, the strongest first.
function engine.sources(declared, state, loosely)
  local chain, sources = engine.ancestry(declared, loosely), {}
  for _, ancestor in ipairs(chain) do sources[#sources + 1] = state and ancestor.states[state] or nil end
  return table.move(chain, 1, #chain, #sources + 1, sources)
end

--- The names of a type's states, inherited ones included, as a set.
function engine.states_of(declared)
  local states = {}
  for _, ancestor in ipairs((engine.ancestry(declared))) do
    for name in next, ancestor.states do states[name] = true end
  end
  return states
end

function engine.check_state(type_name, state, place, declared)
  if state == nil then return end
  local states = engine.states_of(declared or find(type_name))
  if not states[state] then
    local message = engine.unknown("state", type(state) == "string" and state or engine.show(state), states)
    if place then fail_at(place, "%s: %s", type_name, message) else fail("%s: %s", type_name, message) end
  end
end

--- A state may be meant for a sprite that its entities get later, so there it is only a warning.
local function check_clip(owner, sprite)
  local flaw = sprite and owner.values.clip and engine.clip_flaw(sprite, owner.values.clip)
  if not flaw then return end
  local message = ('clip of %s: %s in the sprite "%s"'):format(owner.label, flaw, sprite)
  if not owner.state then fail_at(owner.place, "%s", message) end
  engine.warn_at(owner.place.file, owner.place.line, message)
end

--- Checks what can be checked only once every type is declared.
function engine.check_links(declared)
  engine.ancestry(declared)
  engine.check_state(declared.name, declared.proxy.initial_state, declared.place, declared)
  local parts = { declared }
  for _, name in ipairs(engine.sorted_keys(declared.states)) do parts[#parts + 1] = declared.states[name] end
  for _, owner in ipairs(parts) do
    if owner.values.touch_type then require_type(owner.values.touch_type, owner, "touch_type") end
    check_clip(owner, owner.values.sprite or declared.proxy.sprite)
  end
end

local function assign(owner, key, value)
  if key == "super" or key == "add_state" then
    fail('"%s" is the engine\'s, so %s needs another name', key, owner.label)
  end
  if key == "extends" and owner.state then fail("%s cannot extend anything: only types do", owner.label) end
  if (key == "extends" or key == "initial_state") and value ~= nil then
    engine.expect(owner.label, key, value, "string")
  end
  if engine.names[key] ~= nil then engine.check_member(owner.label, key, value) end
  local slip = engine.declared_slip(owner.label, key, value)
  if slip then engine.warn(slip) end
  owner.values[key] = value
end

-- What the engine does in a handler's absence, for a subtype that calls up to it.
local DEFAULT_HANDLERS = {
  on_death = function(self) self:destroy() end,
  on_outside = function(self) if (self.health or 0) > 0 then self:kill() else self:destroy() end end,
}

local add_state

local function parent_of(owner)
  local declared = owner.type or owner
  local parent = engine.sources(declared, owner.state, true)[2]
  if parent or not declared.values.extends then return parent and parent.proxy end
  -- The parent's file has not run yet.
  return setmetatable({}, {
    __metatable = "type",
    __index = function(_, key) return engine.ancestry(declared)[2].proxy[key] end,
  })
end

local function lookup(owner, key)
  local declared = owner.type or owner
  if key == "add_state" then return add_state end
  if key == "super" then return parent_of(owner) end
  if owner.values[key] ~= nil then return owner.values[key] end
  for _, source in ipairs(engine.sources(declared, owner.state, true)) do
    if source.values[key] ~= nil then return source.values[key] end
  end
  return reserved[key] and engine.methods[key] or DEFAULT_HANDLERS[key]
end

local owners = engine.weak_table()

-- Scripts get an empty table, so that every write is seen and can reach living entities.
local function declare(owner, fields)
  if fields ~= nil then engine.expect(owner.label, "fields", fields, "table") end
  local file, line = engine.where()
  owner.place, owner.values = { file = file, line = line }, {}
  for key, value in engine.pairs(fields or {}) do assign(owner, key, value) end
  owner.proxy = setmetatable({}, {
    __metatable = owner.state and "state" or "type",
    __tostring = function() return owner.label end,
    __pairs = function() return engine.pairs(owner.values) end,
    __index = function(_, key) return lookup(owner, key) end,
    __newindex = function(_, key, value)
      if engine.is_drawing() then engine.may_change("changing a type") end
      local before = owner.values[key]
      assign(owner, key, value)
      local ok, failure = xpcall(engine.type_changed, engine.describe, owner.type or owner, key)
      if not ok then
        owner.values[key] = before
        error(failure, 0)
      end
    end,
  })
  owners[owner.proxy] = owner
  return owner.proxy
end

local function check_name(caller, name)
  engine.expect(caller, "the name", name, "string")
  if name == "" or #name > engine.LONGEST_NAME or not utf8.len(name) then
    fail("%s: the name must be text of 1 to %d bytes, not %s", caller, engine.LONGEST_NAME, engine.show(name))
  end
end

local function refuse_twice(what, earlier)
  if earlier then fail("%s is declared twice: here, and at %s:%s", what, earlier.place.file, earlier.place.line) end
end

function add_state(proxy, name, fields)
  local declared = owners[proxy]
  if not declared or declared.state then
    fail("add_state needs a type as self: write Type:add_state(name), with a colon")
  end
  check_name("add_state", name)
  local label = ('%s in the state "%s"'):format(declared.name, name)
  refuse_twice(label, declared.states[name])
  local state = { type = declared, state = name, label = label, layer = declared.layer }
  declare(state, fields)
  declared.states[name] = state
  engine.type_changed(declared)
  return state.proxy
end

--- The layer that a declaration goes into: the scripts' while they load, else a scene's.
function engine.open_layer(caller)
  if engine.draft then return engine.draft end
  if engine.in_scene and not engine.in_handler() then return engine.scene_layer end
  fail("%s belongs at a script's top level, not in a handler", caller)
end

function engine.globals.entity(name, fields, surplus)
  if surplus then engine.warn_of_options("entity", surplus) end
  local layer = engine.open_layer("entity()")
  check_name("entity", name)
  refuse_twice(('the type "%s"'):format(name), find(name))
  local declared = { name = name, label = name, layer = layer, states = {} }
  declare(declared, fields)
  layer.types[name] = declared
  engine.type_changed(declared)
  return declared.proxy
end
