-- Hearts, coins, the boss's health, signs and passing notices. It also listens for the pause button.
local keys = require("lib.keys")
local progress = require("lib.progress")
local style = require("ui.style")

local TITLE_TIME, NOTICE_TIME = 2, 2.2 -- s
local SIGN_WIDTH = 250 -- px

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
    style.icon(heart <= player.health and "heart" or "no_heart", heart * 12 - 9, 2)
  end
  if player.has_axe then style.icon("axe", 43, 2) end
  style.icon("coin", camera.width - 40, 2)
  style.text(("%03d"):format(game.progress.coins), camera.width - 24, 6)
  if level and level.gem then style.icon(game.progress.gems[level.name] and "gem" or "no_gem", camera.width - 58, 2) end
  self:draw_boss_health()

  if world.paused then return end
  if level and self.age < TITLE_TIME then
    style.heading(level.title, 34)
  elseif self.notice and self.notice_timer.active then
    style.text(self.notice, camera.width / 2, 26, "center", style.GOLD)
  end
  self:draw_sign()
end

function Hud.draw_boss_health()
  local boss = world.first("king_crab")
  if not boss then return end
  local left = style.panel(5, boss.max_health * 22 + 6, 11) + 4
  for point = 1, boss.max_health do
    draw.rect(left + (point - 1) * 22, 8, 20, 5, point <= boss.health and "#dc3f4b" or "#33264a")
  end
end

function Hud:draw_sign()
  for _, sign in ipairs(world.all("sign")) do
    if sign:touching(self.player) then
      local text, options = keys.fill(sign.text), { align = "center", width = SIGN_WIDTH, color = style.PAPER }
      local width, height = draw.text_size(text, options)
      local top = camera.height - height - 12
      style.panel(top, width + 16, height + 9)
      return draw.text(text, camera.width / 2, top + 6, options)
    end
  end
end
