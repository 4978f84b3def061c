-- The parts of the sandbox that keep the collector, the platform and earlier levels out of play.
local engine = ...

local fail, getinfo = engine.fail, debug.getinfo

local function refuse(key)
  fail("setmetatable: %s is not offered, since it would let the garbage collector's timing change the game", key)
end

--- Whether a scene's own line called the function that asks.
local function is_called_by_scene()
  local caller = getinfo(3, "S")
  return caller and string.sub(caller.source, 1, 7) == "@tests/"
end

-- Lua is compiled to ignore `__mode` and `__gc`. Libraries set the first only to save memory, so it is let through.
function engine.setmetatable(t, metatable)
  if type(metatable) == "table" then
    if rawget(metatable, "__gc") ~= nil then refuse("__gc") end
    -- The first release refused it, and a scene written for that release may assert so.
    if rawget(metatable, "__mode") ~= nil and engine.api == 1 and is_called_by_scene() then refuse("__mode") end
  end
  return setmetatable(t, metatable)
end

function engine.rawset(t, key, value)
  -- A key that is there meets no metamethod, and Lua's `rawset` would count it as new, which slows `next`.
  if type(t) == "table" and rawget(t, key) ~= nil or engine.is_entity(t) and engine.reserved[key] ~= nil then
    t[key] = value
    return t
  end
  return rawset(t, key, value)
end

-- `game` is one table through all levels, and a replay may start at any. Having had such a key makes `#game` follow its
-- contents alone, and not their history: see raw/lua_tables.h.
if not engine.as_first_release then
  engine.game[engine.SLOT] = true
  engine.game[engine.SLOT] = nil
end

-- The sizes that `string.pack` takes from C are those of a 64-bit Unix everywhere.
if string.packsize("lT") ~= 16 then
  local SIZED = { l = "i8", L = "I8", T = "I8", s = "s8" }
  local sized = engine.memo(function(format)
    return type(format) == "string" and string.gsub(format, "[lLTs]%d*", SIZED) or format
  end)
  for _, name in ipairs({ "pack", "packsize", "unpack" }) do
    local original = string[name]
    engine.string[name] = function(format, ...) return original(sized[format], ...) end
  end
end
