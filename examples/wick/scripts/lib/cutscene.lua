-- Scenes in which the player only watches, and their dialogue.
local look = require("lib.look")
local text = require("lib.text")

local LETTERS_A_TICK = 0.8
local BAR = 14 -- px of black above and below

local cutscene = {}

-- This and `game.speech` are not locals, which saving a script would reset in mid-scene.
game.curtain = { bars = 0, dark = 0 }

--- Runs `script` as a task, which may `wait` and `say`.
---@param script fun(player: Entity)
function cutscene.play(script)
  local player = world.first("player")
  player:set_state("watching")
  world.tween(game.curtain, { bars = BAR }, 0.3, "out_quad")
  world.start_task(function()
    script(player)
    world.tween(game.curtain, { bars = 0 }, 0.3, "in_quad")
    wait() -- Or the press that closed the last line would be a jump too.
    player:set_state(nil)
  end)
end

--- Types a line out. Jump shows the rest of it, and then ends it.
---@param speaker string?
---@param id string
function cutscene.say(speaker, id)
  local speech = { speaker = speaker, id = id, shown = 0 }
  game.speech = speech
  repeat
    wait()
    local length = utf8.len(text.get(id)) -- Each tick, since the language can change in mid-line.
    local is_read = speech.shown >= length
    if not is_read and world.tick % 5 == 0 then sound.play("blip", { pitch = speaker == "wick" and 1.3 or 0.7 }) end
    speech.shown = input.pressed("jump") and length or math.min(length, speech.shown + LETTERS_A_TICK)
  until is_read and input.pressed("jump")
  game.speech = nil
end

---@param dark number 1 is black.
---@param seconds number
---@return Timer
function cutscene.fade(dark, seconds) return world.tween(game.curtain, { dark = dark }, seconds) end

--- The line on screen, in the player's language.
---@return string?
function cutscene.line() return game.speech and text.get(game.speech.id) end

function cutscene.draw()
  local curtain, speech = game.curtain, game.speech
  if curtain.bars > 0 then
    draw.rect(0, 0, camera.width, curtain.bars, "black")
    draw.rect(0, camera.height - curtain.bars, camera.width, curtain.bars + 1, "black")
  end
  if curtain.dark > 0 then draw.rect(0, 0, camera.width, camera.height, { 0, 0, 0, curtain.dark }) end
  if not speech then return end
  -- At the top, clear of those who stand on the floor.
  local line = text.get(speech.id)
  look.panel(16, 4, 288, 42)
  if speech.speaker then draw.text(text.get(speech.speaker), 24, 9, { color = look.GOLD }) end
  draw.text(line, 24, speech.speaker and 20 or 15, { width = 264, color = look.PAPER, reveal = speech.shown })
  if speech.shown >= utf8.len(line) then draw.text("▶", 292 + world.tick // 20 % 2, 33, { color = look.GOLD }) end
end

on("level_start", function()
  game.curtain, game.speech = { bars = 0, dark = 1 }, nil
  cutscene.fade(0, 0.5)
end)

return cutscene
