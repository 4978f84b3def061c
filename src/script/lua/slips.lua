-- Mistakes that would pass in silence: misspelt names where any name is allowed, and options that nothing reads.
local engine = ...

local find, format, match = string.find, string.format, string.match

-- Short names lie close together: `wealth` is no slip for `health`.
local SHORTEST_WATCHED = 7

local handlers, long_fields, fields = {}, { extends = true, initial_state = true }, { initial_state = true }
for name, meaning in next, engine.reserved do
  if type(meaning) == "number" then handlers[name] = true end
  if type(meaning) == "userdata" and #name >= SHORTEST_WATCHED then long_fields[name] = true end
  if type(meaning) == "userdata" and engine.is_writable(name) then fields[name] = true end
end

local handler_meant, long_field_meant = engine.slips_for(handlers), engine.slips_for(long_fields)

local function slip(key, owner, what, meant)
  return format('%s of %s is not %s (did you mean "%s"?)', key, owner, what, meant)
end

local function letters_of(name)
  local letters = { string.byte(string.lower(name), 1, -1) }
  table.sort(letters)
  return string.char(table.unpack(letters))
end

-- `speed2`, `speeds` and `speed_y` go with `speed` and `speed_x`.
local function stem(name) return match(name, "^(.-)_?%d+$") or match(name, "^(.-)_%a$") or name end

--- Whether `key`, which is one slip from `meant`, is more likely that than another word.
local function is_likely(key, meant)
  if letters_of(key) == letters_of(meant) then return #meant >= 4 end
  if key == meant .. "s" or stem(key) == stem(meant) then return false end
  return #meant >= SHORTEST_WATCHED or #meant >= 5 and #key ~= #meant and string.byte(key) == string.byte(meant)
end

--- For a key that a type or a state declares.
---@param owner string
---@return string|false|nil
function engine.declared_slip(owner, key, value)
  if engine.names[key] ~= nil then return nil end
  if type(value) == "function" then return handler_meant[key] and slip(key, owner, "a handler", handler_meant[key]) end
  local meant = long_field_meant[key]
  return meant and is_likely(key, meant) and slip(key, owner, "one of the engine's fields", meant)
end

local function likely_slip(key, known)
  local meant, slips = engine.nearest(key, known)
  return meant and slips <= 1 and is_likely(key, meant) and meant
end

--- Whether a script has `.key`, `:key` or "key".
local function is_used(layer, key)
  local pattern = "[.:\"']" .. string.gsub(key, "%p", "%%%0") .. "%f[^%w_]"
  for _, path in ipairs(layer.paths) do
    if find(engine.source_of(path), pattern) then return true end
  end
  return false
end

--- The game's own keys that a type, its ancestors and their states declare, as a set.
local function own_keys(declared)
  local keys = {}
  local function add(owner)
    for key in next, owner.values do keys[key] = engine.reserved[key] == nil or nil end
  end
  for _, ancestor in ipairs((engine.ancestry(declared))) do
    add(ancestor)
    for _, state in next, ancestor.states do add(state) end
  end
  return keys
end

local function find_given_slip(layer, type_name, key)
  local declared = engine.find_type(type_name)
  if not declared or type(key) ~= "string" or engine.names[key] ~= nil or fields[key] then return false end
  local own = own_keys(declared)
  if own[key] then return false end
  local handler, field, own_key = handler_meant[key], likely_slip(key, fields), likely_slip(key, own)
  if not (handler or field or own_key) or is_used(layer, key) then return false end
  local what = own_key and "declared by its type" or handler and "a handler" or "one of the engine's fields"
  return slip(key, type_name, what, own_key or handler or field)
end

--- For a key that a level or `world.spawn` gives. One that its type declares or a script uses is the game's own.
---@param type_name string
---@return string?
function engine.given_slip(type_name, key)
  local layer = engine.draft or engine.current
  layer.slips = layer.slips or {}
  local slips = layer.slips[type_name] or engine.memo(function(name) return find_given_slip(layer, type_name, name) end)
  layer.slips[type_name] = slips
  return slips[key] or nil
end

--- Called by the engine's function `name` with an argument that it does not take. Only a plain table with names in it,
--- from the game's own code, is taken for a mistake: other values come by themselves, from a call with several results
--- or when the function serves as a handler.
---@param name string
function engine.warn_of_options(name, surplus)
  if type(surplus) ~= "table" or debug.getmetatable(surplus) then return end
  local caller = debug.getinfo(3, "S")
  if not caller or not find(caller.source, "^@") then return end
  for _, key in ipairs(engine.sorted_keys(surplus)) do
    if type(key) == "string" then
      return engine.warn(format("%s: unknown option %s is ignored: it takes no options there", name, engine.show(key)))
    end
  end
end

-- Members of the engine's own objects

local last_missed, last_hint

--- For a member that `owner` lacks. Reading it gives nil, which a game may rely on, so this only warns.
---@param owner string
---@param known table<string, any>
function engine.missing_member(owner, key, known)
  local meant = type(key) == "string" and engine.nearest(key, known)
  if not meant then return end
  last_missed, last_hint = key, engine.unknown("field of " .. owner, key, known)
  engine.warn(last_hint)
end

--- What to add to the error from calling such a nil.
---@return string?
function engine.member_hint(name) return name == last_missed and last_hint or nil end

for number, player in ipairs(engine.players) do
  local owner, known = format("input.player(%d)", number), engine.shallow_copy(player)
  setmetatable(player, {
    __index = function(_, key)
      if engine.api < 2 then return engine.missing_member(owner, key, known) end
      engine.fail("%s", engine.unknown("field of " .. owner, engine.tostring(key), known))
    end,
  })
end

local voice_methods = engine.voice_metatable.__index
function engine.voice_metatable.__index(_, key)
  return voice_methods[key] or engine.missing_member("a voice", key, voice_methods)
end
