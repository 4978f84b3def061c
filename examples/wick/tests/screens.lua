local support = require("support")

local tap = support.tap

scene("each slot keeps a game of its own, until it is erased", function(t)
  t:load("title")
  tap(t, "jump down jump")
  support.read_on(t)
  support.put(t, "well", 4, 8)
  tap(t, "pause up jump")
  t:equal({ world.level, save.list() }, { "title", { "2" } })

  tap(t, "jump jump")
  t:equal({ world.room, support.is_watching() }, { "hearth", true })
  t:load("title")
  tap(t, "jump down jump")
  t:equal({ world.room, support.is_watching() }, { "well", false })

  t:load("title")
  tap(t, "jump up up jump down jump down jump")
  t:equal(save.list(), {})
end)

scene("the language changes in mid-sentence, and is remembered", function(t)
  t:load("cave")
  local line = require("lib.cutscene").line
  t:wait_until(line)
  t:ok(line():find("^Wake up"))
  tap(t, "pause down jump right pause pause")
  t:ok(line():find("^Despierta"))
  t:equal(save.read("settings").language, "es")
end)

scene("saving a script disturbs neither a cutscene nor a menu over it", function(t)
  t:load("cave")
  t:step(90)
  tap(t, "pause down jump")
  local before = { t:pixel(160, 60), t:pixel(17, 20), t:pixel(30, 150) }
  t:ok(t:edit("scripts/new.lua", ""))
  t:equal({ t:pixel(160, 60), t:pixel(17, 20), t:pixel(30, 150) }, before)
  tap(t, "pause pause")
  support.read_on(t)
  t:ok(support.has("intro"))
end)

scene("every text is in both languages, and fits the dialogue's two lines", function(t)
  for _, languages in ipairs({ { "en", "es" }, { "es", "en" } }) do
    game.settings.language = languages[1]
    for id in pairs(data("text/" .. languages[2])) do
      t:ok(data("text/" .. languages[1])[id], id)
      local _, height = draw.text_size(require("lib.text").get(id), { width = 264 })
      t:ok(height <= 20 or id:find("^sign_"), id)
    end
  end
end)

scene("a key that is in use is swapped, and pad buttons stay", function(t)
  t:load("title")
  tap(t, "down jump up up jump down down down down down jump")
  t:key("c")
  t:step()
  t:equal({ input.bindings("dash"), input.bindings("flip") }, { { "c", "pad_x" }, { "pad_y", "x", "left_shift" } })
  tap(t, "jump")
  t:key("escape")
  t:step()
  t:equal(input.bindings("dash"), { "c", "pad_x" })
  tap(t, "down down down down jump")
  t:equal(input.bindings("flip"), { "c", "pad_y" })
end)

scene("hints name the button of the device in hand", function(t)
  t:pad("playstation")
  t:device("pad")
  t:step()
  t:equal(require("lib.text").get("menu_hint"), "[Cross]: choose")
end)

scene("the map stops the game, and shows only the rooms that have been seen", function(t)
  support.start(t, "")
  t:step(40)
  tap(t, "map")
  t:ok(world.paused)
  t:equal(t:pixel(40, 74), "#c4814a", "the hearth")
  t:ok(t:pixel(80, 74) ~= "#4a4568", "the gallery")
  tap(t, "map")
  support.put(t, "gallery", 1, 9)
  tap(t, "map")
  t:equal({ t:pixel(40, 74), t:pixel(80, 74) }, { "#4a4568", "#c4814a" })
end)
