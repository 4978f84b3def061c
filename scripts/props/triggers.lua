-- Triggers announce their `channel`, and the gates on that channel open. Rings can wait for one too.
local effects = require("lib.effects")

local GATE_SPEED = 80 -- px/s
local GATE_SECTION = 16 -- px: the height of its sprite

---An unseen zone that fires once, when the player enters it.
---@class Trigger : Entity
---@field channel string
---@field fired boolean
local Trigger = entity("trigger", {
  body = "static",
  visible = false,
  collides_with = { "player" },
  channel = "gate",
  fired = false,
})

function Trigger:on_enter()
  if self.fired then return end
  self.fired = true
  emit("triggered", self.channel)
end

---A trigger in plain sight, which an enemy can press too.
---@class Button : Trigger
local Button = entity("button", {
  extends = "trigger",
  size = { 12, 5 },
  visible = true,
  sprite = "fixtures",
  clip = "plate_up",
  collides_with = { "player", "enemy" },
})

function Button:on_enter()
  if not self.fired then sound.play("select") end
  self:play_clip("plate_down")
  Button.super.on_enter(self)
end

---@class Gate : Entity
---@field channel string
---@field open boolean
---@field raised_y number
local Gate = entity("gate", {
  size = { 16, 48 },
  body = "kinematic",
  solid = true,
  groups = { "machine" },
  draw_order = -150, -- behind the tiles that it slides into
  channel = "gate",
  open = false,
})

function Gate:on_draw()
  for y = self.y, self.bottom - 1, GATE_SECTION do
    draw.sprite("fixtures", self.x, y, { clip = "gate" })
  end
end

---@param dt number
function Gate:on_update(dt)
  if self.open then self.vy = -math.min(GATE_SPEED, (self.y - self.raised_y) / dt) end
end

function Gate:raise()
  self.open, self.raised_y = true, self.y - self.h
  effects.sound("gate", self)
end

on("triggered", function(channel)
  for _, gate in ipairs(world.all("gate")) do
    if gate.channel == channel and not gate.open then
      gate:raise()
      emit("notice", "A gate opens")
    end
  end
end)
