-- Changing state, interactions and signals: the ways in which scripts call each other through the engine.
local engine = ...

local fail, methods = engine.fail, engine.methods

-- Puts a field of an entity's inner table back when a block ends, even by an error.
local Restore = { __close = function(saved) saved.inner[saved.key] = saved.value end }

local function set_for_now(inner, key, value)
  local saved = setmetatable({ inner = inner, key = key, value = inner[key] }, Restore)
  inner[key] = value
  return saved
end

-- The scope is what the timers started by `on_begin` belong to.
local function begin(entity, inner)
  inner.scope = {}
  local _ <close> = set_for_now(inner, "opening", inner.scope)
  if entity.on_begin then entity:on_begin() end
end

function engine.begin_first_state(entity)
  local inner = engine.inner(entity)
  if not inner.scope and entity.state and entity.alive then begin(entity, inner) end
end

-- Returns the class to go on to, which `on_end` may change by calling `set_state`.
local function finish(entity, inner, class)
  local leaving = { class = class }
  local _ <close> = set_for_now(inner, "leaving", leaving)
  local _ <close> = set_for_now(inner, "opening", nil)
  if entity.on_end then entity:on_end() end
  inner.scope.ended, inner.scope = true, nil
  return leaving.class
end

function methods.set_state(entity, state)
  engine.check_self("set_state", entity)
  if state ~= nil then engine.expect("set_state", "the state", state, "string") end
  local inner, current = engine.inner(entity), engine.class_of_entity(entity)
  if current.state == state and not inner.leaving then return end
  local class = engine.class_for(current.type_name, state)
  if not entity.alive then return end
  if inner.leaving then
    inner.leaving.class = class
    return
  end
  if inner.scope then class = finish(entity, inner, class) end
  if not entity.alive then return end
  engine.set_class(entity, class.id)
  debug.setmetatable(entity, class.metatable)
  if class.state then begin(entity, inner) end
end

function methods.interact(entity, other, kind, dx, dy)
  engine.check_self("interact", entity)
  if not engine.is_entity(other) then fail("interact: other must be an entity, not %s", engine.show(other)) end
  if other.alive and other.on_interact then return other:on_interact(kind, entity, dx, dy) end
  return nil
end

local ENGINE_SIGNALS = { level_start = true, update = true, draw_hud = true }

function engine.globals.on(signal, listener)
  local listeners = engine.open_layer("on()").listeners
  engine.expect("on", "the signal", signal, "string")
  engine.expect("on", "the listener", listener, "function")
  local nearest, slips = engine.nearest(signal, ENGINE_SIGNALS)
  if nearest and slips <= 1 then
    engine.warn(('the engine emits no signal "%s" (did you mean "%s"?)'):format(signal, nearest))
  end
  listeners[signal] = listeners[signal] or {}
  table.insert(listeners[signal], listener)
end

local function tell(listeners, ...)
  for index = 1, listeners and #listeners or 0 do listeners[index](...) end
end

function engine.emit_now(signal, ...)
  tell(engine.current.listeners[signal], ...)
  tell(engine.scene_layer.listeners[signal], ...)
end

function engine.globals.emit(signal, ...)
  engine.may_change("emit")
  engine.expect("emit", "the signal", signal, "string")
  engine.emit_now(signal, ...)
end
