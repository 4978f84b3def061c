-- Signs, checkpoints and the way out.
local curtain = require("ui.curtain")
local effects = require("lib.effects")
local palette = require("lib.palette")
local progress = require("lib.progress")

local CHEER_TIME = 1.3 -- s
local MUSIC_FADE = 0.2 -- s

---The HUD shows its text while the player is near.
---@class Sign : Entity
---@field text string where `{action}` stands for that action's key
entity("sign", {
  size = { 44, 40 },
  body = "static",
  sprite = "fixtures",
  clip = "sign",
  draw_order = -5,
  collides_with = { "player" },
  text = "",
})

---@param player Player
local function remember(player)
  game.progress.big, game.progress.axe = player.big, player.has_axe
  progress.save()
end

---@class Checkpoint : Entity
local Checkpoint = entity("checkpoint", {
  size = { 12, 80 }, -- too tall to jump over
  body = "static",
  sprite = "checkpoint",
  draw_order = -5,
  collides_with = { "player" },
})

---@param player Player
function Checkpoint:on_enter(player)
  if game.progress.checkpoint == self.placement then return end
  game.progress.checkpoint = self.placement
  player.health = player.max_health
  self:play_clip("up")
  sound.play("checkpoint")
  effects.glitter(player, palette.RED)
  remember(player)
end

---@class Exit : Entity
local Exit = entity("exit", {
  size = { 8, 32 },
  body = "static",
  sprite = "door",
  draw_order = -5,
  collides_with = { "player" },
})

---@param player Player
function Exit.on_enter(_, player)
  emit("level_cleared", player)
end

---The finish bursts every enemy on screen.
local function clear_enemies()
  for _, enemy in ipairs(world.all("enemy")) do
    if camera.sees(enemy) then
      effects.firework(enemy)
      enemy:kill()
    end
  end
end

on("level_cleared", function(player)
  local _, following = progress.find(world.level)
  player:set_state("cheering")
  clear_enemies()
  sound.music(nil, { fade = MUSIC_FADE })
  sound.play("clear")
  if following then progress.enter(following.name) end
  remember(player)
  player:after(CHEER_TIME, function() curtain.close(following and following.name or "ending") end)
end)

on("level_start", function(name)
  local player = world.first("player")
  if not (player and progress.find(name)) then return end
  if game.progress.level ~= name then progress.enter(name) end -- as with `ledge play --level`

  for _, flag in ipairs(world.all("checkpoint")) do
    if flag.placement == game.progress.checkpoint then
      flag:play_clip("up")
      player.center_x, player.bottom = flag.center_x, flag.bottom
    end
  end
end)
