-- How far the player has come. It lives in `game`, so it outlasts a level, and in one save slot.
local progress = {}

local SLOT = "progress"

---@class Progress
---@field level string
---@field checkpoint? string the placement of the flag to start from
---@field taken table<string, boolean> the placements of this level's collected pickups
---@field reached table<string, boolean> by level
---@field gems table<string, boolean> by level
---@field coins integer
---@field falls integer
---@field ticks integer time played
---@field big boolean
---@field axe boolean

---@class LevelEntry
---@field name string
---@field title string
---@field gem? boolean whether it hides one

---The levels in order.
---@type LevelEntry[]
progress.levels = data("levels")

---@return Progress
local function fresh()
  local first = progress.levels[1].name
  return {
    level = first, taken = {}, reached = { [first] = true }, gems = {},
    coins = 0, falls = 0, ticks = 0, big = false, axe = false,
  }
end

game.progress = fresh()

function progress.reset()
  game.progress = fresh()
end

---Makes the saved progress current.
---@return boolean found, string? problem
function progress.restore()
  local saved, problem = save.read(SLOT)
  if saved then game.progress = saved end
  return saved ~= nil, problem
end

function progress.save()
  local saved, problem = save.write(SLOT, game.progress)
  if not saved then
    print("Progress was not saved: " .. problem)
    emit("notice", "Could not save")
  end
end

---Moves the progress to the start of a level.
---@param name string
function progress.enter(name)
  local now = game.progress
  now.level, now.checkpoint, now.taken, now.reached[name] = name, nil, {}, true
end

---@param name string?
---@return LevelEntry? level
---@return LevelEntry? following
function progress.find(name)
  for index, level in ipairs(progress.levels) do
    if level.name == name then return level, progress.levels[index + 1] end
  end
end

---The clip of the sprite "items" that shows whether a level's gem is found; nil if it hides none.
---@param level LevelEntry
---@return string?
function progress.gem_icon(level)
  if level.gem then return game.progress.gems[level.name] and "gem" or "no_gem" end
end

return progress
