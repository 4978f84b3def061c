-- The base of everything drawn on the screen rather than in the world. Newer overlays cover older ones.

---@class Overlay : Entity
---@field age number s
---@field draw_overlay fun(self: Overlay)
local Overlay = entity("overlay", { body = "static", visible = false, runs_paused = true, age = 0 })

---@param dt number
function Overlay:on_post_update(dt)
  self.age = self.age + dt
end

on("draw_hud", function()
  for _, overlay in ipairs(world.all("overlay")) do
    overlay:draw_overlay()
  end
end)
