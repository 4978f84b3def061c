-- Colours and effects that several scripts share.
local look = { INK = "#100d1c", PAPER = "#f7f4ea", DIM = "#a5aec6", GOLD = "#ffd257" }

look.FIRE = { "#f7f4ea", "#ffd257", "#f5843c", "#962848" }
look.FROST = { "#f7f4ea", "#b0f0ee", "#4cc0e0", "#3274c4" }
look.SMOKE = { "#e07ad0", "#9552bd", "#552f7d" }

---@param x number
---@param y number
---@param w number
---@param h number
function look.panel(x, y, w, h)
  draw.rect(x, y, w, h, look.INK .. "e8")
  draw.rect(x + 1, y + 1, w - 2, h - 2, "#4a4568", { outline = true })
  for _, corner in ipairs({ { x, y }, { x + w - 3, y }, { x, y + h - 3 }, { x + w - 3, y + h - 3 } }) do
    draw.rect(corner[1], corner[2], 3, 3, "#c4814a")
  end
end

--- Text in the middle of the screen's width.
---@param words string
---@param y number
---@param color? string
function look.caption(words, y, color)
  draw.text(words, camera.width / 2, y, { align = "center", color = color or look.PAPER, outline = look.INK })
end

---@param at Entity
---@param colors string[]
---@param count integer
function look.burst(at, colors, count)
  particles.emit(at.center_x, at.center_y, {
    count = count, colors = colors, speed = { 20, 70 + count * 2 }, life = { 0.3, 0.7 }, drag = 3, shrink = true,
  })
end

return look
