-- Words in the player's language, from content/data/text/.
local text = { LANGUAGES = { "en", "es" } }

---@param key string
---@return boolean
function text.is_pad(key) return key:find("^pad_") ~= nil end

---@param id string
---@return string
local function translate(id) return data("text/" .. game.settings.language)[id] or data("text/en")[id] or id end

--- What to press for an action, on the device in hand.
---@param action string
---@return string
function text.button(action)
  if input.device() == "touch" then return action end -- The page names its buttons after the actions.
  for _, key in ipairs(input.bindings(action)) do
    if text.is_pad(key) == (input.device() == "pad") then return input.label(key) end
  end
  return "?"
end

---@param id string
---@return string
function text.get(id)
  return (translate(id):gsub("{(%a+)}", function(action) return "[" .. text.button(action) .. "]" end))
end

return text
