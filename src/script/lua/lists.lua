-- The sandbox's `table`. Lua's own loops in C, where the time limit cannot reach, for as long as a range or a
-- `__len` tells it to. These do long work in pieces.
local engine = ...

local type, select, tointeger, metatable_of = type, select, math.tointeger, debug.getmetatable
local concat, insert, move, remove = table.concat, table.insert, table.move, table.remove

local PIECE = 4096

-- The hook gives the engine's Lua some grace, which here would be thousands of pieces.
local function stop_if_expired()
  if engine.expired() then engine.fail("%s", engine.overtime()) end
end

local tables = { pack = table.pack, unpack = table.unpack }
engine.table = tables

function tables.move(from, first, last, to, into)
  local low, high, target = tointeger(first), tointeger(last), tointeger(to)
  local span = low and high and target and high > low and high - low
  -- Lua's own also names what is wrong with the arguments, an overflow included.
  if not span or span < PIECE or span == math.maxinteger or target > math.maxinteger - span then
    return move(from, first, last, to, into)
  end
  local start, stop, step = 0, span, PIECE
  if target > low and target <= high and (into == nil or into == from) then
    start, stop, step = span - span % PIECE, 0, -PIECE
  end
  for offset = start, stop, step do
    stop_if_expired()
    move(from, low + offset, low + offset + math.min(PIECE - 1, span - offset), target + offset, into)
  end
  return into or from
end

local function is_short(list) return type(list) ~= "table" or not metatable_of(list) and #list <= PIECE end

local function length_of(list) return tointeger(#list) or engine.fail("object length is not an integer") end

local function place_in(caller, given, most)
  local place = tointeger(given)
  if not place or place < 1 or place - 1 > most then
    engine.fail("bad argument #2 to '%s' (position out of bounds: %s)", caller, engine.show(given))
  end
  return place
end

function tables.insert(list, ...)
  if select("#", ...) ~= 2 or is_short(list) then return insert(list, ...) end
  local length, given, value = length_of(list), ...
  local place = place_in("insert", given, length)
  tables.move(list, place, length, place + 1)
  list[place] = value
end

function tables.remove(list, given)
  if given == nil or is_short(list) then return remove(list, given) end
  local length = length_of(list)
  local place = given == length and length or place_in("remove", given, length)
  local value = list[place]
  if place < length then tables.move(list, place + 1, length, place) end
  list[math.max(place, length)] = nil
  return value
end

function tables.concat(list, separator, first, last)
  -- A plain table has to hold all that is joined.
  if type(list) ~= "table" or not metatable_of(list) then return concat(list, separator, first, last) end
  local low, high = tointeger(first or 1), tointeger(last or length_of(list))
  if not low or not high then return concat(list, separator, first, last) end
  local pieces = {}
  for start = low, high, PIECE do
    stop_if_expired()
    pieces[#pieces + 1] = concat(list, separator, start, math.ult(high - start, PIECE) and high or start + PIECE - 1)
  end
  return concat(pieces, separator)
end

local function less(a, b) return a < b end

local function merge(from, into, first, middle, last, before)
  local left, right = first, middle + 1
  for index = first, last do
    if right > last or (left <= middle and not before(from[right], from[left])) then
      into[index], left = from[left], left + 1
    else
      into[index], right = from[right], right + 1
    end
  end
end

--- A stable sort. Lua's own picks pivots by the clock in long lists.
function tables.sort(list, before)
  engine.expect("table.sort", "the list", list, "table")
  if before ~= nil then engine.expect("table.sort", "the comparison", before, "function") end
  local count, min = length_of(list), math.min
  local from, into, width = tables.move(list, 1, count, 1, {}), {}, 1
  while width < count do
    for first = 1, count, 2 * width do
      merge(from, into, first, min(first + width - 1, count), min(first + 2 * width - 1, count), before or less)
    end
    from, into, width = into, from, 2 * width
  end
  tables.move(from, 1, count, 1, list)
end
