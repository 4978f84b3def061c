-- The title screen and its choice of levels.
local curtain = require("ui.curtain")
local keys = require("lib.keys")
local options = require("ui.options")
local progress = require("lib.progress")
local style = require("ui.style")

---@param menu Menu
local function play(menu)
  curtain.close(game.progress.level)
  menu:destroy()
end

---@class Logo : Overlay
local Logo = entity("logo", { extends = "overlay" })

function Logo:draw_overlay()
  draw.sprite("logo", camera.width / 2, 38 + math.sin(self.age * 2) * 2, { centered = true })
end

---@class TitleMenu : Menu
---@field has_save boolean
---@field problem? string why the save could not be read
local TitleMenu = entity("title_menu", { extends = "menu", width = 100, middle = 104, has_save = false })

function TitleMenu:on_spawn()
  options.restore_volumes()
  self.has_save, self.problem = progress.restore()
  if self.problem then print(self.problem) end
end

function TitleMenu:items()
  local function new_game()
    if self.has_save then return self:open("restart_menu") end
    progress.reset()
    play(self)
  end
  local items = {
    { label = "New game", choose = new_game },
    { label = "Options", choose = function() self:open("options_menu") end },
    { label = "Quit", choose = world.quit },
  }
  if self.has_save then
    table.insert(items, 1, { label = "Continue", choose = function() play(self) end })
    table.insert(items, 2, { label = "Levels", choose = function() self:open("level_menu") end })
  end
  return items
end

function TitleMenu:draw_overlay()
  TitleMenu.super.draw_overlay(self)
  local hint = self.problem and "The saved game is damaged" or keys.fill("{up} {down} choose     {jump} confirm")
  style.text(hint, camera.width / 2, camera.height - 13, "center")
end

---@class RestartMenu : Menu
local RestartMenu = entity("restart_menu", { extends = "menu", width = 160 })

function RestartMenu:items()
  local function start_over()
    progress.reset()
    progress.save()
    play(self)
  end
  return {
    { label = "Keep my saved game", choose = function() self:close() end },
    { label = "Erase it and start over", choose = start_over },
  }
end

---@class LevelMenu : Menu
local LevelMenu = entity("level_menu", { extends = "menu", width = 150, middle = 112 })

function LevelMenu:items()
  local items = {}
  for _, level in ipairs(progress.levels) do
    if game.progress.reached[level.name] then
      items[#items + 1] = {
        label = level.title,
        icon = progress.gem_icon(level),
        choose = function()
          progress.enter(level.name)
          play(self)
        end,
      }
    end
  end
  items[#items + 1] = { label = "Back", choose = function() self:close() end }
  return items
end
