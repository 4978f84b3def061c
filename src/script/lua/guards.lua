-- The sandbox's `setmetatable` and `rawset`.
local engine = ...

local fail = engine.fail

function engine.setmetatable(t, metatable)
  if type(metatable) == "table" then
    local key = rawget(metatable, "__gc") ~= nil and "__gc" or rawget(metatable, "__mode") ~= nil and "__mode"
    if key then
      fail("setmetatable: %s is not offered, since it would let the garbage collector's timing change the game", key)
    end
  end
  return setmetatable(t, metatable)
end

function engine.rawset(t, key, value)
  if engine.is_entity(t) and engine.reserved[key] ~= nil then
    t[key] = value
    return t
  end
  return rawset(t, key, value)
end
