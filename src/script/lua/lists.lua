-- The sandbox's `table`, whose `sort` is stable.
local engine = ...

local move, min = table.move, math.min

local tables = {}
for name, method in next, table do tables[name] = method end
engine.table = tables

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
  local count = math.tointeger(#list) or engine.fail("object length is not an integer")
  local from, into, width = move(list, 1, count, 1, {}), {}, 1
  while width < count do
    for first = 1, count, 2 * width do
      merge(from, into, first, min(first + width - 1, count), min(first + 2 * width - 1, count), before or less)
    end
    from, into, width = into, from, 2 * width
  end
  move(from, 1, count, 1, list)
end
