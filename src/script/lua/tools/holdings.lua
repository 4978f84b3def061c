-- Walking through what play holds, and so keeps through a reload: `game`, the entities, and the timers' arguments.
local engine = ...

local is_data = engine.is_data

--- The living entities, oldest first.
---@return table[]
function engine.living()
  local living = {}
  for _, entity in next, engine.entities do
    if entity and entity.alive then living[entity] = true end
  end
  return engine.sorted_keys(living)
end

--- Calls `visit` with each of `roots`, and then with the plain tables that are in them, each once. What `visit`
--- leaves in a table is what is walked next.
---@param roots table[]
---@param seen table<table, true> Tables to pass over. Those that are visited are added.
---@param visit fun(t: table)
function engine.walk_tables(roots, seen, visit)
  local waiting = table.move(roots, 1, #roots, 1, {})
  local function add(value)
    if type(value) == "table" and not seen[value] and is_data(value) then
      seen[value], waiting[#waiting + 1] = true, value
    end
  end
  for _, root in ipairs(roots) do seen[root] = true end
  while waiting[1] do
    local t = table.remove(waiting)
    visit(t)
    for key, value in next, t do
      -- The engine's own keys are userdata.
      if type(key) ~= "userdata" then
        add(key)
        add(value)
      end
    end
  end
end
