-- Everything that changes what the player can do is one type. Unlike a pickup, it is back after a fall.
local effects = require("lib.effects")
local keys = require("lib.keys")
local palette = require("lib.palette")

local FREEZE_TIME = 0.15 -- s

---@type table<string, { notice: string, apply: fun(player: Player) }>
local KINDS = {
  fruit = { notice = "Big and strong!", apply = function(player) player:set_big(true) end },
  axe = { notice = "{up} + {attack} throws the axe", apply = function(player) player.has_axe = true end },
}

---@class PowerUp : Pickup
local PowerUp = entity("power_up", { extends = "pickup", kind = "fruit", clip_speed = 0 })

---@param player Player
function PowerUp:apply(player)
  local kind = KINDS[self.kind]
  kind.apply(player)
  emit("notice", keys.fill(kind.notice))
  sound.play("power_up")
  effects.glitter(player, palette.ORANGE)
  world.freeze(FREEZE_TIME)
end

return KINDS
