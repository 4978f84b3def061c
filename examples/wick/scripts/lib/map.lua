-- The map screen: the rooms that have been seen, drawn from their tiles.
local look = require("lib.look")
local progress = require("lib.progress")
local text = require("lib.text")

local SCALE = 1 / 8
local TOP = 50 -- px
local MARKS = { shrine = "#4cc0e0", relic = "#dc3f4b", gate = "#a5aec6", web = "#f7f4ea" }

local map = {}

game.shows_map = false

function map.toggle()
  game.shows_map = not game.shows_map
  if game.shows_map then world.pause("map") else world.resume("map") end
  progress.count_time()
  sound.play("blip")
end

--- Draws a box of the world.
---@param box { x: number, y: number, w: number, h: number }|Entity
---@param color string
local function plot(box, color)
  local x, y = (camera.width - world.width * SCALE) / 2 + box.x * SCALE, TOP + box.y * SCALE
  draw.rect(x // 1, y // 1, math.max(2, box.w * SCALE // 1), math.max(2, box.h * SCALE // 1), color)
end

local function draw_room(room)
  local tile = world.tile_size
  plot(room, room.name == world.room and "#c4814a" or "#4a4568")
  for y = room.y, room.y + room.h - 1, tile do
    for x = room.x, room.x + room.w - 1, tile do
      if world.tile_at(x, y).kind ~= "solid" then plot({ x = x, y = y, w = tile, h = tile }, "#241c38") end
    end
  end
  for _, thing in ipairs(world.overlapping(room.x, room.y, room.w, room.h)) do
    if MARKS[thing.type_name] then plot(thing, MARKS[thing.type_name]) end
  end
end

function map.draw()
  if not game.shows_map then return end
  look.panel(24, 22, camera.width - 48, 128)
  look.caption(text.get("room_" .. world.room), 32, look.GOLD)
  local seen = 0
  for _, room in ipairs(world.rooms) do
    if game.progress.seen[room.name] then
      seen = seen + 1
      draw_room(room)
    end
  end
  local player = world.first("player")
  plot({ x = player.center_x - 16, y = player.center_y - 16, w = 32, h = 32 }, look.GOLD)
  look.caption(("%d/%d   %s"):format(seen, #world.rooms, progress.summary(game.progress)), 132, look.DIM)
end

return map
