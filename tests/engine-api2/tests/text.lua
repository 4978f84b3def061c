-- The fonts are from tools/test-fonts: at size 8 each glyph is a bar, known by its height.

local BACKGROUND = "#000000"

entity("sign", { size = { 4, 4 }, body = "static" })

local function set_up(t, fonts, api)
  local settings = "{ api: %d, screen: [24, 24], art: { background: black }, fonts: %s }"
  t:ok(t:edit("content/game.yaml", settings:format(api or 2, fonts or "[{ font: latin, size: 8 }, others]")))
end

local function show(text, options)
  local sign = world.first("sign") or world.spawn("sign")
  sign.on_draw = function() draw.text(text, camera.x, camera.y, options) end
end

-- How many pixels are lit in each column of the line that starts at `top`.
local function bars(t, text, options, top)
  show(text, options)
  local heights = {}
  for x = 0, draw.text_size(text, options) - 1 do
    local lit = 0
    for y = top or 0, (top or 0) + 7 do lit = lit + (t:pixel(x, y) == BACKGROUND and 0 or 1) end
    heights[#heights + 1] = lit == 0 and "." or lit
  end
  return table.concat(heights)
end

scene("text: a font's kerning and ligatures apply", function(t)
  set_up(t)
  t:equal({ bars(t, "AA"), bars(t, "AV") }, { "5..5..", "5.4." })
  t:equal({ bars(t, "if"), bars(t, "fi"), bars(t, "f\u{200c}i") }, { "2.1.", "3.", "1.2." })
end)

scene("text: Hebrew runs from right to left, round numbers that do not", function(t)
  set_up(t)
  t:equal(bars(t, "אבג"), "3.2.1.")
  t:equal(bars(t, "אב 12"), "4.5...2.1.")
  t:equal(bars(t, "V אב V"), "4...2.1...4.")
  t:equal(bars(t, "(ג"), "3.2.")
  t:equal({ bars(t, "אב ג", { width = 6 }), bars(t, "אב ג", { width = 6 }, 9) }, { "2.1.", "3..." })
end)

scene("text: Arabic joins, across spans too, and its marks sit on their letters", function(t)
  set_up(t)
  t:equal({ bars(t, "ب"), bars(t, "ببب"), bars(t, "بب ب") }, { "1.", "4.3.2.", "1...4.2." })
  t:equal(bars(t, { "ب", { "ب", color = "red" }, "ب" }), "4.3.2.")
  t:equal({ bars(t, "ب\u{64e}"), t:pixel(1, 4) }, { "11", "#ffffff" })
end)

scene("text: lines break where the language lets them", function(t)
  set_up(t)
  t:equal(bars(t, "ああああ", { width = 6 }, 9), "3.....")
  t:equal(bars(t, "あああ。", { width = 6 }, 9), "3.1.")
  t:equal(bars(t, "ああ「あ", { width = 6 }, 9), "2.3.")
  t:equal(bars(t, "V-VV", { width = 6 }), "4.1.")
  t:equal({ bars(t, "VV\u{ad}VV"), bars(t, "VV\u{ad}VV", { width = 6 }) }, { "4.4.4.4.", "4.4.1." })
  t:equal(bars(t, "i V\u{a0}V", { width = 8 }, 8), "4...4.")
  t:equal({ draw.text_size("VVV\r\n\nV ", { width = 0 }) }, { 4, 40 })
end)

scene("text: each character comes from the first font that has it", function(t)
  set_up(t)
  t:equal({ bars(t, "Vあ猫"), select(2, draw.text_size("V")), select(2, draw.text_size("Vあ")) }, { "4.3.6.", 8, 9 })
  t:equal(bars(t, "あV", { font = "others" }), "3.4.")
  t:equal({ draw.text_size("Vあ", { size = 16 }) }, { 8, 18 })
  t:equal(draw.text_size("♥"), (draw.text_size("♥", { font = "built_in" })))
  set_up(t, "[built_in, { font: others, size: 8 }]", 1)
  t:equal({ draw.text_size("H"), bars(t, "אב") }, { 5, "2.1." })
end)

scene("text: reveal counts characters, and moves none", function(t)
  set_up(t)
  t:equal({ bars(t, "V V", { reveal = 2.9 }), bars(t, "V V", { reveal = math.huge }) }, { "4.....", "4...4." })
  t:equal({ bars(t, "אבג", { reveal = 2 }), bars(t, "V", { reveal = -1 }) }, { "..2.1.", ".." })
  t:equal(bars(t, "V\r\nVV", { reveal = 4 }, 8), "4...")
  t:equal(bars(t, "V VV", { reveal = 3, width = 6 }, 8), "4...")
end)

for api = 1, 2 do
  scene("text: spans colour their own characters under api " .. api, function(t)
    set_up(t, "~", api)
    show({ "e\u{301}", { "H", color = "#ff0000" }, { text = "H", color = "#00ff00" }, { "H" } }, { color = "#0000ff" })
    t:equal({ t:pixel(0, 5), t:pixel(5, 5) }, { "#0000ff", "#ff0000" })
    t:equal({ t:pixel(11, 5), t:pixel(17, 5) }, { "#00ff00", "#0000ff" })
    t:equal({ draw.text_size({ "A", { 12 }, 3 }) }, { draw.text_size("A123") })
    t:equal(bars(t, "'''", { reveal = 2 }), "2.2..")
  end)
end

scene("text: a stem lands on whole pixels, and without smoothing no pixel is grey", function(t)
  local function colors(text, options)
    show(text, options)
    local seen, count = {}, 0
    for index = 0, 12 * 12 - 1 do seen[t:pixel(index % 12, index // 12)] = true end
    for _ in pairs(seen) do count = count + 1 end
    return count
  end
  set_up(t)
  t:equal(bars(t, "l"):gsub("%.", ""), "5")
  t:equal(colors("lA", { size = 11, smooth = false }), 2)
  set_up(t, "~", 1)
  t:equal(bars(t, "l", { font = "latin", size = 8 }), ".55.")
  t:equal(colors("lA", { font = "latin", size = 11, smooth = false }), 2)
end)

scene("text: under api 1 it is not shaped", function(t)
  set_up(t, "~", 1)
  t:equal(bars(t, "AVfi", { font = "latin", size = 8 }), "5..4.1.2.")
  t:equal(bars(t, "אבV", { font = "others", size = 8 }), "1.2.6.")
end)

scene("text: mistakes are named, and a broken font leaves the old one", function(t)
  set_up(t)
  local function refused(text, options, message) t:fails(function() draw.text_size(text, options) end, message) end
  refused({ { "a", colour = "red" } }, nil, 'span 1: unknown key "colour" (did you mean "color"?)')
  refused({ "a", { "b", color = "rde" } }, nil, "span 2: color")
  refused({ "a", true }, nil, "span 2 must be a string or a table")
  refused({ "a", color = "red" }, nil, "a list of spans, such as")
  refused({ ("a"):rep(40000), ("a"):rep(40000) }, nil, "over the limit of 65,536 bytes")
  refused("a", { reveal = "3" }, "reveal must be")
  local function broken(path, text) return select(2, t:edit(path, text)) end
  t:ok(broken("content/fonts/latin.ttf", "?"):find("content/fonts/latin.ttf: the font is damaged", 1, true))
  t:equal(bars(t, "AV"), "5.4.")
  t:ok(broken("content/game.yaml", "api: 2\nfonts: [latn]"):find('game.yaml:2.*did you mean "latin"'))
end)
