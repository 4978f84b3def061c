-- The base of every menu. A subtype supplies `items`, which is asked afresh each tick, so labels stay true.
local keys = require("lib.keys")
local palette = require("lib.palette")
local style = require("ui.style")

local ROW = style.ROW
local CURSOR_RATE = 3 -- moves a second

---@class MenuItem
---@field label string
---@field value? string shown on the right
---@field icon? string a clip of the sprite "items", shown on the right
---@field choose? fun()
---@field adjust? fun(step: integer) for left and right

---@class Menu : Overlay
---@field items fun(self: Menu): MenuItem[]
---@field selected integer
---@field width number px
---@field middle number px down the screen
---@field heading? string
---@field opened_from? Menu the menu that is asleep behind this one
local Menu = entity("menu", { extends = "overlay", selected = 1, width = 130, middle = 100, initial_state = "awake" })

Menu:add_state("awake")
local Asleep = Menu:add_state("asleep")
function Asleep.on_update() end
function Asleep.draw_overlay() end

---@param action string
---@param opposite string
---@return integer
local function pressed_axis(action, opposite)
  return (input.pressed(opposite) and 1 or 0) - (input.pressed(action) and 1 or 0)
end

function Menu:on_update()
  local items = self:items()
  local move, step = pressed_axis("up", "down"), pressed_axis("left", "right")
  self.selected = (self.selected - 1 + move) % #items + 1
  local item = items[self.selected]

  if input.pressed("pause") or input.pressed("attack") then
    return self:close()
  elseif item.choose and keys.confirmed() then
    item.choose()
  elseif item.adjust and step ~= 0 then
    item.adjust(step)
  elseif move == 0 then
    return
  end
  sound.play("select")
end

---Opens another menu in front of this one.
---@param type_name string
function Menu:open(type_name)
  self:set_state("asleep")
  world.spawn(type_name, { opened_from = self })
end

function Menu:close()
  if not self.opened_from then return end
  self.opened_from:set_state("awake")
  self:destroy()
end

function Menu:draw_overlay()
  local items = self:items()
  local top = self.middle - #items * ROW // 2
  if self.heading then style.heading(self.heading, top - 28) end
  local left = style.panel(top - 7, self.width, #items * ROW + 10)
  local right = left + self.width

  for index, item in ipairs(items) do
    local y, color = top + (index - 1) * ROW, index == self.selected and palette.GOLD or palette.PAPER
    if index == self.selected then style.text("▶", left + 7 + self.age * CURSOR_RATE // 1 % 2, y, "left", color) end
    style.text(item.label, left + 18, y, "left", color)
    if item.value then style.text(item.value, right - 9, y, "right", palette.STEEL) end
    if item.icon then style.icon(item.icon, right - 22, y - 4) end
  end
end
