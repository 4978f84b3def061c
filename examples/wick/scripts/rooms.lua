-- Each room's darkness and music, which are properties of its map.
local progress = require("lib.progress")

local MOTE = { count = 1, area = { 320, 180 }, size = 1, speed = { 2, 8 }, life = { 2, 4 }, blend = "add" }
MOTE.colors = { "#b0f0ee00", "#b0f0eec0", "#b0f0ee00" }

---@param fields { ambient: string, music: string }
---@param seconds number
local function set_mood(fields, seconds)
  world.tween(world, { ambient = fields.ambient }, seconds)
  sound.music("music/" .. fields.music, { fade = 1.5 })
end

on("level_start", function(level)
  if level == "title" then set_mood(world.fields, 0) end
  world.every(0.2, function() particles.emit(camera.x + camera.width / 2, camera.y + camera.height / 2, MOTE) end)
  local player = world.first("player")
  if not player then return end
  for _, shrine in ipairs(world.all("shrine")) do
    if shrine.room == game.progress.shrine then player.center_x, player.bottom = shrine.center_x, shrine.bottom end
  end
  player:note_footing()
  camera.follow(player, { lag = 0.12, snap = true })
end)

on("room_enter", function(name, previous)
  for _, room in ipairs(world.rooms) do
    if room.name == name then set_mood(room.fields, previous and 0.6 or 0) end
  end
  if game.progress.seen[name] then return end
  game.progress.seen[name] = true
  if progress.has("intro") then emit("notice", "room_" .. name) end
end)
