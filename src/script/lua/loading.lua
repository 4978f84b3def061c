-- Running the game's scripts into a draft, which replaces those in force only if everything is well.
local engine = ...

local game = engine.game

for name, method in next, engine.methods do engine.names[name] = method end

-- `game` while scripts load: writes only fill in missing top-level keys.

local function snapshot(value, saved)
  if not engine.is_data(value) or saved[value] then return saved end
  saved[value] = engine.shallow_copy(value)
  for _, item in next, value do snapshot(item, saved) end
  return saved
end

local function restore(saved)
  for t, contents in next, saved do
    for key in next, t do
      if contents[key] == nil then rawset(t, key, nil) end
    end
    for key, value in next, contents do rawset(t, key, value) end
  end
end

local function shield_game(draft)
  draft.saved_game, draft.game_metatable, draft.new_keys = snapshot(game, {}), debug.getmetatable(game), {}
  local kept = draft.saved_game[game] or engine.shallow_copy(game)
  local visible = engine.shallow_copy(kept)
  draft.saved_game[game], draft.visible_game = kept, visible
  for key in next, kept do rawset(game, key, nil) end
  debug.setmetatable(game, {
    __metatable = "game",
    __index = visible,
    __len = function() return #visible end,
    __pairs = function() return engine.pairs(visible) end,
    __newindex = function(_, key, value)
      if kept[key] == nil then visible[key], draft.new_keys[key] = value, value end
    end,
  })
end

local function unshield_game(draft)
  debug.setmetatable(game, draft.game_metatable)
  restore(draft.saved_game)
end

local function fill_game(contents, metatable)
  restore({ [game] = contents })
  debug.setmetatable(game, metatable)
end

-- Drafts

--- With `contents`, those are what `game` holds in the draft.
function engine.draft_scripts(api, contents)
  engine.use_api(api)
  local draft, environment, data, drawn_data = engine.new_layer(), engine.new_environment(), {}, {}
  draft.file_of_global = {}
  engine.give_modules(draft, "scripts", environment)
  rawset(environment, "require", function(name) return engine.require_from({ draft, draft.vendor }, name) end)
  rawset(environment, "data", function(name)
    engine.check_inside("data", name)
    engine.note_need("content/data/" .. name)
    -- Drawing keeps apart what play has not read yet, since a table's age is its order as a key.
    local known = data[name] == nil and engine.is_drawing() and drawn_data or data
    if known[name] == nil then known[name] = engine.read_data(name) end
    return known[name]
  end)
  engine.give_vendor(draft)
  if contents then
    draft.old_game = { engine.shallow_copy(game), debug.getmetatable(game) }
    fill_game(contents, nil)
  end
  shield_game(draft)
  engine.draft = draft
  engine.use_string_methods_of(environment)
  for _, path in ipairs(draft.paths) do
    engine.restart_clock()
    local ok, raised = xpcall(engine.run_file, engine.describe, draft, path)
    if not ok then
      -- Running out of memory leaves no trace of where.
      local failure = engine.describe(raised)
      failure.file = failure.file or path
      error(failure, 0)
    end
  end
  for _, name in ipairs(engine.sorted_keys(draft.types)) do engine.check_links(draft.types[name]) end
  draft.link_classes = engine.relink()
end

function engine.discard_draft(api)
  engine.use_api(api)
  local draft = engine.draft
  if not draft then return end
  engine.draft = nil
  unshield_game(draft)
  if draft.old_game then fill_game(draft.old_game[1], draft.old_game[2]) end
  if engine.current.environment then engine.use_string_methods_of(engine.current.environment) end
end

--- If it `follows`, what play holds of the old scripts is swapped for its like in the new.
function engine.adopt_draft(follows)
  local old, draft = engine.current, engine.draft
  draft.last_birth = engine.birth({})
  engine.current, engine.draft = draft, nil
  unshield_game(draft)
  for key, value in engine.pairs(draft.new_keys) do rawset(game, key, value) end
  local link_classes = draft.link_classes
  draft.old_game, draft.saved_game, draft.visible_game, draft.new_keys, draft.link_classes = nil, nil, nil, nil, nil
  link_classes()
  if follows and old.environment then engine.follow(old, draft) end
end
