local function keys_of(t)
  local by_pairs, by_next = {}, {}
  for key in pairs(t) do by_pairs[#by_pairs + 1] = key end
  for key in next, t do by_next[#by_next + 1] = key end
  return by_pairs, by_next
end

scene("sandbox: there is no way to files, the system or bytecode", function(t)
  for name in ("io os debug package dofile loadfile collectgarbage"):gmatch("%S+") do
    t:fails(function() return _G[name] end, "scripts have no " .. name)
    t:fails(load("return " .. name), "scripts have no " .. name)
    t:fails(function() require(name) end, "unknown module")
  end
  t:equal({ string.dump, ("").dump, getmetatable("") }, { nil, nil, "string" })
  t:ok(select(2, load("\27Lua", "x", "b")):find("binary chunk"))
  t:ok(select(2, t:edit("scripts/a.lua", "\27LuaT")):find("scripts/a.lua"))
  t:equal(load("return x", nil, nil, { x = 1 })(), 1)
end)

scene("sandbox: no path leaves the game's folder", function(t)
  for _, path in ipairs({ "../secret", "/secret", "a/../../../secret", "..\\secret", "C:\\secret" }) do
    t:fails(function() require(path) end, "outside the game's folder")
    t:fails(function() data(path) end, "outside the game's folder")
    t:fails(function() world.load(path) end, "unknown level")
    t:ok(select(2, t:edit(path .. ".lua", "")):find("outside the game's folder"))
  end
  t:ok(t:edit("content/levels/far.yaml", "source: ../../../secret.tmx"))
  t:fails(function() t:load("far") end, "outside the game's folder")
end)

scene("sandbox: no table is weak and none is finalised", function(t)
  t:fails(function() setmetatable({}, { __mode = "k" }) end, "__mode is not offered")
  t:fails(function() setmetatable({}, { __gc = print }) end, "__gc is not offered")
  local metatable, finalised = {}, false
  local cache = setmetatable({ setmetatable({}, metatable) }, metatable)
  metatable.__mode, metatable.__gc = "v", function() finalised = true end
  for _ = 1, 40 do local _ = ("x"):rep(1 << 18) end
  t:ok(cache[1] and not finalised)
end)

scene("sandbox: pairs and next give numbers, strings, booleans, then entities by age", function(t)
  local old, new = world.spawn("ghost"), world.spawn("ghost")
  local order, set = { -1, 0.5, 1, 2, 10, "B", "a", "b", false, true, old, new }, {}
  for index = #order, 1, -1 do set[order[index]] = index end
  while order[1] ~= nil do
    t:equal({ keys_of(set) }, { order, order })
    set[table.remove(order, 1)] = nil
  end
  t:equal(next(set), nil)
  t:equal(keys_of(world.spawn("ghost", { x = 1, mine = 2 })), { "mine" })
end)

scene("sandbox: keys may be cleared during a loop, and loops may nest", function(t)
  for _, start in ipairs({ pairs, function(set) return next, set end }) do
    local set, seen = { a = 1, b = 2, c = 3, d = 4 }, ""
    for key in start(set) do
      set[key], set.c = nil, nil
      for inner in start(set) do seen = seen .. key .. inner .. " " end
    end
    t:equal({ seen, set }, { "ab ad bd ", {} })
  end
end)

scene("sandbox: next visits every table key of a set that it is emptying", function(t)
  for size = 2, 40 do
    local set = {}
    for _ = 1, size do set[{}] = true end
    for key in next, set do set[key] = nil end
    t:equal(set, {})
  end
end)

scene("sandbox: sorting is stable", function(t)
  local list = {}
  for index = 1, 500 do list[index] = { rank = index * 7 % 5, index = index } end
  table.sort(list, function(a, b) return a.rank < b.rank end)
  for index = 2, #list do
    local a, b = list[index - 1], list[index]
    t:ok(a.rank < b.rank or a.rank == b.rank and a.index < b.index)
  end
end)

scene("sandbox: text has no addresses in it", function(t)
  local one = {}
  t:equal({ tostring(one), tostring(print), ("%d %s"):format(1, one) }, { "table: #1", "function: #2", "1 table: #1" })
  t:equal({ tostring(world.spawn("box")), tostring(0 / 0), tostring(-(0 / 0)) }, { "box #1", "nan", "nan" })
  t:fails(function() string.format("%%%p", one) end, "%p is not offered")
  t:equal(("100%%p"):format(), "100%p")
end)

scene("sandbox: a table named while scripts load keeps its name in play", function(t)
  t:ok(t:edit("scripts/a.lua", "local one = {} return { one = one, name = tostring(one) }"))
  t:level("#")
  t:ok(tostring({}) ~= require("a").name)
  t:equal(tostring(require("a").one), require("a").name)
end)

scene("sandbox: long lists are moved, spliced and joined as short ones are", function(t)
  for _, count in ipairs({ 3, 4096, 4097, 8192, 9000 }) do
    for _, metatable in ipairs({ false, {} }) do
      local list, wanted = setmetatable({}, metatable or nil), ""
      for index = 1, count do list[index] = index end
      wanted = wanted .. table.concat(table.move(list, 1, count, 1, {}), ",")
      table.insert(list, 2, "new")
      t:equal({ list[1], list[2], list[3], list[count + 1], #list }, { 1, "new", 2, count, count + 1 })
      t:equal({ table.remove(list, 2), #list, table.remove(list, count + 1) }, { "new", count })
      t:equal(table.concat(table.move(list, 1, count, 3), ",", 3), wanted)
      t:equal(table.concat(table.move(list, 3, count + 2, 1), ",", 1, count), wanted)
      t:fails(function() table.insert(list, #list + 2, 0) end, "position out of bounds")
      t:fails(function() table.concat(list, ",", 1, math.maxinteger) end, "invalid value")
    end
  end
  t:fails(function() table.move({}, 1, 9000, math.maxinteger) end, "wrap around")
  t:fails(function() table.move({}, math.mininteger, 1, 1) end, "too many")
  t:fails(function() table.unpack({}, 1, math.maxinteger - 1) end, "too many")
  t:equal((""):rep(math.maxinteger), "")
end)

scene("sandbox: searches in long text give Lua's results", function(t)
  local text, words = ("key = value; "):rep(500), 0
  for key, value in text:gmatch("(%w+)%s*=%s*(%w*);", 14) do words = words + #key + #value end
  t:equal(words, 499 * 8)
  t:equal({ text:find("(%a+)%s*;%s*$", -20) }, { #text - 6, #text, "value" })
  t:equal({ text:gsub("%s*(%w+)%s*=%s*%w+;%s*", "%1", 499) }, { ("key"):rep(499) .. "key = value; ", 499 })
  t:equal({ text:match("^(.-)%s*=.*;%s*(%d*)$"), text:find(text:sub(14) .. "?", 1, true) }, { "key" })
end)

scene("sandbox: coroutines close their variables as Lua's do", function(t)
  local closed = 0
  local function body(fail)
    local _ <close> = setmetatable({}, { __close = function() closed = closed + 1 end })
    if fail then error("no") end
    coroutine.yield()
  end
  local thread = coroutine.create(body)
  coroutine.resume(thread)
  t:equal({ coroutine.close(thread), (pcall(coroutine.wrap(body), true)), closed }, { true, false, 2 })
end)

scene("sandbox: endless recursion is named, whichever way it goes", function(t)
  local Loop = entity("loop", { extends = "ghost", health = 1e9 })
  function Loop:on_damage() self:take_damage(1) end
  -- Lua's own stack is deep, so each of these calls takes some 200 places in it.
  local hungrily = load("local f" .. (", _"):rep(190) .. " = ... f()")
  function Loop:on_interact() hungrily(function() self:interact(self, "again") end) end
  Loop:add_state("a", { on_begin = function(self) self:set_state("b") end })
  Loop:add_state("b", { on_begin = function(self) self:set_state("a") end })
  entity("nest", { on_spawn = function() world.spawn("nest") end })
  on("echo", function() hungrily(function() emit("echo") end) end)
  local loop = world.spawn("loop")
  local function task(self) self:start_task(task) end
  local function wrapped() coroutine.wrap(wrapped)() end
  local function replace() string.gsub("x", "x", replace) end
  for _, recurse in ipairs({
    function() loop:take_damage(1) end, function() loop:interact(loop) end, function() loop:set_state("a") end,
    function() world.spawn("nest") end, function() emit("echo") end, function() task(loop) end, wrapped, replace,
  }) do
    local why = t:fails(recurse, "stack overflow: calls are nested past the limit")
    t:ok(why:find("^tests/sandbox.lua:%d+: stack") and #why < 200, why)
  end
  t:step()
end)

scene("sandbox: handlers can nest 50 deep through the engine", function(t)
  local Link = entity("link", { extends = "ghost" })
  function Link:on_spawn()
    if self.left > 0 then world.spawn("link", { left = self.left - 1 }) end
  end
  world.spawn("link", { left = 50 })
  t:equal(world.count("link"), 51)
end)

scene("sandbox: a body that flies past the limit of positions is stopped by name", function(t)
  local ghost = world.spawn("ghost", { x = 15999999, vx = 6000 })
  t:fails(function() t:step() end, "16,000,000 px")
  t:ok(ghost.x <= 16000000)
end)

scene("sandbox: what is copied out of Lua has a limit", function(t)
  local text, tree = ("x"):rep(1 << 20), {}
  for index = 1, 200 do tree[index] = text end
  t:fails(function() world.load("any", tree) end, "over the limit")
  t:fails(function() world.spawn("box", { groups = text }) end, "limit of 200 bytes")
  t:fails(function() entity(text) end, "200 bytes")
  t:ok(#t:fails(function() world.spawn(text) end, "unknown type") < 1000)
end)
