-- A stack of pages. A page is a function that lists its rows, so that what it shows is never out of date.
local look = require("lib.look")
local text = require("lib.text")

local ROW = 12 -- px

---@class MenuRow
---@field label string
---@field value? string
---@field choose? fun()
---@field adjust? fun(step: integer) For left and right.

local menu = {}

--- Each returns its rows and its title.
---@type table<string, fun(subject: any): MenuRow[], string?>
menu.pages = {}

-- The stack holds pages by name, so a page that is edited while open shows its new rows.
game.menus = {}

on("level_start", function() game.menus = {} end)

---@param page string
---@param subject? integer Passed to the page.
function menu.open(page, subject)
  table.insert(game.menus, { page = page, subject = subject, row = 1 })
  if world.level == "cave" then world.pause("menu") end
end

function menu.back()
  table.remove(game.menus)
  if #game.menus == 0 then world.resume("menu") end
end

---@return integer
function menu.depth() return #game.menus end

--- A row that calls `choose`, or else opens the page that has its name.
---@param id string
---@param choose? fun()
---@return MenuRow
function menu.row(id, choose) return { label = text.get(id), choose = choose or function() menu.open(id) end } end

---@param less string
---@param more string
---@return integer
local function nudge(less, more) return (input.pressed(more) and 1 or 0) - (input.pressed(less) and 1 or 0) end

function menu.update()
  local top = game.menus[#game.menus]
  local rows = menu.pages[top.page](top.subject)
  local down, right = nudge("up", "down"), nudge("left", "right")
  top.row = (top.row + down - 1) % #rows + 1
  local row = rows[top.row]
  if row.adjust and (right ~= 0 or input.pressed("jump")) then
    row.adjust(right ~= 0 and right or 1)
  elseif row.choose and input.pressed("jump") then
    row.choose()
  elseif down == 0 then
    return
  end
  sound.play("blip")
end

function menu.draw()
  local top = game.menus[#game.menus]
  if not top then return end
  local rows, title = menu.pages[top.page](top.subject)
  local width, height = title and 208 or 96, #rows * ROW + (title and 28 or 12)
  local x, y = (camera.width - width) / 2, title and (camera.height - height) / 2 or 102
  look.panel(x, y, width, height)
  if title then look.caption(title, y + 7, look.GOLD) end
  for index, row in ipairs(rows) do
    local row_y, is_chosen = y + height - 5 - (#rows - index + 1) * ROW, index == top.row
    local color = is_chosen and look.PAPER or look.DIM
    if is_chosen then
      draw.rect(x + 4, row_y - 1, width - 8, ROW, "#552f7d")
      draw.text("▶", x + 8, row_y, { color = look.GOLD })
    end
    draw.text(row.label, x + 18, row_y, { color = color })
    if row.value then draw.text(row.value, x + width - 10, row_y, { color = color, align = "right" }) end
  end
  look.caption(text.get("menu_hint"), camera.height - 12, look.DIM)
end

return menu
