-- What a save slot holds, and what outlasts a death.
local progress = { SLOTS = 3 }

local FIRST_HEARTS = 3

---@class Progress
---@field done table<string, boolean> Relics taken, gates opened and scenes seen.
---@field seen table<string, boolean> The rooms on the map.
---@field hearts integer
---@field seconds number
---@field shrine? string The room to wake in.

---@return Progress
local function fresh() return { done = {}, seen = {}, hearts = FIRST_HEARTS, seconds = 0 } end

game.slot = "trial" -- For `--level cave`, which skips the choice of a slot.
game.progress = fresh()
game.counted = 0 -- s of `world.time` that are in `seconds` already

on("level_start", function() game.counted = 0 end)

---@param slot integer
function progress.start(slot)
  game.slot, game.progress = slot, save.read(slot) or fresh()
  world.load("cave")
end

function progress.count_time()
  game.progress.seconds = game.progress.seconds + world.time - game.counted
  game.counted = world.time
end

---@return boolean
function progress.save()
  progress.count_time()
  local is_saved = save.write(game.slot, game.progress)
  if not is_saved then emit("notice", "not_saved") end
  return is_saved
end

---@param deed string
---@return boolean
function progress.has(deed) return game.progress.done[deed] == true end

---@param deed string
function progress.mark(deed)
  game.progress.done[deed] = true
  progress.save()
end

---@param saved Progress
---@return string
function progress.summary(saved)
  return ("♥ %d   %d:%02d"):format(saved.hearts, saved.seconds // 60, saved.seconds // 1 % 60)
end

return progress
