-- The menu that the pause button opens.
local curtain = require("ui.curtain")
local progress = require("lib.progress")

---@class PauseMenu : Menu
local PauseMenu = entity("pause_menu", { extends = "menu", heading = "Paused", width = 150 })

function PauseMenu:items()
  return {
    { label = "Resume", choose = function() self:close() end },
    { label = "Back to checkpoint", choose = function() self:leave(world.level) end },
    { label = "Options", choose = function() self:open("options_menu") end },
    { label = "Save and quit to title", choose = function() self:leave("title") end },
  }
end

function PauseMenu:close()
  world.paused = false
  self:destroy()
end

---@param level string
function PauseMenu:leave(level)
  progress.save()
  curtain.close(level)
  self:destroy()
end
