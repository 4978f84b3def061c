-- Tumble Isle, Ledge's demo. docs/demo.md is a guide to these scripts.
local curtain = require("ui.curtain")

local MUSIC_FADE = 0.4 -- s

on("level_start", function()
  sound.music(world.fields.music, { fade = MUSIC_FADE })
  local player = world.first("player")
  if player then world.spawn("hud", { player = player }) end
  curtain.open()
end)
