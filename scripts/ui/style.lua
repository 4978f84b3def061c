-- The look that the HUD and the menus share.
local palette = require("lib.palette")

local style = {}

style.ROW = 12 -- px from one line of a list to the next

---Outlined text.
---@param text string
---@param x number
---@param y number
---@param align? "left"|"center"|"right"
---@param color? string
function style.text(text, x, y, align, color)
  draw.text(text, x, y, { align = align, color = color or palette.PAPER, outline = palette.INK })
end

---@param text string
---@param y number
function style.heading(text, y)
  draw.text(text, camera.width / 2, y, { align = "center", color = palette.GOLD, outline = palette.INK, scale = 2 })
end

---A dark panel in the middle of the screen's width.
---@param y number
---@param width number
---@param height number
---@return number left
function style.panel(y, width, height)
  local x = (camera.width - width) // 2
  draw.rect(x, y, width, height, palette.INK .. "e0")
  draw.rect(x + 1, y + 1, width - 2, height - 2, palette.SLATE, { outline = true })
  return x
end

---@param clip string of the sprite "items"
---@param x number
---@param y number
function style.icon(clip, x, y)
  draw.sprite("items", x, y, { clip = clip, time = 0 })
end

return style
