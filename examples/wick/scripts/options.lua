-- The options page, and the page that rebinds keys and pad buttons.
local menu = require("lib.menu")
local settings = require("lib.settings")
local text = require("lib.text")

local ACTIONS = { "left", "right", "up", "down", "jump", "dash", "flip", "grab", "map" }

local waiting ---@type string? The action whose new key is awaited.

--- Gives an action one key, or one pad button, in place of those that it had. An action that had the new one gets
--- the old ones, so that no key does two things and no action is left with none.
---@param action string
---@param new string
local function rebind(action, new)
  local kept, freed = { new }, {}
  for _, key in ipairs(input.bindings(action)) do
    if key ~= new then table.insert(text.is_pad(key) == text.is_pad(new) and freed or kept, key) end
  end
  for _, other in ipairs(ACTIONS) do
    local keys = input.bindings(other)
    for index, key in ipairs(keys) do
      if key == new and other ~= action then
        table.remove(keys, index)
        input.bind(other, table.move(freed, 1, #freed, #keys + 1, keys))
        break
      end
    end
  end
  input.bind(action, kept)
end

---@param action string
local function ask_for_key(action)
  waiting = action
  input.capture(function(new)
    waiting = nil
    for _, key in ipairs(input.bindings("pause")) do
      if key == new then return end -- It means "never mind".
    end
    rebind(action, new)
  end)
end

function menu.pages.controls()
  local rows = {}
  for index, action in ipairs(ACTIONS) do
    local value = waiting == action and text.get("press_key") or text.button(action)
    rows[index] = { label = text.get(action), value = value, choose = function() ask_for_key(action) end }
  end
  local function restore()
    for _, action in ipairs(ACTIONS) do input.bind(action, nil) end
  end
  rows[#rows + 1] = menu.row("defaults", restore)
  rows[#rows + 1] = menu.row("back", menu.back)
  return rows, text.get("controls")
end

---@param bus "music"|"effects"
---@return MenuRow
local function volume(bus)
  local level = game.settings[bus]
  local function adjust(step) settings.set(bus, math.max(0, math.min(10, level + step))) end
  return { label = text.get(bus), value = ("◀ %d ▶"):format(level), adjust = adjust }
end

---@param step integer
local function change_language(step)
  for index, language in ipairs(text.LANGUAGES) do
    if language == game.settings.language then
      return settings.set("language", text.LANGUAGES[(index + step - 1) % #text.LANGUAGES + 1])
    end
  end
end

function menu.pages.options()
  return {
    { label = text.get("language"), value = "◀ " .. text.get("language_name") .. " ▶", adjust = change_language },
    volume("music"),
    volume("effects"),
    {
      label = text.get("fullscreen"),
      value = text.get(window.fullscreen and "enabled" or "disabled"),
      adjust = function() settings.set("fullscreen", not window.fullscreen) end,
    },
    menu.row("controls"),
    menu.row("back", menu.back),
  }, text.get("options")
end
