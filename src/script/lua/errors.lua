-- Places errors in the game's own code, and traces them.
local engine = ...

-- Not as methods, which are the sandbox's and can raise the time limit.
local getinfo, match = debug.getinfo, string.match

local DEEPEST_LEVEL = 60
local MOST_TRACED = 16

local TOO_DEEP = "stack overflow: calls are nested past the limit, so is there endless recursion?"

--- A table that does not keep its keys alive.
function engine.weak_table() return setmetatable({}, { [engine.WEAK] = "k" }) end

local Failure = { __metatable = "error" }
local failures = engine.weak_table()

function Failure.__tostring(failure)
  if not failure.file then return failure.message end
  local place = failure.file
  if failure.line then place = place .. ":" .. failure.line end
  if failure.column then place = place .. ":" .. failure.column end
  return place .. ": " .. failure.message
end

engine.RustError.__metatable, engine.RustError.__tostring = "error", Failure.__tostring

-- What a Rust function raised, or mlua itself.
local function is_from_rust(raised)
  return type(raised) == "userdata" or rawequal(debug.getmetatable(raised), engine.RustError)
end

-- The frames of the game's own code, innermost first. Only its files have names that start with "@".
local function frames(thread, most)
  local found = {}
  for level = 0, DEEPEST_LEVEL do
    local frame = getinfo(thread, level, "Slnf")
    if not frame or #found == most then break end
    if frame.source:byte() == 64 then found[#found + 1] = frame end
  end
  return found
end

--- The file and line of the game's own code that is running.
function engine.where()
  local source, line = engine.caller()
  if source then return source:sub(2), line end
end

local function new_failure(fields)
  failures[fields] = true
  return setmetatable(fields, Failure)
end

--- Raises an error at a place in the game's files.
function engine.fail_at(place, message, ...)
  error(new_failure({ file = place.file, line = place.line, message = message:format(...) }), 0)
end

--- Raises an error at the line of the game's own code that is running.
function engine.fail(message, ...)
  local file, line = engine.where()
  engine.fail_at({ file = file, line = line }, message, ...)
end

-- Lua shortens a long path in a message to "..." and its end.
local function whole_path(file)
  local tail = match(file, "^%.%.%.(.+)")
  if not tail then return file end
  for _, folder in ipairs({ "scripts", "tests", "vendor" }) do
    for _, path in ipairs(engine.lua_files(folder)) do
      if path:sub(-#tail) == tail then return path end
    end
  end
  return file
end

-- The name of the engine's function that is running, if the game called it with a colon.
local function method_called(thread)
  local called
  for level = 0, DEEPEST_LEVEL do
    local frame = getinfo(thread, level, "Sn")
    if not frame or frame.what ~= "C" and not match(frame.source, "^=%[ledge%]") then break end
    called = frame
  end
  return called and called.namewhat == "method" and called.name
end

-- Lua does not count `self` among a method's arguments. The sandbox passes it on as one.
local function leave_out_self(message, thread)
  local place, name, cause = match(message, "^bad argument #(%d+) to '(%w+)' (.*)")
  if not place or method_called(thread) ~= name then return message end
  if place == "1" then return "calling '" .. name .. "' on bad self " .. cause end
  return "bad argument #" .. tonumber(place) - 1 .. " to '" .. name .. "' " .. cause
end

-- What more can be said of an error that Lua raised.
local function hint_for(failure)
  local message = failure.message
  local global = match(message, "^attempt to %a+ a nil value %(%a+ '(%a+)'%)$")
  if match(failure.file or "", "^vendor/") and (engine.WITHHELD[global] or global == "love" or global == "jit") then
    return "there is no " .. global .. " here, but a script can set a stand-in before it requires the library"
  end
  local kind, name = match(message, "^attempt to call a nil value %((%a+) '([%w_]+)'%)$")
  return kind == "method" and engine.api_hint(name) or name and engine.member_hint(name)
end

local function read_message(failure, text, thread)
  local file, line, rest = match(text:sub(1, 4000), "^([^\n]-%.[Ll][Uu][Aa]):(%d+): (.*)")
  if file then
    failure.file, failure.line, failure.message = whole_path(file), math.tointeger(tonumber(line)), rest
  else
    local own = match(text, "^%[ledge%] %w+:%d+: (.*)")
    failure.message = own and leave_out_self(own, thread) or text
  end
  -- A large block is also refused once time is up.
  if failure.message == "not enough memory" then
    failure.message = engine.expired() and engine.overtime() or engine.OUT_OF_MEMORY
  end
  if failure.message == "resulting string too large" then failure.message = engine.OUT_OF_MEMORY end
  local hint = hint_for(failure)
  if hint then failure.message = failure.message .. ": " .. hint end
  local after = match(failure.message, "^C? ?stack overflow(.*)")
  if after == "" or after and match(after, "^ %(in ") then failure.message = TOO_DEEP .. after end
end

--- Notes the calls that led to a failure, and the text of its file if what ran has since been edited.
local function trace(failure, found)
  local lines = {}
  for index = #found, 1, -1 do
    local frame = found[index]
    local file, name = frame.source:sub(2), frame.name ~= "?" and frame.name
    local old_source = engine.old_source(file, engine.birth_of_code(frame.func))
    if file == failure.file and frame.currentline == failure.line then failure.old_source = old_source end
    lines[index] = ("%s:%d: in %s%s"):format(
      file, frame.currentline,
      frame.what == "main" and "the file's top level" or name or "the function at line " .. frame.linedefined,
      old_source and " (old code)" or "")
  end
  failure.traceback = table.concat(lines, "\n")
end

local function text_of(raised)
  local kind = type(raised)
  if kind ~= "table" and kind ~= "function" and kind ~= "thread" then return tostring(raised) end
  -- An object of the game's may say for itself what went wrong.
  if engine.is_data(raised) and rawget(debug.getmetatable(raised) or {}, "__tostring") and not engine.expired() then
    local ok, text = pcall(tostring, raised)
    if ok then return text end
  end
  return "error raised with " .. engine.show(raised)
end

--- Turns whatever was raised in `thread` into a failure with a file, a line, a message and a traceback.
function engine.describe(raised, thread)
  thread = thread or coroutine.running()
  local failure = failures[raised] and raised or new_failure({})
  if is_from_rust(raised) then
    local message
    message, failure.file, failure.line, failure.column, failure.traceback, failure.old_source = engine.explain(raised)
    if failure.file then failure.message = message else read_message(failure, message, thread) end
  elseif failure ~= raised then
    read_message(failure, text_of(raised), thread)
  end
  local found = frames(thread, MOST_TRACED)
  if not failure.file and found[1] then failure.file, failure.line = found[1].source:sub(2), found[1].currentline end
  if (failure.traceback or "") == "" then trace(failure, found) end
  return failure
end

--- What a script that catches an error sees: its own value, or the engine's error as a string.
function engine.for_scripts(raised, thread)
  local is_ours = failures[raised] or is_from_rust(raised)
    or type(raised) == "string" and (raised == "not enough memory" or raised:sub(1, 7) == "[ledge]")
  return is_ours and tostring(engine.describe(raised, thread)) or raised
end

--- Rust's way in: gives false and a failure if the call raises.
function engine.protect(call, ...)
  return xpcall(call, engine.describe, ...)
end

function engine.warn(message)
  local file, line = engine.where()
  engine.warn_at(file, line, message)
end

function engine.expect(caller, what, value, wanted)
  if type(value) ~= wanted then
    engine.fail("%s: %s must be a %s, not %s", caller, what, wanted, engine.show(value))
  end
end
