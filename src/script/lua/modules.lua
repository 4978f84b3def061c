-- `require`: the files of a folder as modules, each run once.
local engine = ...

local fail = engine.fail

--- Runs a file once for a layer, and returns what it returned. `name` is the one that it was required by, if it was.
function engine.run_file(layer, path, name)
  -- Drawing keeps apart what play has not required yet, so that play is the same with no frame drawn.
  local results = not layer.results[path] and engine.is_drawing() and layer.drawn or layer.results
  if results[path] then return results[path].value end
  for index, running in ipairs(layer.running) do
    if running.path == path then
      local paths = {}
      for place = index, #layer.running do paths[#paths + 1] = layer.running[place].path end
      fail("files require each other in a loop: %s -> %s", table.concat(paths, " -> "), path)
    end
  end
  local chunk = engine.compile(path, layer.environment)
  table.insert(layer.running, { path = path })
  local _ <close> = setmetatable({}, { __close = function() table.remove(layer.running) end })
  local value
  if engine.as_first_release then value = chunk() else value = chunk(name or layer.name_of[path], path) end
  results[path] = { value = value == nil or value }
  return results[path].value
end

--- Gives a layer the files of a folder as its modules: "lib.util" for "lib/util.lua" or "lib/util/init.lua".
function engine.give_modules(layer, folder, environment)
  layer.environment, layer.paths = environment, engine.lua_files(folder)
  layer.modules, layer.name_of, layer.results, layer.drawn, layer.running = {}, {}, {}, {}, {}
  for _, path in ipairs(layer.paths) do
    local name = string.gsub(string.sub(path, #folder + 2, -5), "/", ".")
    local package = string.match(name, "^(.*)%.init$")
    layer.modules[name], layer.name_of[path] = path, name
    if package and not layer.modules[package] then layer.modules[package], layer.name_of[path] = path, package end
  end
end

function engine.check_inside(caller, name)
  engine.expect(caller, "the name", name, "string")
  if string.find(name, "^[/\\]") or string.find(name, "^%a:") or string.find(name, "%.%.[/\\]") then
    fail("%s: %s is not a name: scripts reach nothing outside the game's folder", caller, engine.show(name))
  end
end

local function ends_with(name, ending) return string.sub(name, -#ending - 1) == "." .. ending end

--- For each file, by its source, the set of those that it has required or read: an edit of one outdates its code too.
engine.needs = {}

---@param path string
function engine.note_need(path)
  local source = engine.caller()
  if not source then return end
  engine.needs[source] = engine.needs[source] or {}
  engine.needs[source][path] = true
end

--- Finds a module in the first layer that has it.
function engine.require_from(layers, name)
  engine.check_inside("require", name)
  local dotted, known = string.gsub(name, "/", "."), {}
  for _, layer in ipairs(layers) do
    if layer.modules[dotted] then
      engine.note_need(layer.modules[dotted])
      return engine.run_file(layer, layer.modules[dotted], dotted)
    end
  end
  for _, layer in ipairs(layers) do
    for module in next, layer.modules do known[module] = true end
  end
  -- A folder too many, as in "vendor.lume", or too few, as for a library that was copied in with its own.
  for _, module in ipairs(engine.sorted_keys(known)) do
    if ends_with(dotted, module) or ends_with(module, dotted) then
      fail('require: unknown module %s (did you mean "%s"?)', engine.show(name), module)
    end
  end
  fail("require: %s", engine.unknown("module", name, known))
end
