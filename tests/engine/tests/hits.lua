local support = require("support")

local function declare()
  local Blade = entity("blade", { extends = "ghost", hits = { "foe" } })
  return Blade, entity("foe", { extends = "ghost", groups = { "foe" }, health = 9 })
end

scene("hits: a target has health and is in one of the groups, and the striker is attacking", function(t)
  declare()
  local blade = world.spawn("blade", { groups = { "foe" }, health = 9 })
  local foe, stranger = world.spawn("foe"), world.spawn("foe", { groups = { "friend" } })
  local scenery = world.spawn("ghost", { groups = { "foe" } })
  t:step(3)
  blade.attacking = false
  t:step(3)
  t:equal({ foe.health, stranger.health, blade.health, scenery.alive }, { 6, 9, 9, true })
end)

scene("hits: hitboxes replace the body and reach, and a hurtbox mirrors", function(t)
  declare()
  world.spawn("blade", { hitboxes = { { x = 100, y = 0, w = 4, h = 4 } }, reach = 20 })
  local on_body = world.spawn("foe")
  local far = world.spawn("foe", { size = { 20, 8 }, x = 84, hurtbox = { 0, 0, 4, 8 } })
  t:step()
  t:equal({ on_body.health, far.health }, { 9, 9 })
  far.facing = -1
  t:step()
  t:equal(far.health, 8)
end)

scene("hits: reach goes exactly so far on each side, and strikes once where its arms cross", function(t)
  declare()
  world.spawn("blade", { reach = 4 })
  local cases = { { 11, 0, 8 }, { -11, 0, 8 }, { 0, 11, 8 }, { 0, -11, 8 }, { 12, 0, 9 }, { 8, 8, 9 }, { 0, 0, 8 } }
  for _, case in ipairs(cases) do
    case.foe = world.spawn("foe", { x = case[1], y = case[2] })
  end
  t:step()
  for _, case in ipairs(cases) do
    t:equal(case.foe.health, case[3], case[1] .. ", " .. case[2])
  end
end)

scene("hits: a weapon on a hand on a body strikes neither", function(t)
  declare()
  local body, hand, blade, other = world.spawn("foe"), world.spawn("foe"), world.spawn("blade"), world.spawn("foe")
  hand:attach(body, 0, 0)
  blade:attach(hand, 0, 0)
  t:step()
  t:equal({ body.health, hand.health, other.health }, { 9, 9, 8 })
  blade:detach()
  t:step()
  t:equal({ body.health, hand.health }, { 8, 8 })
end)

scene("hits: hitboxes are swept, but turning round sweeps nothing", function(t)
  declare()
  local blade = world.spawn("blade", { hitboxes = { { 40, 20, 2, 2 } } })
  local between, passed = world.spawn("foe", { y = 18 }), world.spawn("foe", { x = -80, y = 18 })
  t:step()
  blade.facing, blade.vx = -1, -6000
  t:step(2)
  t:equal({ between.health, passed.health }, { 9, 8 })
end)

scene("hits: the handlers of one blow come in order, with their arguments", function(t)
  local Blade, Foe = declare()
  local log = {}
  local blade = world.spawn("blade", { hit_damage = 20, x = -9, vx = 180 })
  local foe = world.spawn("foe", { invulnerability = 1 })
  function Blade.on_pre_hit(_, target) log[#log + 1] = { "pre_hit", target == foe } end
  function Foe:on_pre_damage(amount, source) log[#log + 1] = { "pre_damage", amount, source == blade, self.health } end
  function Foe:on_damage(amount) log[#log + 1] = { "damage", amount, self.health, self.invulnerable } end
  function Foe.on_death(_, source) log[#log + 1] = { "death", source == blade } end
  function Blade.on_hit(_, _, contact) log[#log + 1] = { "hit", contact.x, contact.dx, contact.vx } end
  t:step(2)
  t:equal(log, {
    { "pre_hit", true }, { "pre_damage", 20, true, 9 }, { "damage", 20, 0, true },
    { "death", true }, { "hit", 1, 1, -180 },
  })
  t:ok(foe.alive, "on_death replaces the default")
end)

scene("hits: an invulnerable target is skipped before any handler", function(t)
  local log = support.record(declare(), "on_pre_hit", "on_deflect", "on_hit")
  world.spawn("blade")
  local foe = world.spawn("foe", { defense = 1 })
  foe:set_invulnerable(10)
  t:step(3)
  t:equal(log, {})
  foe:set_invulnerable(0)
  t:step()
  t:equal({ log, foe.health }, { { "on_pre_hit", "on_deflect" }, 9 })
end)

scene("hits: on_pre_hit and on_pre_damage can each refuse, and then on_hit does not run", function(t)
  local Blade, Foe = declare()
  local log = support.record(Blade, "on_hit")
  function Blade.on_pre_hit(_, target) return not target.friendly end
  function Foe:on_pre_damage() return not self.shielded end
  world.spawn("blade")
  local friend = world.spawn("foe", { friendly = true })
  local knight = world.spawn("foe", { shielded = true, invulnerability = 1 })
  t:step()
  t:equal({ friend.health, knight.health, knight.invulnerable, log }, { 9, 9, false, {} })
  t:equal(knight:take_damage(1), false)
end)

scene("hits: spare protects one target from one striker for a time", function(t)
  declare()
  local blade, spared, other = world.spawn("blade"), world.spawn("foe"), world.spawn("foe")
  world.spawn("blade", { hit_damage = 0.25 })
  blade:spare(spared, 4 / 60)
  t:step(3)
  t:equal({ spared.health, other.health }, { 8.25, 5.25 })
  t:step()
  t:equal(spared.health, 7)
end)

scene("hits: a stomp in a touch spares the stomper in the same tick", function(t)
  local Blade = declare()
  function Blade:on_enter(other) self:spare(other, 0.5) end
  world.spawn("blade", { collides_with = { "foe" } })
  local foe = world.spawn("foe")
  t:step(10)
  t:equal(foe.health, 9)
end)

scene("hits: hit_once remembers a target that leaves and returns, until attacking has been false", function(t)
  declare()
  local blade, foe = world.spawn("blade", { hit_once = true }), world.spawn("foe")
  for _, x in ipairs({ 0, 500, 0 }) do
    foe.x = x
    t:step(2)
  end
  t:equal(foe.health, 8)
  blade.attacking = false
  blade.attacking = true
  t:step(3)
  t:equal(foe.health, 7)
end)

scene("hits: a bullet that ends on its first target strikes no other", function(t)
  local Blade = declare()
  function Blade:on_hit() self:destroy() end
  local older, newer = world.spawn("foe", { x = 2 }), world.spawn("foe")
  world.spawn("blade")
  t:step()
  t:equal({ older.health, newer.health }, { 8, 9 })
end)

scene("hits: take_damage says whether it landed", function(t)
  local _, Foe = declare()
  local log = support.record(Foe, "on_damage", "on_death")
  local foe = world.spawn("foe", { invulnerability = 0.1 })
  t:equal({ foe:take_damage(4), foe:take_damage(4), foe.health }, { true, false, 5 })
  t:equal(t:wait_until(function() return not foe.invulnerable end), 6)
  t:equal({ foe:take_damage(50), foe.health }, { true, 0 })
  t:step(10)
  t:equal({ foe:take_damage(1), log }, { false, { "on_damage", "on_damage", "on_death" } })
  t:equal(world.spawn("ghost"):take_damage(1), false)
end)

scene("hits: on_damage can heal the last blow", function(t)
  local _, Foe = declare()
  function Foe:on_damage() self.health = 1 end
  local foe = world.spawn("foe")
  foe:take_damage(9)
  t:ok(foe.alive)
end)

scene("hits: kill goes straight to on_death, once a life", function(t)
  local _, Foe = declare()
  local log = support.record(Foe, "on_pre_damage", "on_damage", "on_death")
  local foe = world.spawn("foe")
  foe:set_invulnerable(5)
  foe:kill()
  foe:kill()
  t:equal({ foe.health, log }, { 0, { "on_death" } })
  foe.health = 1
  foe:kill()
  t:equal(#log, 2)
end)

scene("hits: kill ends an entity with no health, or whose script has taken it to 0", function(t)
  local plain, spent = world.spawn("ghost"), world.spawn("ghost", { health = 1 })
  spent.health = spent.health - 1
  plain:kill()
  spent:kill()
  t:equal({ plain.alive, spent.alive }, { false, false })
end)
