local BACKGROUND, RED, GREEN, BLUE, YELLOW = "#1a1c2c", "#ff0000", "#00ff00", "#0000ff", "#ffff00"

entity("prop", { size = { 4, 4 }, body = "static", x = 10, y = 10 })

scene("drawing: an entity with no sprite is a box of its colour, which reads back as written", function(t)
  local prop = world.spawn("prop", { color = { 0, 1, 0 } })
  t:equal({ t:pixel(9, 10), t:pixel(10, 10) }, { BACKGROUND, GREEN })
  t:equal({ t:pixel(13, 13), t:pixel(14, 13) }, { GREEN, BACKGROUND })
  t:equal(prop.color, { 0, 1, 0 })
  prop.visible = false
  t:equal(t:pixel(10, 10), BACKGROUND)
  t:fails(function() prop.color = "gren" end, 'did you mean "green"')
end)

scene("drawing: a sprite stands on its body's bottom centre, and facing mirrors it with its offset", function(t)
  local prop = world.spawn("prop", { size = { 8, 20 }, sprite = "swatches", sprite_offset = { 10, 0 } })
  t:equal({ t:pixel(22, 26), t:pixel(25, 29) }, { YELLOW, RED })
  prop.facing = -1
  t:equal({ t:pixel(5, 26), t:pixel(2, 29) }, { YELLOW, RED })
end)

scene("drawing: scale, angle, tint and flash", function(t)
  local prop = world.spawn("prop", { sprite = "swatches", sprite_scale = 2 })
  t:equal({ t:pixel(9, 7), t:pixel(15, 13), t:pixel(15, 14) }, { YELLOW, RED, BACKGROUND })
  prop.sprite_scale, prop.sprite_angle = nil, math.pi / 2
  t:equal(t:pixel(13, 10), YELLOW)
  prop.color = GREEN
  t:equal(t:pixel(13, 10), GREEN)
  prop.sprite_flash = BLUE
  t:equal(t:pixel(13, 10), BLUE)
end)

scene("drawing: a box is scaled, moved and turned as a sprite is", function(t)
  local prop = world.spawn("prop", { color = RED, sprite_scale = { 3, -0.5 } })
  t:equal({ t:pixel(5, 12), t:pixel(6, 12), t:pixel(17, 13), t:pixel(12, 11) }, { BACKGROUND, RED, RED, BACKGROUND })
  prop.sprite_angle = math.pi / 2
  t:equal({ t:pixel(6, 12), t:pixel(11, 7), t:pixel(12, 18), t:pixel(13, 18) }, { BACKGROUND, RED, RED, BACKGROUND })
  prop.sprite_scale, prop.sprite_angle, prop.sprite_offset, prop.facing = nil, nil, { 8, 4 }, -1
  t:equal({ t:pixel(2, 14), t:pixel(10, 10) }, { RED, BACKGROUND })
  world.spawn("prop", { x = -300, y = 50, color = BLUE, sprite_scale = { 200, 1 } })
  t:equal(t:pixel(20, 51), BLUE)
end)

scene("drawing: a sprite shows while its body is far off screen", function(t)
  world.spawn("prop", { x = -990, sprite = "swatches", sprite_offset = { 1000, 0 } })
  t:equal(t:pixel(11, 11), RED)
end)

scene("drawing: draw_order, then age, decides what is in front, and the HUD is over all", function(t)
  local older = world.spawn("prop", { color = RED })
  world.spawn("prop", { color = GREEN })
  t:equal(t:pixel(10, 10), GREEN)
  older.draw_order = 1e15
  t:ok(t:edit("scripts/hud.lua", 'on("draw_hud", function() draw.rect(11, 11, 1, 1, "#00f") end)'))
  t:equal({ t:pixel(10, 10), t:pixel(11, 11) }, { RED, BLUE })
end)

scene("drawing: on_draw is in world space, replaces the sprite, and is skipped far away", function(t)
  local Painter, drawn = entity("painter", { extends = "prop", sprite = "swatches" }), {}
  function Painter:on_draw()
    drawn[self.x] = true
    draw.sprite("swatches", self.x + 10, self.y, { frame = 2 })
    draw.sprite("swatches", self.x + 20, self.y, { clip = "cycle", time = 4 / 60, centered = true })
    if self.whole then self:draw_sprite() end
  end
  local painter = world.spawn("painter", { x = 1010 })
  world.spawn("painter", { x = 5000 })
  camera.x = 1000
  t:equal({ t:pixel(11, 11), t:pixel(21, 11), t:pixel(28, 8), t:pixel(29, 9) }, { BACKGROUND, GREEN, YELLOW, BLUE })
  painter.whole = true
  t:equal(t:pixel(11, 11), RED)
  t:equal(drawn, { [1010] = true })
end)

scene("drawing: it may not change the world or take random numbers", function(t)
  local prop = world.spawn("prop")
  local before = t:hash()
  for _, misdeed in ipairs({
    function() prop.x = 1 end,
    function() prop:destroy() end,
    function() prop:after(1) end,
    function() math.random() end,
    function() camera.shake(1, 1) end,
    function() particles.emit(0, 0) end,
    function() sound.play("blip") end,
    function() save.write(1, {}) end,
  }) do
    prop.on_draw = misdeed
    t:fails(function() t:pixel(0, 0) end, "drawing may not")
  end
  prop.on_draw = nil
  t:equal(t:hash(), before)
  t:fails(function() draw.rect(0, 0, 1, 1) end, "only in on_draw")
end)

scene("drawing: text in the built-in font and in a game's own", function(t)
  t:equal({ draw.text_size("HH\nH") }, { 11, 20 })
  t:equal({ draw.text_size("猫猫", { font = "block", size = 8 }) }, { 12, 8 })
  world.spawn("prop").on_draw = function()
    draw.text("H", 0, 0, { color = RED, shadow = BLUE })
    draw.text("猫", 20, 0, { color = GREEN, font = "block", size = 8 })
  end
  t:equal({ t:pixel(0, 1), t:pixel(1, 2), t:pixel(2, 1) }, { RED, BLUE, BACKGROUND })
  t:equal({ t:pixel(20, 1), t:pixel(20, 2), t:pixel(23, 5), t:pixel(24, 5) }, { BACKGROUND, GREEN, GREEN, BACKGROUND })
  t:fails(function() draw.text_size("a", { colour = "red" }) end, 'unknown option "colour" (did you mean "color"?)')
  t:fails(function() draw.text_size("a", { font = "blok" }) end, 'did you mean "block"')
end)

scene("drawing: particles move by ticks, stop in a pause, and leave the game's random numbers alone", function(t)
  math.randomseed(1)
  local wanted = math.random()
  math.randomseed(1)
  particles.emit(10.5, 10.5, { count = 3, size = 1, speed = 60, spread = 0, life = 0.1, color = RED })
  t:equal(math.random(), wanted)
  t:step(3)
  world.paused = true
  t:step(20)
  t:equal(t:pixel(13, 10), RED)
  world.paused = false
  t:step(3)
  t:equal(t:pixel(16, 10), BACKGROUND)
end)

scene("drawing: art reloads at once, and follows tiles that scripts set", function(t)
  t:level(("#" .. ("."):rep(19) .. "\n"):rep(12))
  t:equal(t:pixel(8, 14), "#566c86")
  t:ok(t:edit("content/game.yaml", "art: { background: white, tiles: { solid: { sprite: stills, frames: 2 } } }"))
  t:equal({ t:pixel(8, 14), t:pixel(24, 14) }, { GREEN, "#ffffff" })
  world.set_tile_at(24, 14, "#")
  t:equal(t:pixel(24, 14), GREEN)
end)

scene("drawing: a corrupt or missing file is named, and the old picture stays", function(t)
  t:ok(t:edit("scripts/a.lua", 'entity("a", { x = 4, y = -2, sprite = "stills" })'))
  world.spawn("a")
  local function refused(path, text, wanted)
    local ok, message = t:edit(path, text)
    t:ok(not ok and message:find(wanted, 1, true), message)
    t:equal(t:pixel(11, 11), RED)
  end
  refused("content/sprites/stills.yaml", nil, "content/sprites/stills.yaml: the file is gone")
  refused("content/sprites/swatches.png", "\137PNG", "content/sprites/swatches.png: the picture is damaged")
  refused("content/sprites/swatches.png", nil, "content/sprites/swatches.png: no such file")
  refused("content/fonts/block.ttf", "?", "content/fonts/block.ttf: the font is damaged")
end)

scene("drawing: a screenshot is a PNG inside the game's folder", function(t)
  t:fails(function() t:screenshot("../shot.png") end, "outside the game's folder")
  t:fails(function() t:screenshot("scripts/support.lua") end, "must end in .png")
end)
