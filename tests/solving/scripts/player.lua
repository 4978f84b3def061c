local RUN, JUMP, DASH = 100, 280, 330 -- px/s: a jump clears two tiles up and three across

local Player = entity("player", { size = { 10, 14 }, groups = { "player" }, health = 1 })

function Player:on_update()
  if self.gravity == 0 then
    self.vx, self.vy = input.axis("left", "right") * RUN, input.axis("up", "down") * RUN
    return
  end
  if self.y > world.height then self:kill() end
  if self.dashing and self.dashing.active then
    self.vy = 0
    return
  end
  if self.grounded then self.can_dash = self.dashes end
  if not (self.kicked and self.kicked.active) then self.vx = input.axis("left", "right") * RUN end
  if self.vx ~= 0 then self.facing = self.vx > 0 and 1 or -1 end
  local is_on_wall = self.climbs and world.solid_at(self.center_x + self.facing * 6, self.center_y)
  if input.pressed("jump") and (self.grounded or is_on_wall) then
    self.vy = -JUMP
    if not self.grounded then self.vx, self.kicked = -self.facing * RUN * 1.5, self:after(0.3) end
  elseif input.pressed("dash") and self.can_dash then
    self.can_dash, self.vx, self.dashing = false, self.facing * DASH, self:after(0.2)
  end
end

function Player.on_death() world.load(world.level) end
