-- Keys, as signs and menus name and use them.
local keys = {}

local ARROWS = { left = "←", right = "→", up = "↑", down = "↓" }

---The first key bound to an action, as a player would call it.
---@param action string
---@return string
function keys.label(action)
  local key = input.bindings(action)[1] or "?"
  return ARROWS[key] or (key:gsub("_", " "):upper())
end

---Replaces each `{action}` in `text` with its key.
---@param text string
---@return string
function keys.fill(text)
  return (text:gsub("{([%w_]+)}", keys.label))
end

---Whether the player has just said yes, in a menu or on a screen that waits.
---@return boolean
function keys.confirmed()
  return input.pressed("confirm") or input.pressed("jump")
end

---Makes `key` an action's first binding. A key replaces its keys and a pad button its buttons.
---@param action string
---@param key string
function keys.rebind(action, key)
  local bindings = { key }
  for _, old in ipairs(input.bindings(action)) do
    if old:find("^pad_") ~= key:find("^pad_") then bindings[#bindings + 1] = old end
  end
  input.bind(action, bindings)
end

return keys
