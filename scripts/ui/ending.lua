-- The last screen: how the journey went.
local curtain = require("ui.curtain")
local keys = require("lib.keys")
local palette = require("lib.palette")
local progress = require("lib.progress")
local style = require("ui.style")

local READING_TIME = 2 -- s before a button leaves the screen

---@class Ending : Overlay
local Ending = entity("ending", { extends = "overlay" })

function Ending:on_update()
  if self.age > READING_TIME and keys.confirmed() then curtain.close("title") end
end

function Ending:draw_overlay()
  local done, found, hidden = game.progress, 0, 0
  for _, level in ipairs(progress.levels) do
    if level.gem then found, hidden = found + (done.gems[level.name] and 1 or 0), hidden + 1 end
  end
  local seconds = done.ticks // 60
  local rows = {
    { "Gems", ("%d of %d"):format(found, hidden) },
    { "Coins", tostring(done.coins) },
    { "Falls", tostring(done.falls) },
    { "Time", ("%d:%02d"):format(seconds // 60, seconds % 60) },
  }
  style.heading("The light is back!", 8)
  local left = style.panel(68, 100, #rows * style.ROW + 10)
  for index, row in ipairs(rows) do
    style.text(row[1], left + 9, 63 + index * style.ROW)
    style.text(row[2], left + 91, 63 + index * style.ROW, "right", palette.GOLD)
  end
  if self.age > READING_TIME then
    style.text(keys.fill("Thanks for playing. Press {jump}"), camera.width / 2, 167, "center")
  end
end
