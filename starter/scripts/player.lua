local COYOTE_TIME = 0.1 -- s after leaving a ledge in which a jump still works

---@class Player : Entity
local Player = entity("player", {
  size = { 10, 14 },
  color = "orange",
  groups = { "player" },
  health = 1,
  soft_ceiling = 4, -- px: slides around a corner that it barely clips
  keep_on_reload = true,
  run_speed = 100, -- px/s
  jump_speed = 280, -- px/s
})

function Player:on_update()
  self.vx = input.axis("left", "right") * self.run_speed
  if self.grounded then self.coyote = self:after(COYOTE_TIME) end
  if input.pressed("jump") and self.coyote and self.coyote.active then
    self.coyote:cancel()
    self.vy = -self.jump_speed
  end
  -- Letting go early makes a smaller jump.
  if input.released("jump") and self.vy < 0 then self.vy = self.vy / 2 end
end

function Player:on_death()
  self:destroy()
  if world.level then world.load(world.level) end
end
