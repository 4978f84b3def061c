-- Finding the tasks, timers and closures that run code from before an edit.
local engine = ...

local birth, getinfo = engine.birth, debug.getinfo

local DEEPEST_LEVEL = 60
local KINDS = { thread = "a coroutine", table = "an object of a class that is gone" }

--- Whether `path`, or a file that it needs, is in the set `edited`.
local function is_touched(path, edited, seen)
  if edited[path] or seen[path] then return edited[path] end
  seen[path] = true
  for needed in next, engine.needs["@" .. path] or {} do
    if is_touched(needed, edited, seen) then return true end
  end
  local has_text, text = pcall(engine.source_of, path)
  for name, file in next, engine.current.file_of_global do
    local is_used = has_text and engine.is_name(name) and string.find(text, "%f[%w_]" .. name .. "%f[^%w_]")
    if is_used and is_touched(file, edited, seen) then return true end
  end
  return false
end

--- Makes a test of whether a value is a function with old code. If it is, the test gives the birth at the edit.
---@return fun(value: any): integer?
function engine.test_for_old_code()
  local known, newest = {}, birth(engine.current)
  return function(value)
    local born = engine.birth_of_code(value)
    if not born or born > newest then return nil end
    if known[born] == nil then
      local source, edited, paths, edit = getinfo(value, "S").source, {}, engine.edited_since(born)
      for _, path in ipairs(paths) do edited[path] = true end
      known[born] = string.byte(source) == 64 and is_touched(string.sub(source, 2), edited, {}) and edit
    end
    return known[born] or nil
  end
end

--- What `test` says of the outermost old function that a coroutine is in.
local function test_thread(thread, test)
  local edit
  for level = 0, DEEPEST_LEVEL do
    local frame = getinfo(thread, level, "f")
    if not frame then break end
    edit = test(frame.func) or edit
  end
  return edit
end

--- What `test` says of a timer's or a task's code.
function engine.test_timer(timer, test)
  if timer.thread then return test_thread(timer.thread, test) end
  return test(timer.action)
end

--- The coroutine that a value is, or that `coroutine.wrap` has hidden in it.
---@return thread?
local function thread_in(value)
  if type(value) == "thread" then return value end
  if type(value) ~= "function" or getinfo(value, "S").source ~= "=[ledge] catching" then return nil end
  for index = 1, getinfo(value, "u").nups do
    local _, upvalue = debug.getupvalue(value, index)
    if type(upvalue) == "thread" then return upvalue end
  end
end

--- What `test` says of the methods of an object, which are old if its class has no successor.
local function test_class(object, test)
  local methods, edit = engine.is_data(object) and rawget(debug.getmetatable(object) or {}, "__index"), nil
  for _, method in next, type(methods) == "table" and methods or {} do edit = edit or test(method) end
  return edit
end

--- Lists of who has old code, and the birth to go back to for it to be made again.
---@return [string, integer][]
function engine.outdated()
  local found, seen, test = {}, {}, engine.test_for_old_code()
  local function add(owner, what, made, edit)
    found[#found + 1] = { string.format("%s (%s)", owner, what), math.min(birth(made), edit) }
  end
  local function add_timers(owner, entity)
    for _, timer in ipairs(engine.timers_of(entity)) do
      local edit, kind = engine.test_timer(timer, test), timer.thread and "a task from " or "a timer from "
      if edit then add(owner, kind .. engine.place_of_timer(timer), timer.first or timer, edit) end
    end
  end
  local function add_held(owner, root)
    local held = {}
    engine.walk_tables({ root }, seen, function(t)
      held[t] = test_class(t, test)
      for _, value in next, t do
        local thread = thread_in(value)
        if thread and coroutine.status(thread) ~= "dead" then held[thread] = test_thread(thread, test) end
        if type(value) == "function" then held[value] = test(value) end
      end
    end)
    for _, value in ipairs(engine.sorted_keys(held)) do
      add(owner, KINDS[type(value)] or engine.globals.inspect(value), value, held[value])
    end
  end
  add_timers("the world", nil)
  add_held("input.capture", { engine.capture })
  for _, entity in ipairs(engine.living()) do
    local name = engine.name_of(entity)
    add_timers(name, entity)
    add_held(name, entity)
  end
  return found
end
