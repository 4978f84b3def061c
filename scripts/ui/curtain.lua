-- The wipe between levels.
local palette = require("lib.palette")
local util = require("lib.util")

local curtain = {}

local WIPE_TIME = 0.35 -- s
local SLAT = 20 -- px

---@class Curtain : Overlay
---@field closing boolean
---@field level? string what to load once it has closed
local Curtain = entity("curtain", { extends = "overlay", closing = false })

function Curtain:on_update()
  if self.age < WIPE_TIME then return end
  if self.level then
    world.load(self.level)
  else
    self:destroy()
  end
end

function Curtain:draw_overlay()
  local share = self.age / WIPE_TIME
  for x = 0, camera.width - 1, SLAT do
    local swept = math.floor(util.clamp(share * 2 - x / camera.width, 0, 1) * SLAT)
    if self.closing then
      draw.rect(x, 0, swept, camera.height, palette.INK)
    else
      draw.rect(x + swept, 0, SLAT - swept, camera.height, palette.INK)
    end
  end
end

function curtain.open()
  world.spawn("curtain")
end

---@param level string?
function curtain.close(level)
  world.spawn("curtain", { closing = true, level = level })
end

return curtain
