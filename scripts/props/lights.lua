-- A level whose fields give an `ambient` colour is dark, and is lit by its crystals and by what shines in it.
local palette = require("lib.palette")

local CRYSTAL_RADIUS, CRYSTAL_PULSE = 92, 6 -- px
local PULSE_RATE = 1.7 -- radians/s
local HALO_RINGS = { 30, 21, 13 } -- px
local PULSE_INTERVAL, MOTE_INTERVAL = 0.1, 0.5 -- s

---@type table<string, Light>
local LIGHTS = {
  player = { radius = 110, color = "#ffc890d8", shadows = true },
  pickup = { radius = 26, color = palette.GOLD .. "b0" },
  prize_block = { radius = 40, color = palette.GOLD .. "a0" },
  bat = { radius = 30, color = palette.ORCHID },
  puffer = { radius = 44, color = palette.FOAM .. "c0" },
  checkpoint = { radius = 70, color = palette.PINK .. "a0" },
  exit = { radius = 130, color = palette.FLAME, shadows = true },
}

---@class Crystal : Entity
---@field color string of the crystal and of its light
---@field hangs boolean from the ceiling
local Crystal = entity("crystal", {
  size = { 16, 16 },
  body = "static",
  sprite = "crystal",
  draw_order = -5,
  color = palette.SKY,
  hangs = false,
})

function Crystal:on_spawn()
  if self.hangs then self.sprite_scale, self.sprite_offset = { 1, -1 }, { 0, 8 } end
  self:shine()
  self:every(PULSE_INTERVAL, "pulse")
  self:every(MOTE_INTERVAL, "shed_mote")
end

function Crystal:pulse()
  if camera.sees(self, CRYSTAL_RADIUS) then self:shine() end
end

function Crystal:shine()
  local pulse = CRYSTAL_PULSE * math.sin(world.time * PULSE_RATE + self.x)
  self.light = { radius = CRYSTAL_RADIUS + pulse, color = self.color, shadows = true }
end

function Crystal:shed_mote()
  if not camera.sees(self, CRYSTAL_RADIUS) then return end
  particles.emit(self.center_x, self.center_y, {
    count = 1, area = { 28, 16 }, speed = { 2, 8 }, vy = -6, life = { 1.5, 3 }, size = 1,
    color = self.color, fade = true, blend = "add",
  })
end

---Light only multiplies what is there, so the glow in the air is added by hand.
function Crystal:on_draw()
  for _, radius in ipairs(HALO_RINGS) do
    draw.circle(self.center_x, self.center_y, radius, self.color .. "10", { blend = "add" })
  end
  self:draw_sprite()
end

on("level_start", function()
  if not world.fields.ambient then return end
  world.ambient = world.fields.ambient
  for type_name, light in pairs(LIGHTS) do
    for _, shining in ipairs(world.all(type_name)) do shining.light = light end
  end
end)
