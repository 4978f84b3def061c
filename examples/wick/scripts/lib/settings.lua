-- The player's options, which all save slots share. The engine remembers rebound keys itself.
local settings = {}

game.settings = save.read("settings") or { language = "en", music = 7, effects = 8, fullscreen = false }

local function apply_volumes()
  sound.volume("music", game.settings.music / 10)
  sound.volume("effects", game.settings.effects / 10)
end

---@param name "language"|"music"|"effects"|"fullscreen"
---@param value string|number|boolean
function settings.set(name, value)
  game.settings[name] = value
  if name == "fullscreen" then window.fullscreen = game.settings.fullscreen end
  apply_volumes()
  save.write("settings", game.settings)
end

on("level_start", function(level)
  apply_volumes()
  if level == "title" and game.settings.fullscreen then window.fullscreen = true end
end)

return settings
