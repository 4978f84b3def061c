-- Everything that is simply collected is one type; `kind` picks its clip and its effect.
local effects = require("lib.effects")
local palette = require("lib.palette")

local COINS_PER_HEART = 25
local TOSS_SPEED = 170 -- px/s

---@param player Player
local function heal(player)
  player.health = math.min(player.health + 1, player.max_health)
end

---@type table<string, { sound: string, color: string, apply: fun(player: Player) }>
local KINDS = {
  coin = {
    sound = "coin",
    color = palette.GOLD,
    apply = function(player)
      game.progress.coins = game.progress.coins + 1
      if game.progress.coins % COINS_PER_HEART == 0 then heal(player) end
    end,
  },
  heart = { sound = "heart", color = palette.PINK, apply = heal },
  gem = {
    sound = "gem",
    color = palette.SKY,
    apply = function()
      game.progress.gems[game.progress.level] = true
      emit("notice", "You found the gem!")
    end,
  },
  lamp = { sound = "gem", color = palette.GOLD, apply = function(player) emit("level_cleared", player) end },
}

---@class Pickup : Entity
---@field kind string
local Pickup = entity("pickup", {
  size = { 12, 12 },
  body = "static",
  sprite = "items",
  collides_with = { "player" },
  kind = "coin",
})

function Pickup:on_spawn()
  self:play_clip(self.kind)
  if self.placement and game.progress.taken[self.placement] then self:destroy() end
end

---Sends it up in an arc, to fall where it may.
---@param vx number
function Pickup:toss(vx)
  self.body, self.vx, self.vy = "dynamic", vx, -TOSS_SPEED
end

function Pickup:on_land()
  self.vx = 0
end

---@param player Player
function Pickup:collect(player)
  self:apply(player)
  self:destroy()
end

Pickup.on_enter = Pickup.collect

---@param player Player
function Pickup:apply(player)
  local kind = KINDS[self.kind]
  sound.play(kind.sound)
  effects.glitter(self, kind.color)
  if self.placement then game.progress.taken[self.placement] = true end
  kind.apply(player)
end
