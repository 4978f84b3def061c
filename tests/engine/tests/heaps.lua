scene("heaps: each of 200 crates in one place either leaves or is crushed", function(t)
  local Crate = entity("crate", { size = { 14, 14 }, solid = true })
  function Crate:on_crush() self.crushed_at = world.tick end
  t:level(("#..........#\n"):rep(6) .. "############")
  for _ = 1, 200 do world.spawn("crate", { x = 80 + math.random() * 8, y = 70 + math.random() * 8 }) end
  t:step(3)
  local free = 0
  for _, crate in ipairs(world.all("crate")) do
    local is_alone = #world.overlapping(crate.x, crate.y, crate.w, crate.h) == 1
    t:equal(crate.crushed_at ~= world.tick, is_alone, tostring(crate))
    free = free + (is_alone and 1 or 0)
  end
  t:ok(free > 0 and free < 200, free .. " are free")
end)

scene("heaps: a ram pushes a crowd of thousands that stand in one place", function(t)
  local ram = world.spawn("lift", { x = -32, vx = 60 })
  for _ = 1, 12000 do world.spawn("box", { gravity = 0 }) end
  t:step()
  t:equal({ ram.x, world.first("box").x, world.all("box")[12000].x }, { -31, 1, 1 })
end)

scene("heaps: a push passes through 200 attached solids, and one more is an error", function(t)
  local carts = {}
  local function add_cart()
    carts[#carts + 1] = world.spawn("box", { x = #carts * 28 + (carts[1] and carts[1].x or 0), gravity = 0 })
    world.spawn("block"):attach(carts[#carts], 12, 0)
  end
  for _ = 1, 200 do add_cart() end
  carts[1].vx = 60
  t:step()
  t:equal(carts[200].x, 199 * 28 + 1)
  add_cart()
  t:fails(function() t:step() end, "box #401 is past the limit of 200 bodies in a row")
end)

scene("heaps: a family that is removed in part keeps the rest attached", function(t)
  local parent, children = world.spawn("ghost", { vx = 60 }), {}
  for index = 1, 4 do
    children[index] = world.spawn("ghost")
    children[index]:attach(parent, index, 0)
  end
  children[1]:destroy()
  children[3]:destroy()
  t:step(2)
  t:equal({ children[2].x, children[4].x, children[1].parent }, { 4, 6 })
  parent:destroy()
  t:step()
  t:equal(world.count("ghost"), 0)
end)

scene("heaps: too much work in a phase is an error, and play goes on once its cause has gone", function(t)
  t:level("~" .. ("."):rep(999) .. ("\n" .. ("."):rep(1000)):rep(999))
  local walker = world.spawn("box", { vx = 60, gravity = 0 })
  entity("whale", { size = { 16000, 16000 }, buoyancy = 1 })
  for _ = 1, 40 do world.spawn("whale") end
  local why = t:fails(function() t:step() end, "over the limit of 200,000,000 steps of work")
  t:ok(why:find("the collisions around whale #"), why)
  for _, whale in ipairs(world.all("whale")) do whale:destroy() end
  t:step()
  t:equal(walker.x, 2)
end)

scene("heaps: a parent whose solid is removed moves after the solids again", function(t)
  local crate = world.spawn("box", { x = -12, solid = true, gravity = 0 })
  local parent, shield = world.spawn("box", { gravity = 0 }), world.spawn("block")
  shield:attach(parent, 0, -50)
  t:step()
  shield:destroy()
  t:step()
  crate.vx, parent.vx = 60, 120
  t:step()
  t:equal(parent.x, 3)
end)
