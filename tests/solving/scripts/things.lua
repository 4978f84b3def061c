local function trigger(name, on_enter)
  return entity(name, { size = { 12, 12 }, body = "static", collides_with = { "player" }, on_enter = on_enter })
end

-- The way out takes a while, in which the player is gone.
trigger("exit", function(self, player)
  player:destroy()
  self:start_task(function()
    wait(world.fields.farewell or 0.1)
    world.load("done")
  end)
end)

trigger("lava", function(_, player) player:kill() end)

trigger("coin", function(self)
  game.coins = (game.coins or 0) + 1
  self:destroy()
end)

-- What has been done is kept in locals, where no field shows it.
local has_key, pulled = false, 0

trigger("key", function(self)
  has_key = true
  self:destroy()
end)

trigger("lever", function(self) if self.number == pulled + 1 then pulled = self.number end end)

local function barrier(name, is_open)
  local Barrier = entity(name, { size = { 16, 16 }, body = "static", solid = true })
  function Barrier:on_update()
    if is_open() and #world.overlapping(self.x - 2, self.y, 20, 16, { "player" }) > 0 then self:destroy() end
  end
end

barrier("door", function() return has_key end)
barrier("gate", function() return pulled == 2 end)

-- It rests at the top for seconds, and at the bottom only for a moment.
local Lift = entity("lift", { size = { 32, 8 }, body = "kinematic", solid = true })

function Lift:on_spawn()
  self:start_task(function()
    while true do
      for _, stage in ipairs({ { 0, 6 }, { 48, 3 }, { 0, 0.5 }, { -48, 3 } }) do
        self.vy = stage[1]
        wait(stage[2])
      end
    end
  end)
end

trigger("cursed", function(_, player)
  if player.vy < 0 then player.health = player.helth - 1 end
end)
