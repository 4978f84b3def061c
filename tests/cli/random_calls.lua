-- Run by random_calls.rs, which writes the plan.
local plan = require("plan")

local CALLS_PER_ROUND = 40
local MOST_ENTITIES = 25
local MAPS = { "a.b", "b~-a", "|\n  #abab#\n  #a~~/#\n  ######" }

-- They would only be slow or loud, or would suspend the caller.
local LEFT_OUT = { print = true, scene = true, _G = true, game = true, rep = true, move = true, yield = true }

-- Drawing may not use `math.random`.
local seed
local function roll(sides)
  seed = seed * 6364136223846793005 + 1442695040888963407
  return (seed >> 33) % sides + 1
end

local function pick(list) return list[roll(#list)] end

local EXTREMES = {
  0 / 0, 1 / 0, -1 / 0, 1e15, -1e15, 16e6, -16e6, 32e6, 1e-9, 1 << 31, math.maxinteger, math.mininteger,
}
local NAMES = {
  "a", "a", "a", "b", "b", "base", "jump", "jump", "space", "red", "music", "one_way", "kinematic", "#", ".", "\xff",
}

local entities, returned, functions, painters = {}, {}, {}, {}
local call_something

local function any_entity() return pick(entities) end

local function number()
  return roll(8) == 1 and pick(EXTREMES) or pick({ roll(4) - 1, roll(90) - 10, roll(99) / 99 })
end

local function value(depth)
  local kind = roll(16)
  if kind <= 4 then return number() end
  if kind <= 7 then return pick(NAMES) end
  if kind <= 9 then return any_entity() end
  if kind == 10 then return pick({ true, false, call_something, pick(plan.words), returned[roll(20)] }) end
  if kind == 11 then return roll(4) == 1 and coroutine.create(call_something) or call_something end
  if kind == 12 or depth == 0 then return nil end
  if kind == 13 then return { number(), number(), table.unpack({ number(), number() }, 1, 2 * roll(2) - 2) } end
  local options = {}
  for index = 1, roll(3) - 1 do
    options[kind == 14 and index or pick(kind == 15 and plan.fields or plan.words)] = value(depth - 1)
  end
  return options
end

local function add(name, f, is_method)
  functions[#functions + 1] = { name = name, f = f, is_method = is_method, tried = { {} }, outcomes = {} }
  if name:find("^draw") then painters[#painters + 1] = functions[#functions] end
end

local function keep(one) entities[#entities < 60 and #entities + 1 or roll(60)] = one end

-- Arguments that led somewhere new are kept and varied, which gets past each check in turn.
local function call(target)
  local known = target.worked and roll(3) > 1 and target.worked or target.tried
  local arguments = table.move(known[math.max(roll(#known), roll(#known))], 1, 7, 1, {})
  if roll(3) == 1 then
    local names, numbers = roll(3) - 1, roll(5) - 1
    for index = 1, 7 do
      arguments[index] = index <= names and pick(NAMES) or index <= names + numbers and number() or nil
    end
    arguments[names + numbers + 1] = roll(2) == 1 and pick(NAMES) or value(2)
  else
    arguments[math.min(roll(7), roll(7))] = value(2)
  end
  local count = 7
  while count > 0 and arguments[count] == nil do count = count - 1 end
  local f = target.is_method and function(...) return target.f(roll(20) > 1 and any_entity() or value(1), ...) end
  local ok, result = pcall(f or target.f, table.unpack(arguments, 1, count))
  if ok then
    target.worked = target.worked or {}
    target.worked[math.min(#target.worked + 1, roll(8))], returned[roll(20)] = arguments, result
    return
  end
  local outcome = type(result) == "string" and result:match('^[^ ]* ([^",]*)') or ""
  if not target.outcomes[outcome] and #target.tried < 8 then
    target.outcomes[outcome], target.tried[#target.tried + 1] = true, arguments
  end
end

local fuel, calls = 0, 0

function call_something()
  for _ = 1, roll(3) do
    if fuel == 0 then return end
    fuel, calls = fuel - 1, calls + 1
    if roll(4) == 1 then
      local one, field = any_entity(), pick(plan.fields)
      pcall(function() one[field] = value(2) or one[field] end)
    else
      local target = pick(functions)
      for _ = 1, target.worked and 1 or 4 do call(target) end
    end
  end
  return roll(4) > 1
end

local function find_functions(sample)
  for name, global in pairs(_G) do
    if type(global) == "function" and not LEFT_OUT[name] then add(name, global) end
    if type(global) == "table" and name ~= "math" and not LEFT_OUT[name] then
      for key, f in pairs(global) do
        if type(f) == "function" and not LEFT_OUT[key] then add(name .. "." .. key, f) end
      end
      for _, word in ipairs(getmetatable(global) and plan.words or {}) do
        if not rawget(global, word) and pcall(function() return global[word] end) then
          add(name .. "." .. word, function(new)
            if new ~= nil then global[word] = new end
            return global[word]
          end)
        end
      end
    end
  end
  for _, word in ipairs(plan.words) do
    if type(sample[word]) == "function" and not word:find("^on_") then
      for _ = 1, 2 do add(word, sample[word], true) end
    end
  end
  for _, handle in ipairs({ sample:after(1), sound.play("a") }) do
    for _, word in ipairs(plan.words) do
      local ok, method = pcall(function() return handle[word] end)
      if ok and type(method) == "function" then add(word, function(...) return method(handle, ...) end) end
    end
  end
end

local function declare_types()
  local A = entity("a", { extends = "base", size = { 12, 12 }, sprite = "a" })
  local B = entity("b", { extends = "a", solid = true, size = { 10, 10 }, vx = 40, initial_state = "a" })
  for _, handler in ipairs(plan.handlers) do
    if handler:find("^on_") then
      A[handler] = function(self)
        keep(self)
        if roll(3) == 1 then return call_something() end
      end
    end
  end
  local types = { A, B, A:add_state("a", { gravity = 0 }), A:add_state("b", { size = { 20, 6 }, body = "kinematic" }) }
  add("a type's field", function(new) pick(types)[pick(plan.fields)] = new end)
  for _, signal in ipairs({ "a", "update", "level_start" }) do on(signal, call_something) end
  on("draw_hud", function()
    call_something()
    for _ = 1, 20 do call(pick(painters)) end
  end)
end

local function play_a_round(t, round)
  local drives = {
    function() t:pixel(0, 0) end, function() t:pixel(0, 0) end, function() t:hash() end, function() t:key("a") end,
    function() t:edit("scripts/more.lua", "entity('c" .. roll(2) .. "')") end,
    function() t:edit("content/levels/a.yaml", "legend: { a: a, b: b }\nmap: " .. pick(MAPS)) end,
    function() t:press("jump") end,
  }
  for key in pairs(game) do game[key] = nil end
  world.paused = world.paused and roll(2) == 1
  local function from_the_scene()
    while fuel > 0 do call_something() end
  end
  for _, drive in ipairs({ function() t:step() end, pick(drives), from_the_scene }) do
    fuel = CALLS_PER_ROUND
    pcall(drive)
  end
  if round % 20 == 0 or world.count() > MOST_ENTITIES then pcall(t.load, t, "a") end
  if world.count() < 6 then pcall(world.spawn, pick({ "a", "b" }), { x = roll(40), y = roll(20) }) end
end

for number_of_seed = 1, plan.seeds do
  scene("random calls, seed " .. number_of_seed, function(t)
    seed = number_of_seed
    declare_types()
    t:load("a")
    find_functions(world.first("a"))
    for round = 1, plan.rounds do play_a_round(t, round) end
    local never = {}
    for _, target in ipairs(functions) do never[#never + 1] = not target.worked and target.name or nil end
    print(("%d calls of %d functions; never accepted: %s"):format(calls, #functions, table.concat(never, " ")))
    t:ok(#functions > 100 and #never < #functions / 4, "the calls must get past the checks of their arguments")
  end)
end
