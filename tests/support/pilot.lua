-- Plays by input alone: it looks at the world, as a person would, but only ever presses buttons.
-- Places are map columns and rows, counted from 0.

---@class Pilot
---@field t Scene
---@field player Player
local Pilot = {}
Pilot.__index = Pilot

local PATIENCE = 900 -- ticks for any one move
local WHIP_RANGE = 30 -- px

local function middle(cell)
  return cell * 16 + 8
end

---Loads a level and takes the controls.
function Pilot.start(t, level)
  t:load(level)
  t:step(2)
  return setmetatable({ t = t, player = world.first("player") }, Pilot)
end

function Pilot:set(action, held)
  if held then self.t:hold(action) else self.t:release(action) end
end

---Holds left for a negative `direction`, right for a positive one, and neither for 0.
function Pilot:lean(direction)
  self:set("left", direction < 0)
  self:set("right", direction > 0)
end

---Steers so as to come to rest at `x` px.
function Pilot:aim(x)
  local miss = x - self.player.center_x - self.player.vx * 0.08
  self:lean(math.abs(miss) > 2 and miss or 0)
end

---Calls `control` before each tick until `done` holds.
function Pilot:fly(what, done, control)
  local player = self.player
  for _ = 1, PATIENCE do
    if done() then return end
    if player.state == "defeated" then break end
    if control then control() end
    self.t:step()
  end
  local column, row = player.center_x / 16, player.center_y / 16
  self.t:ok(false, ("could not %s: %s at column %.1f, row %.1f"):format(what, player.state, column, row))
end

---The enemy that is within the whip's reach, if any.
function Pilot:threat()
  local player = self.player
  local x = player.facing > 0 and player.x + player.w or player.x - WHIP_RANGE
  for _, enemy in ipairs(world.overlapping(x, player.bottom - 18, WHIP_RANGE, 16, { "enemy" })) do
    if not enemy:is("kickable") and not enemy.rolling then return enemy end
  end
end

function Pilot:fight()
  if not self:threat() then return end
  self:lean(0)
  self.t:press("attack")
end

---Runs until it passes a column, whipping what is in the way.
function Pilot:run(column)
  local direction = middle(column) - self.player.center_x
  self:fly("run to " .. column, function()
    return (middle(column) - self.player.center_x) * direction <= 0 or self.player.state == "cheering"
  end, function()
    self:lean(direction)
    self:fight()
  end)
  self:lean(0)
end

---Comes to rest on a column.
function Pilot:stand(column)
  local player = self.player
  self:fly("stand at " .. column, function()
    return player.grounded and math.abs(player.center_x - middle(column)) < 3 and math.abs(player.vx) < 10
  end, function() self:aim(middle(column)) end)
  self:lean(0)
end

---Jumps as high as it can and steers for each column in turn, bouncing on whatever is there.
function Pilot:jump(...)
  local player = self.player
  self:set("jump", true)
  for _, column in ipairs({ ... }) do
    local function steer() self:aim(middle(column)) end
    self:fly("leave the water", function() return not player.in_water end, steer)
    self:fly("take off for " .. column, function() return player.vy < 0 end, steer)
    self:fly("rise to " .. column, function() return player.vy > 0 end, steer)
    self:fly("land on " .. column, function() return player.grounded or player.in_water or player.vy < 0 end, steer)
  end
  self:set("jump", false)
  self:lean(0)
  self.t:step()
end

---Runs to the column `from` and jumps to `to`.
function Pilot:leap(from, to)
  self:run(from)
  self:jump(to)
end

function Pilot:crawl(column)
  self:set("down", true)
  self:run(column)
  self:set("down", false)
end

---Rolls right, through any rings, until it is on the ground beyond a column.
function Pilot:roll(column)
  local player = self.player
  self:lean(1)
  self.t:step()
  self:set("roll", true)
  self:fly("roll to " .. column, function() return player.grounded and player.center_x > middle(column) end)
  self:set("roll", false)
  self:lean(0)
  self.t:step(10)
end

function Pilot:swim(column, row)
  local player, x, y = self.player, middle(column), middle(row)
  self:fly(("swim to %d, %d"):format(column, row), function()
    return math.abs(player.center_x - x) < 6 and math.abs(player.center_y - y) < 6
  end, function()
    local sink = y - player.center_y - player.vy * 0.15
    self:aim(x)
    self:set("up", sink < -1)
    self:set("down", sink > 1)
    self:fight()
  end)
  self:lean(0)
  self:set("up", false)
  self:set("down", false)
end

---Drops through the plank underfoot.
function Pilot:drop()
  self:set("down", true)
  self.t:step(2)
  self.t:press("jump")
  self.t:step(3)
  self:set("down", false)
  self:wait(function() return self.player.grounded end)
end

function Pilot:whip()
  self.t:press("attack")
  self.t:step(30)
end

function Pilot:wait(done)
  self:fly("wait", done)
end

---Checks that the next level comes, and that the player never fell on the way.
function Pilot:arrive(level)
  self.t:wait_until(function() return world.level == level end)
  self.t:equal(game.progress.falls, 0)
end

return Pilot
