-- Which of an entity's names are the engine's. One that came after the game's `api` is the game's own.
local engine = ...

---@param api integer
function engine.use_api(api)
  engine.api = api
  for name, meaning in next, engine.names do
    engine.reserved[name] = (engine.added[name] or 1) <= api and meaning or nil
  end
end

--- What to say of a name that a higher `api` would make the engine's.
---@param name any
---@return string?
function engine.api_hint(name)
  if engine.added[name] and engine.reserved[name] == nil then
    return ('the engine\'s "%s" needs "api: %d" in content/game.yaml'):format(name, engine.added[name])
  end
end

engine.use_api(engine.first_api)
