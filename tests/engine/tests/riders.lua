local RED, BLUE, GREEN = "#ff0000", "#0000ff", "#00ff00"

--- The leftmost pixel of a colour on a row of the screen, near `x`.
local function edge(t, color, x, y)
  for at = math.floor(x) - 2, math.floor(x) + 2 do
    if t:pixel(at, y) == color then return at end
  end
end

--- Steps, and fails unless `measure` gives the same each time.
local function holds_still(t, measure)
  t:step()
  local first = measure()
  for _ = 1, 10 do
    t:step()
    t:equal(measure(), first)
  end
  t:ok(first)
end

scene("riders: a stack, and what is attached to it, keep their drawn places on a slow lift", function(t)
  local lift = world.spawn("lift", { x = 20, y = 100, vx = 25, color = BLUE })
  local crate = world.spawn("box", { x = 28.5, bottom = 100, solid = true, color = GREEN })
  local hero = world.spawn("box", { x = 30.8, bottom = 86, color = RED })
  local hat = world.spawn("ghost", { color = BLUE })
  hat:attach(hero, 2.4, -8)
  t:step()
  holds_still(t, function()
    local base = edge(t, BLUE, lift.x, 104)
    return { edge(t, GREEN, crate.x, 92) - base, edge(t, RED, hero.x, 80) - base, edge(t, BLUE, hat.x, 68) - base }
  end)
end)

scene("riders: so does one that draws itself", function(t)
  local Hero = entity("hero", { extends = "box" })
  function Hero:on_draw() draw.rect(self.x, self.y, self.w, self.h, RED) end
  local lift = world.spawn("lift", { x = 20, y = 100, vx = -25, color = BLUE })
  local hero = world.spawn("hero", { x = 38.5, bottom = 100 })
  holds_still(t, function() return edge(t, RED, hero.x, 92) - edge(t, BLUE, lift.x, 104) end)
end)

scene("riders: one that the camera follows holds still on the screen, and so does its lift", function(t)
  local lift = world.spawn("lift", { x = 20, y = 100, vx = 25, color = BLUE })
  local hero = world.spawn("box", { x = 38.5, bottom = 100, color = RED })
  camera.follow(hero)
  holds_still(t, function()
    local row = math.floor(lift.y - camera.y)
    return { assert(edge(t, RED, hero.x - camera.x, row - 4)), (assert(edge(t, BLUE, lift.x - camera.x, row + 4))) }
  end)
end)

scene("riders: one that a wall holds back holds still beside the wall", function(t)
  world.spawn("lift", { x = 20, y = 100, vx = 25 })
  world.spawn("block", { x = 42.25, bottom = 100 })
  local hero = world.spawn("box", { x = 30.25, bottom = 100, color = RED })
  holds_still(t, function() return edge(t, RED, hero.x, 92) end)
end)
