-- What stands about in the rooms.
local cutscene = require("lib.cutscene")
local look = require("lib.look")
local progress = require("lib.progress")

entity("fixture", { body = "static", draw_order = -10 })

--- Its picture, `glow` and `radius` come from its tile in the tileset.
---@class Lamp : Entity
local Lamp = entity("lamp", { extends = "fixture", glow = "white", radius = 64 })

function Lamp:on_spawn() self.light = { radius = self.radius, color = self.glow, shadows = true } end

-- Thorns are tiles. This shows them up in the dark.
entity("thorn_glow", { extends = "fixture", visible = false, light = { radius = 52, color = "#e04858" } })

---@class Sign : Entity
local Sign = entity("sign", {
  extends = "fixture", size = { 28, 16 }, sprite = "sign", collides_with = { "player" }, says = "",
})

function Sign:on_enter(player) player.sign = self end
function Sign.on_exit(_, player) player.sign = nil end

--- It heals, saves, and is where the player wakes after a death.
---@class Shrine : Entity
local Shrine = entity("shrine", {
  extends = "fixture", size = { 16, 32 }, sprite = "shrine", collides_with = { "player" },
})

function Shrine:on_spawn()
  self.room = self.placement:match("^[^/]+")
  self:show(self.room == game.progress.shrine)
end

---@param is_lit boolean
function Shrine:show(is_lit)
  self.clip = is_lit and "lit" or "cold"
  self.light = { radius = is_lit and 100 or 40, color = "#58a8ff", shadows = true }
end

function Shrine:on_enter(player)
  if player.health == 0 or world.tick < 2 then return end -- Waking here is no news.
  player.health, game.progress.shrine = game.progress.hearts, self.room
  for _, shrine in ipairs(world.all("shrine")) do shrine:show(shrine == self) end
  if progress.save() then emit("notice", "saved") end
  look.burst(self, look.FROST, 16)
  sound.play("shrine")
end

---@class Relic : Entity
---@field gives "dash"|"flip"|"heart"
local Relic = entity("relic", {
  extends = "fixture", size = { 14, 14 }, sprite = "relics", collides_with = { "player" }, gives = "heart",
})

function Relic:on_spawn()
  if progress.has(self.placement) then return self:destroy() end
  self.clip = self.gives
  self.light = self.gives == "heart" and { radius = 40, color = "#ff8090" } or { radius = 90, color = "#e0e0c0" }
end

function Relic:on_update() self.sprite_offset = { 0, 2 * math.sin(world.time * 3) } end

function Relic:on_enter(player)
  if player.health == 0 then return end
  if self.gives == "heart" then
    game.progress.hearts = game.progress.hearts + 1
    emit("notice", "got_heart")
  else
    cutscene.play(function()
      wait(0.6)
      cutscene.say(nil, "got_" .. self.gives)
    end)
  end
  player.health = game.progress.hearts
  progress.mark(self.placement)
  look.burst(self, look.FIRE, 40)
  sound.play("relic")
  self:destroy()
end

---@class Web : Entity
local Web = entity("web", { extends = "fixture", size = { 12, 48 }, sprite = "web", solid = true })

function Web:on_spawn()
  if progress.has(self.placement) then self:destroy() end
end

function Web:on_interact(kind)
  if kind ~= "dash" then return end
  particles.emit(self.center_x, self.center_y, { count = 30, area = self.size, colors = look.FIRE, gravity = 90 })
  sound.play("hit", { pitch = 1.5 })
  game.progress.done[self.placement] = true
  self:destroy()
  return "torn"
end
