-- Calls into the game's code whose arguments are text.
local engine = ...

function engine.call_handler(entity, name, ...)
  local handler = entity[name]
  if handler then handler(entity, ...) end
end

--- Gives a key to the function that `input.capture` left waiting, which may then leave another.
function engine.deliver_key(name)
  local listener = engine.capture
  engine.capture = nil
  if listener then listener(name) end
end
