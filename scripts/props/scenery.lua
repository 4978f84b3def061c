-- What stands on the title screen and the last one, only to be looked at.

local BEAM_LENGTH = 260 -- px
local SWEEP_RATE = 0.8 -- radians/s
local LAMP_DEPTH = 26 -- px below the top of the tower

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
  local x, y, sweep = self.center_x, self.y + LAMP_DEPTH, math.cos(world.time * SWEEP_RATE)
  for step = 0, math.abs(sweep) * BEAM_LENGTH // 2 do
    local half = 4 + step // 6
    draw.rect(x + (sweep > 0 and step * 2 or -step * 2 - 2), y - half, 2, half * 2, { 1, 0.9, 0.5, 0.4 - step / 400 })
  end
  draw.sprite("items", x, y, { clip = "lamp", centered = true })
end

-- The hero, standing still.
entity("mascot", { size = { 10, 18 }, body = "static", sprite = "player_big" })
