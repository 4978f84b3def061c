local function keys_of(t)
  local by_pairs, by_next = {}, {}
  for key in pairs(t) do by_pairs[#by_pairs + 1] = key end
  for key in next, t do by_next[#by_next + 1] = key end
  return by_pairs, by_next
end

local function collect_garbage()
  for _ = 1, 40 do local _ = ("x"):rep(1 << 9):rep(1 << 9) end
end

scene("determinism: next sees a key that was added, in any way, since its last call", function(t)
  for _, add in ipairs({ rawset, function(set, key, value) set[key] = value end }) do
    for _, set in ipairs({ {}, world.spawn("ghost") }) do
      set.ant, set.bee, set.elk, set.gnu = 1, 1, 1, 1
      t:equal({ (next(set)), (next(set, "ant")), (next(set, "bee")) }, { "ant", "bee", "elk" })
      add(set, "cat", 1)
      t:equal((next(set, "bee")), "cat")
      set.cat = nil
      t:equal({ (next(set, "bee")), (next(set, "cat")) }, { "elk", "elk" })
      add(set, "cat", 1)
      t:equal((next(set, "bee")), "cat")
    end
  end
  local list = { 1, 2 }
  t:equal({ (next(list)), (next(list, 1)) }, { 1, 2 })
  table.insert(list, 3)
  t:equal((next(list, 2)), 3)
end)

scene("determinism: next gives the least key of a large set that is being emptied and filled", function(t)
  local set = {}
  for key = 1, 200 do set[key] = true end
  for least = 1, 200 do
    if least % 30 == 0 then
      set[-least] = true
      t:equal((next(set)), -least)
      set[-least] = nil
    end
    t:equal((next(set)), least)
    set[least] = nil
  end
  t:equal(next(set), nil)
end)

scene("determinism: tables, functions and coroutines as keys come in the order in which they were made", function(t)
  local made, set = { "text", world.spawn("ghost"), type, math.abs, math.sin }, {}
  for round = 1, 20 do
    made[#made + 1] = { round }
    made[#made + 1] = function() return round end
    made[#made + 1] = coroutine.create(print)
    made[#made + 1] = ("ab"):gmatch(".")
    -- Later objects then take the places of earlier ones.
    if round % 5 == 0 then collect_garbage() end
  end
  for index = #made, 1, -1 do set[made[index]] = index end
  for _, keys in ipairs({ keys_of(set) }) do
    t:equal(#keys, #made)
    for index, key in ipairs(keys) do t:equal(set[key], index) end
  end
end)

scene("determinism: a default or a data file that drawing reads first is made when play reads it", function(t)
  t:ok(t:edit("content/data/drawn.yaml", "[1]"))
  t:ok(t:edit("scripts/a.lua", [[
    local Porter = entity("porter", { body = "static", bag = { 2 } })
    function Porter:read() return self.bag, data("drawn") end
    function Porter:on_draw() assert(self.bag == self:read()) end]]))
  t:level("#")
  local porter = world.spawn("porter")
  on("draw_hud", function() porter:on_draw() end)
  t:pixel(0, 0)
  local set = { [{ 3 }] = true }
  for _, made in ipairs({ porter:read() }) do set[made] = true end
  t:equal((keys_of(set)), { { 3 }, { 2 }, { 1 } })
end)

scene("determinism: the hash covers what a table or a function is the key of", function(t)
  local ghost, key = world.spawn("ghost"), {}
  ghost.seen = { [key] = 1 }
  local before = t:hash()
  ghost.seen[key] = 2
  t:ok(t:hash() ~= before)
end)

scene("determinism: a copied default has no finaliser, though its metatable has gained one", function(t)
  local Bag, finalised = {}, 0
  entity("porter", { extends = "ghost", bag = setmetatable({}, Bag) })
  function Bag.__gc() finalised = finalised + 1 end
  for _ = 1, 20 do
    local porter = world.spawn("porter")
    t:equal(getmetatable(porter.bag), Bag)
    porter:destroy()
    t:step()
  end
  collect_garbage()
  t:equal(finalised, 0)
end)

scene("determinism: a script may ask for a weak table, which keeps everything", function(t)
  t:ok(t:edit("scripts/a.lua", "return function(mode) return setmetatable({ {}, [{}] = 1 }, { __mode = mode }) end"))
  local caches = { require("a")("k"), require("a")("v"), require("a")("kv") }
  collect_garbage()
  for _, cache in ipairs(caches) do t:equal(#keys_of(cache), 2) end
end)

scene("determinism: the length of game does not follow what it held before", function(t)
  game[1], game[3] = 1, 1
  local fresh = #game
  for index = 1, 4 do game[index] = 1 end
  game[2] = nil
  t:equal({ fresh, #game }, { 1, 1 })
end)

scene("determinism: text and packed bytes do not follow the platform", function(t)
  for _, nan in ipairs({ 0 / 0, -(0 / 0) }) do
    t:equal({ "" .. nan, table.concat({ nan }), ("%s %.1f %g"):format(nan, nan, nan) }, { "nan", "nan", "nan nan nan" })
    t:equal(string.pack(">d", nan), "\x7f\xf8\0\0\0\0\0\0")
  end
  t:equal({ string.packsize("lLT"), #string.pack("s s1", "", "") }, { 24, 9 })
  t:equal((("<l"):unpack(("<l"):pack(1 << 40))), 1 << 40)
  t:equal(1e15 .. " " .. 1e100 .. " " .. 0.1 .. (" %.0f %.2f"):format(2.5, 0.125), "1e+15 1e+100 0.1 2 0.12")
end)
