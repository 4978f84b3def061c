-- Volumes and keys. The engine remembers the keys; the volumes go in a save slot.
local keys = require("lib.keys")
local util = require("lib.util")

local options = {}

local SLOT = "volumes"
local NOTCHES = 10 -- steps from silence to full volume

function options.restore_volumes()
  for bus, volume in pairs(save.read(SLOT) or {}) do
    sound.volume(bus, volume)
  end
end

---@param label string
---@param bus string
---@return MenuItem
local function volume_item(label, bus)
  local notch = math.floor(sound.volume(bus) * NOTCHES + 0.5)
  return {
    label = label,
    value = ("◀ %d ▶"):format(notch),
    adjust = function(step)
      sound.volume(bus, util.clamp(notch + step, 0, NOTCHES) / NOTCHES)
      save.write(SLOT, { music = sound.volume("music"), effects = sound.volume("effects") })
    end,
  }
end

---@class OptionsMenu : Menu
---@field rebinding? string the action that is waiting for a key
local OptionsMenu = entity("options_menu", { extends = "menu", width = 170, middle = 118 })

---@param label string
---@param action string
---@return MenuItem
function OptionsMenu:key_item(label, action)
  return {
    label = label,
    value = self.rebinding == action and "press a key" or keys.label(action),
    choose = function()
      self.rebinding = action
      input.capture(function(key)
        self.rebinding = nil
        if key ~= "escape" then keys.rebind(action, key) end
      end)
    end,
  }
end

function OptionsMenu:items()
  local function reset_keys()
    for _, action in ipairs({ "jump", "attack", "roll" }) do
      input.bind(action, nil)
    end
  end
  return {
    volume_item("Music", "music"),
    volume_item("Sounds", "effects"),
    self:key_item("Jump", "jump"),
    self:key_item("Whip", "attack"),
    self:key_item("Roll", "roll"),
    { label = "Reset keys", choose = reset_keys },
    { label = "Back", choose = function() self:close() end },
  }
end

return options
