-- Three enemies that differ only in their fields.

entity("blob", { extends = "enemy", sprite = "blob", size = { 12, 10 } })

entity("robot", { extends = "enemy", sprite = "robot", size = { 12, 13 }, top_armour = "hard", health = 2, speed = 32 })

-- The states "stunned" and "rolling" set `top_armour` to "soft", so it is spiky only on its feet.
entity("crab", {
  extends = "enemy",
  sprite = "crab",
  top_armour = "spikes",
  health = 2,
  stun_time = 4,
  kickable = true,
})
