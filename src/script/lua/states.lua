-- Changing state, interactions and signals: the ways in which scripts call each other through the engine.
local engine = ...

local fail, methods = engine.fail, engine.methods

local BEGIN, END = engine.reserved.on_begin, engine.reserved.on_end

-- Runs a handler, and gives what it raised. `scope` is what the timers that it starts belong to.
local function tell_within(scope, entity, inner, handler)
  local outer = inner.opening
  inner.opening = scope
  local ok, raised = pcall(engine.tell, entity, handler)
  inner.opening = outer
  return not ok and raised
end

local function begin(entity, inner)
  inner.scope = {}
  local raised = entity.on_begin and tell_within(inner.scope, entity, inner, BEGIN)
  if raised then error(raised, 0) end
end

function engine.begin_first_state(entity)
  local inner = engine.inner(entity)
  if not inner.scope and entity.state and entity.alive then begin(entity, inner) end
end

-- Returns the class to go on to, which `on_end` may change by calling `set_state`.
local function finish(entity, inner, class)
  inner.leaving = class
  local raised = entity.on_end and tell_within(nil, entity, inner, END)
  class, inner.leaving = inner.leaving, nil
  if raised then error(raised, 0) end
  engine.end_scope(inner.scope)
  inner.scope = nil
  return class
end

function methods.set_state(entity, state, surplus)
  engine.check_self("set_state", entity)
  if surplus then engine.warn_of_options("set_state", surplus) end
  if state ~= nil then engine.expect("set_state", "the state", state, "string") end
  local inner, current = engine.inner(entity), engine.class_of_entity(entity)
  if current.state == state and not inner.leaving then return end
  local class = engine.class_for(current.type_name, state, current)
  if not entity.alive then return end
  if inner.leaving then
    inner.leaving = class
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

local ENGINE_SIGNALS = { level_start = true, room_enter = true, update = true, draw_hud = true }

local engine_signal_meant = engine.slips_for(ENGINE_SIGNALS)

function engine.globals.on(signal, listener, surplus)
  if surplus then engine.warn_of_options("on", surplus) end
  local listeners = engine.open_layer("on()").listeners
  engine.expect("on", "the signal", signal, "string")
  engine.expect("on", "the listener", listener, "function")
  local meant = engine_signal_meant[signal]
  if meant then engine.warn(('the engine emits no signal "%s" (did you mean "%s"?)'):format(signal, meant)) end
  listeners[signal] = listeners[signal] or {}
  table.insert(listeners[signal], listener)
end

local function tell_timed(listener, signal, ...)
  local began = engine.seconds()
  listener(...)
  local code = debug.getinfo(listener, "S")
  engine.charge(string.format("signal:%s %s:%d", signal, string.sub(code.source, 2), code.linedefined), began)
end

local function tell(listeners, signal, ...)
  for index = 1, listeners and #listeners or 0 do
    if engine.is_profiled then tell_timed(listeners[index], signal, ...) else listeners[index](...) end
  end
end

function engine.emit_now(signal, ...)
  tell(engine.current.listeners[signal], signal, ...)
  tell(engine.scene_layer.listeners[signal], signal, ...)
end

local function warn_if_misspelt(signal)
  local layer = engine.current
  if layer.listeners[signal] or engine.scene_layer.listeners[signal] then return end
  layer.signal_meant = layer.signal_meant or engine.slips_for(layer.listeners)
  local meant = layer.signal_meant[signal]
  -- "door_2" is no slip for "door_1".
  if meant and not string.find(signal, "%d") then
    engine.warn(('nothing listens for the signal "%s" (did you mean "%s"?)'):format(signal, meant))
    layer.signal_meant[signal] = false
  end
end

function engine.globals.emit(signal, ...)
  engine.may_change("emit")
  engine.expect("emit", "the signal", signal, "string")
  warn_if_misspelt(signal)
  engine.emit_now(signal, ...)
end
