-- The title, the save slots and the pause menu, and which of them the keys go to.
local map = require("lib.map")
local menu = require("lib.menu")
local progress = require("lib.progress")
local text = require("lib.text")

local pages, row = menu.pages, menu.row

---@param choose fun(slot: integer)
---@return MenuRow[]
local function slot_rows(choose)
  local rows = {}
  for slot = 1, progress.SLOTS do
    local saved, damage = save.read(slot)
    local name = saved and "room_" .. (saved.shrine or "hearth") or damage and "damaged" or "new_game"
    rows[slot] = {
      label = slot .. "  " .. text.get(name) .. (saved and saved.done.ending and " ★" or ""),
      value = saved and progress.summary(saved),
      choose = function() choose(slot) end,
    }
  end
  return rows
end

function pages.title() return { row("play"), row("options"), row("quit", world.quit) } end

function pages.play()
  local rows = slot_rows(progress.start)
  rows[#rows + 1] = row("erase")
  rows[#rows + 1] = row("back", menu.back)
  return rows, text.get("slots")
end

function pages.erase()
  local rows = slot_rows(function(slot) menu.open("erase_sure", slot) end)
  rows[#rows + 1] = row("back", menu.back)
  return rows, text.get("erase_which")
end

function pages.erase_sure(slot)
  local function erase()
    save.delete(slot)
    menu.back()
  end
  return { row("keep_it", menu.back), row("erase_it", erase) }, text.get("erase_sure")
end

function pages.paused()
  local function leave()
    progress.save()
    world.load("title")
  end
  return { row("resume", menu.back), row("options"), row("to_title", leave) }, text.get("paused")
end

on("level_start", function(level)
  if level == "title" then menu.open("title") end
end)

on("update", function()
  local is_in_cave, backs_out = world.level == "cave", input.pressed("pause")
  if game.shows_map then
    if backs_out or input.pressed("map") then map.toggle() end
  elseif menu.depth() > 0 then
    if backs_out and (is_in_cave or menu.depth() > 1) then menu.back() else menu.update() end
  elseif is_in_cave and backs_out then
    menu.open("paused")
  elseif is_in_cave and input.pressed("map") then
    map.toggle()
  end
end)
