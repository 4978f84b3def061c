-- Hearts, coins, the boss's health, signs and passing notices. It also listens for the pause button.
local keys = require("lib.keys")
local palette = require("lib.palette")
local progress = require("lib.progress")
local style = require("ui.style")
local util = require("lib.util")

local TITLE_TIME, NOTICE_TIME = 2, 2.2 -- s
local SIGN_WIDTH = 250 -- px
local HEART_WIDTH = 12 -- px
local BOSS_POINT_WIDTH = 22 -- px for each point of its health

---@class Hud : Overlay
---@field player Player
---@field notice? string
---@field notice_timer? Timer
local Hud = entity("hud", { extends = "overlay" })

function Hud:on_update()
  if world.paused then return end
  game.progress.ticks = game.progress.ticks + 1
  if input.pressed("pause") and self.player:in_group("player") then
    world.paused = true
    world.spawn("pause_menu")
  end
end

on("notice", function(text)
  local hud = world.first("hud")
  if hud then hud.notice, hud.notice_timer = text, hud:after(NOTICE_TIME) end
end)

function Hud:draw_overlay()
  local player, level = self.player, progress.find(world.level)
  for heart = 1, player.max_health do
    style.icon(heart <= player.health and "heart" or "no_heart", heart * HEART_WIDTH - 9, 2)
  end
  if player.has_axe then style.icon("axe", 43, 2) end
  style.icon("coin", camera.width - 40, 2)
  style.text(("%03d"):format(game.progress.coins), camera.width - 24, 6)
  local gem = level and progress.gem_icon(level)
  if gem then style.icon(gem, camera.width - 58, 2) end
  self:draw_boss_health()

  if world.paused then return end
  if level and self.age < TITLE_TIME then
    style.heading(level.title, 34)
  elseif util.running(self.notice_timer) then
    style.text(self.notice, camera.width / 2, 26, "center", palette.GOLD)
  end
  self:draw_sign()
end

function Hud.draw_boss_health()
  local boss = world.first("king_crab")
  if not boss then return end
  local left = style.panel(5, boss.max_health * BOSS_POINT_WIDTH + 6, 11) + 4
  for point = 1, boss.max_health do
    local color = point <= boss.health and palette.RED or palette.SHADOW
    draw.rect(left + (point - 1) * BOSS_POINT_WIDTH, 8, BOSS_POINT_WIDTH - 2, 5, color)
  end
end

function Hud:draw_sign()
  for _, sign in ipairs(world.all("sign")) do
    if sign:touching(self.player) then
      local text, options = keys.fill(sign.text), { align = "center", width = SIGN_WIDTH, color = palette.PAPER }
      local width, height = draw.text_size(text, options)
      local top = camera.height - height - 12
      style.panel(top, width + 16, height + 9)
      return draw.text(text, camera.width / 2, top + 6, options)
    end
  end
end
