-- The libraries under `vendor/`, which were written for other Luas. They share the scripts' globals, through a view
-- in which an unset name is nil and those of Lua 5.1 exist.
local engine = ...

local fail, getinfo = engine.fail, debug.getinfo

local function maxn(t)
  local most = 0
  for key in next, t do
    if type(key) == "number" and key > most then most = key end
  end
  return most
end

local OLD_TABLE = { getn = function(list) return #list end, maxn = maxn }
local OLD_MATH = { mod = math.fmod }

local STANDARD_MODULES = { coroutine = true, math = true, string = true, table = true, utf8 = true }

--- The game's function that `setfenv` or `getfenv` is asked about, and the place of its `_ENV`, if it uses globals.
---@param target function|integer A level of the stack, where 1 is the library's own function.
---@return function?
---@return integer?
local function find_environment(caller, target)
  if type(target) ~= "function" then
    engine.expect(caller, "the level", target, "number")
    target = (getinfo(target + 2, "f") or fail("%s: there is no function at level %s", caller, target)).func
  end
  local info = getinfo(target, "Su")
  if info.what == "C" or string.find(info.source, "^=%[ledge%]") then return nil end
  for place = 1, info.nups do
    if debug.getupvalue(target, place) == "_ENV" then return target, place end
  end
  return target
end

local function setfenv(target, globals)
  engine.expect("setfenv", "the environment", globals, "table")
  local f, place = find_environment("setfenv", target)
  if not f then fail("setfenv: only the game's own functions can be given an environment") end
  -- A new variable, since the old one is shared with the other functions of its file.
  if place then debug.upvaluejoin(f, place, function() return globals end, 1) end
  return f
end

--- `math.random` and `math.randomseed` for the top levels of libraries. Each file has numbers of its own, the same at
--- every run, so that neither a reload nor the moment of a `require` changes those of play.
---@param running { random: integer? }[] The files whose top levels are running.
local function random_while_loading(running)
  local function random(low, high)
    -- Knuth's 64-bit linear congruential generator, whose high bits are the good ones.
    local state = (running[#running].random or 1) * 6364136223846793005 + 1442695040888963407
    running[#running].random = state
    local fraction = (state >> 11) * 0x1p-53
    if low == nil then return fraction end
    if low == 0 and high == nil then return state ~ (state >> 32) end
    if high == nil then low, high = 1, low end
    low, high = math.tointeger(low), math.tointeger(high)
    if not (low and high and low <= high) then fail("math.random needs whole numbers, the lower one first") end
    return low + math.floor(fraction * (high + 1.0 - low))
  end
  local function seed(number) running[#running].random = math.tointeger((tonumber(number) or 0) // 1) end
  return random, seed
end

--- Gives a run of the scripts its `vendor`: the layer of modules that run only when required.
function engine.give_vendor(draft)
  local globals, vendor, view = draft.environment, {}, {}
  draft.vendor = vendor
  engine.give_modules(vendor, "vendor", view)
  if not vendor.paths[1] then return end

  -- What a library gets in place of a value that scripts get, and the table behind each view.
  local swapped, behind = {}, {}
  local function show_through(window, real, extra)
    swapped[real], behind[window] = window, real
    setmetatable(window, {
      __metatable = "globals",
      __index = function(_, key)
        local value = rawget(real, key)
        if value == nil then return extra[key] end
        return swapped[value] or value
      end,
      __newindex = real,
      __pairs = function() return engine.pairs(real) end,
    })
  end

  local load_text = engine.loader_for(view)
  local function getfenv(target)
    local f, place = find_environment("getfenv", target or 1)
    return place and select(2, debug.getupvalue(f, place)) or view
  end
  show_through(view, globals, {
    game = engine.game, unpack = table.unpack, loadstring = load_text, setfenv = setfenv, getfenv = getfenv,
  })
  show_through({}, globals.table, OLD_TABLE)
  show_through({}, globals.math, OLD_MATH)

  for _, raw in ipairs({ globals.next, globals.rawget, globals.rawset }) do
    swapped[raw] = function(t, ...) return raw(behind[t] or t, ...) end
  end
  local running = vendor.running
  local loading = { random_while_loading(running) }
  for index, playing in ipairs({ globals.math.random, globals.math.randomseed }) do
    swapped[playing] = function(...) return (running[1] and loading[index] or playing)(...) end
  end
  swapped[globals.load] = load_text
  swapped[globals.require] = function(name)
    if STANDARD_MODULES[name] then return view[name] end
    return engine.require_from({ vendor, draft }, name)
  end
end
