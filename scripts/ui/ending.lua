-- The last screen: the lighthouse lit again, and how the journey went.
local curtain = require("ui.curtain")
local keys = require("lib.keys")
local progress = require("lib.progress")
local style = require("ui.style")

local READING_TIME = 2 -- s before a button leaves the screen
local BEAM_LENGTH = 260 -- px

---@class Lighthouse : Entity
---@field lit boolean
local Lighthouse = entity("lighthouse", {
  size = { 32, 128 },
  body = "static",
  sprite = "tower",
  draw_order = -200,
  lit = false,
})

function Lighthouse:on_draw()
  self:draw_sprite()
  if not self.lit then return end
  local x, y, sweep = self.center_x, self.y + 26, math.cos(world.time * 0.8)
  for step = 0, math.abs(sweep) * BEAM_LENGTH // 2 do
    local half = 4 + step // 6
    draw.rect(x + (sweep > 0 and step * 2 or -step * 2 - 2), y - half, 2, half * 2, { 1, 0.9, 0.5, 0.4 - step / 400 })
  end
  draw.sprite("items", x, y, { clip = "lamp", centered = true })
end

---@class Ending : Overlay
local Ending = entity("ending", { extends = "overlay" })

function Ending:on_update()
  if self.age > READING_TIME and (input.pressed("confirm") or input.pressed("jump")) then curtain.close("title") end
end

function Ending:draw_overlay()
  local done, found, hidden = game.progress, 0, 0
  for _, level in ipairs(progress.levels) do
    if level.gem then found, hidden = found + (done.gems[level.name] and 1 or 0), hidden + 1 end
  end
  local rows = {
    { "Gems", ("%d of %d"):format(found, hidden) },
    { "Coins", tostring(done.coins) },
    { "Falls", tostring(done.falls) },
    { "Time", ("%d:%02d"):format(done.ticks // 3600, done.ticks // 60 % 60) },
  }
  style.heading("The light is back!", 8)
  local left = style.panel(68, 100, #rows * 12 + 10)
  for index, row in ipairs(rows) do
    style.text(row[1], left + 9, 63 + index * 12)
    style.text(row[2], left + 91, 63 + index * 12, "right", style.GOLD)
  end
  if self.age > READING_TIME then
    style.text(keys.fill("Thanks for playing. Press {jump}"), camera.width / 2, 167, "center")
  end
end

-- The hero as scenery, for the title and the ending.
entity("mascot", { size = { 10, 18 }, body = "static", sprite = "player_big" })
