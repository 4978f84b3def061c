-- All that is drawn over the world, from back to front.
local cutscene = require("lib.cutscene")
local look = require("lib.look")
local map = require("lib.map")
local menu = require("lib.menu")
local progress = require("lib.progress")
local text = require("lib.text")

local NOTICE_TIME = 2.5 -- s

local notice = { id = "", ends = 0 }
local shows_end = false

on("notice", function(id) notice = { id = id, ends = world.time + NOTICE_TIME } end)
on("the_end", function() shows_end = true end)

---@param player Entity
local function draw_status(player)
  for heart = 1, game.progress.hearts do
    draw.sprite("relics", heart * 10 - 10, 0, { clip = heart <= player.health and "heart" or "no_heart" })
  end
  if progress.has("dash") then draw.sprite("relics", camera.width - 19, 3, { clip = "dash" }) end
  if progress.has("flip") then draw.sprite("relics", camera.width - 36, 3, { clip = "flip" }) end

  local moth = world.first("moth")
  if moth and moth.is_fighting then
    look.panel(108, 4, 104, 10)
    draw.rect(112, 7, 96 * moth.health / moth.full_health, 4, "#e07ad0")
  end
  if world.paused then return end
  if player.sign then
    local words = text.get("sign_" .. player.sign.says)
    local _, height = draw.text_size(words, { width = 240 })
    look.panel(32, 20, 256, height + 12)
    draw.text(words, camera.width / 2, 26, { width = 240, align = "center", color = look.PAPER })
  end
  if world.time < notice.ends then look.caption(text.get(notice.id), camera.height - 15) end
end

on("draw_hud", function()
  local player = world.first("player")
  if player and player.state ~= "watching" then draw_status(player) end
  if world.level == "title" and menu.depth() == 1 then draw.sprite("logo", 68, 0, { clip = "burn", scale = 2 }) end
  if shows_end then
    draw.text(text.get("the_end"), camera.width / 2, 24, { align = "center", scale = 3, outline = look.INK })
    look.caption(progress.summary(game.progress), 58, look.GOLD)
  end
  cutscene.draw()
  map.draw()
  menu.draw()
end)
