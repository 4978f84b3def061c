-- Where the sandbox stands in for Lua's own functions, it must act as they do.

scene("plain Lua: an error in a tail call names that line", function(t)
  for _, call in ipairs({
    "string.format('%d', 1.5)", "('x'):rep({})", "setmetatable(1, {})", "math.random(2, 1)", "table.sort({ 1, 'a' })",
    "pairs(nil)", "next(nil)", "rawset(1, 1, 1)", "load({})", "coroutine.wrap(1)", "require('gone')", "emit(1)",
    "e:set_state('gone')", "e:after('soon')", "wait(1)", "world.spawn('gone')", "world.gone", "data('gone')",
  }) do
    t:ok(t:edit("scripts/a.lua", "return function(e)\nreturn " .. call .. "\nend"))
    t:fails(function() require("a")(world.spawn("ghost")) end, "scripts/a.lua:2: ")
  end
end)

scene("plain Lua: tail calls give every result, yield, and nest without end", function(t)
  local function varied(first, ...)
    local function captured() return first end
    return pcall(function(...) return captured(), ... end, ...)
  end
  t:equal({ varied(1, 2, 3) }, { true, 1, 2, 3 })
  local step = coroutine.wrap(function() return pcall(coroutine.yield, 1) end)
  t:equal({ step(), step(2) }, { 1, true, 2 })
  local function count(left) if left == 0 then return tostring(left) end return count(left - 1) end
  t:equal(count(300000), "0")
end)

scene("plain Lua: a method's arguments are counted without self", function(t)
  t:fails(function() return ("%d"):format(1.5) end, "bad argument #1 to 'format'")
  t:fails(function() local _ = ("%d %d"):format(1, {}) end, "bad argument #2 to 'format'")
  t:fails(coroutine.wrap(function() return ("x"):rep({}) end), "bad argument #1 to 'rep'")
  t:fails(function() return ({ rep = string.rep }):rep(2) end, "calling 'rep' on bad self")
  t:fails(function() return string.format("%d", 1.5) end, "bad argument #2 to 'format'")
end)

scene("plain Lua: load takes a name, a mode and an environment", function(t)
  t:equal(select(2, load("x x", "=rules")), "rules:1: syntax error near 'x'")
  t:equal(select(2, pcall(load("error('no')"))), [[[string "error('no')"]:1: no]])
  t:equal(select(2, load("return 1", "=a", "b")), "attempt to load a text chunk (mode is 'b')")
  t:equal({ load("return 1", "=a", "bt")(), load("return math", "=a", "t")() }, { 1, math })
  t:fails(load("return math", "=a", "t", nil), "a:1: attempt to index a nil value (upvalue '_ENV')")
end)

scene("plain Lua: an object names itself, in text and as an error", function(t)
  local vector = setmetatable({}, { __name = "Vector" })
  t:equal({ tostring(vector), ("%s"):format(vector) }, { "Vector: #1", "Vector: #1" })
  t:equal(tostring(setmetatable({}, { __name = 5 })), "table: #2")
  t:fails(function() error(setmetatable({}, { __tostring = function() return "no key" end })) end, ": no key")
end)

scene("plain Lua: an error in a __close takes the place of the one before", function(t)
  local function body()
    local _ <close> = setmetatable({}, { __close = function(_, raised) error(raised .. ", then closing", 0) end })
    error("body", 0)
  end
  t:equal({ pcall(coroutine.wrap(body)) }, { false, "body, then closing" })
  t:fails(function() world.spawn("ghost"):start_task(body) end, "body, then closing")
end)

scene("plain Lua: a character that it cannot read is named, with what to type", function(t)
  for line, wanted in pairs({
    ["print(“a”)"] = '2:7: Lua cannot read a curly quote (“, U+201C): type a straight quote, "',
    ["x = '“é' .. ‘a’ -- “"] = "2:13: Lua cannot read a curly quote (‘, U+2018): type a straight quote, '",
    ["x =\u{A0}1"] = "2:4: Lua cannot read a non-breaking space (U+00A0): type an ordinary space",
    ["x = 2 – 1"] = "a dash (–, U+2013): type - for a minus",
    ["print（1）"] = "a full-width form (（, U+FF08): type (",
    ["x = { a\u{200B} = 1 }"] = "an invisible character (U+200B): delete it",
    ["x = 1 \1"] = "an invisible character (U+0001)",
    ["if 1 ≠ 2 then end"] = "type ~=",
    ["local café = 1"] = "(é, U+00E9): use it only in a string or a comment",
    ['print("a”)\n'] = 'a curly quote (”) ends no string: type "',
  }) do
    local _, why = t:edit("scripts/a.lua", "-- “fine” here\n" .. line)
    t:ok(why:find("^scripts/a.lua:2:") and why:find(wanted, 1, true), why)
  end
end)
