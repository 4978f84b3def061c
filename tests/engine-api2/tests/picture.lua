local BACKGROUND = "#1a1c2c"

--- Draws `f` on the HUD, and gives a box of the screen as rows of `x`, for red, and `.`.
local function drawn(t, w, h, f)
  on("draw_hud", f)
  local rows = {}
  for y = 0, h - 1 do
    rows[y + 1] = ""
    for x = 0, w - 1 do
      local pixel = t:pixel(x, y)
      rows[y + 1] = rows[y + 1] .. (pixel == BACKGROUND and "." or pixel == "#ff0000" and "x" or "?")
    end
  end
  return table.concat(rows, " ")
end

for name, case in pairs({
  ["a polygon may be concave"] = {
    "xxxxx x...x x...x", function() draw.polygon({ 0, 0, 5, 0, 5, 3, 4, 3, 4, 1, 1, 1, 1, 3, 0, 3 }, "#f00") end,
  },
  ["a polygon's outline has corners"] = {
    "xxxxx x...x xxxxx", function() draw.polygon({ 0, 0, 4, 0, 4, 2, 0, 2 }, "#f00", { outline = true }) end,
  },
  ["a wide line is centred on the thin one"] = {
    ".xxx. .xxx. .xxx.", function() draw.line(1, 1, 3, 1, "#f00", { width = 3 }) end,
  },
  ["a wide outline lies inside its box"] = {
    "xxxxx xxxxx xx..x", function() draw.rect(0, 0, 6, 6, "#f00", { width = 2 }) end,
  },
  ["nested clips both hold, and end with their groups"] = {
    "x.... ..x.. ..x..",
    function()
      draw.group({ clip = { 1, 1, 2, 9 } }, function()
        draw.group({ clip = { 2, 0, 9, 9 } }, function() draw.circle(0, 0, 99, "#f00") end)
      end)
      draw.rect(0, 0, 1, 1, "#f00")
    end,
  },
  ["an error in a group ends it"] = {
    "xx... ..... .....",
    function()
      pcall(draw.group, { clip = { 0, 0, 1, 1 }, color = "black" }, error)
      draw.rect(0, 0, 2, 1, "#f00")
    end,
  },
}) do
  scene(name, function(t) t:equal(drawn(t, 5, 3, case[2]), case[1]) end)
end

scene("blends add and multiply, and a group fades as one", function(t)
  on("draw_hud", function()
    draw.rect(0, 0, 9, 9, "#804020")
    draw.rect(0, 0, 1, 1, "#ff2000", { blend = "add" })
    draw.line(1, 0, 1, 0, "#80ff00", { blend = "multiply" })
    draw.group({ color = "#ffffff80" }, function()
      draw.rect(2, 0, 2, 1, "black")
      draw.rect(3, 0, 1, 1, "black")
    end)
  end)
  t:equal({ t:pixel(0, 0), t:pixel(1, 0) }, { "#ff6020", "#404000" })
  t:equal({ t:pixel(2, 0), t:pixel(3, 0) }, { "#402010", "#402010" })
end)

scene("an entity's blend and a particle's hold for them alone", function(t)
  local box = world.spawn("block", { color = "#100000", blend = "add" })
  world.spawn("block", { x = 16, color = "#100000" })
  particles.emit(40, 8, { count = 1, color = "#001000", blend = "add", size = 4 })
  t:equal({ box.blend, t:pixel(8, 8), t:pixel(24, 8), t:pixel(40, 8) }, { "add", "#2a1c2c", "#100000", "#1a2c2c" })
end)

scene("zoom is about the view's centre, and leaves the HUD alone", function(t)
  local near = world.spawn("block", { x = 160, y = 90, color = "#f00" })
  local far = world.spawn("block", { x = 400, y = 90, color = "#00f" })
  on("draw_hud", function() draw.rect(0, 0, 1, 1, "#0f0") end)
  camera.zoom = 2
  t:equal({ t:pixel(159, 90), t:pixel(191, 121), t:pixel(192, 121) }, { BACKGROUND, "#ff0000", BACKGROUND })
  t:equal({ t:pixel(0, 0), t:pixel(1, 1), camera.width, camera.x }, { "#00ff00", BACKGROUND, 320, 0 })
  t:equal({ camera.to_world(192, 122) }, { 176, 106 })
  t:ok(camera.sees(near) and not camera.sees(far))
  camera.zoom = 0.5
  t:ok(camera.sees(far))
  t:equal(t:pixel(284, 94), "#0000ff")
end)

local function wide_level(t)
  t:level(("b" .. ("."):rep(99) .. "\n") .. (("."):rep(100) .. "\n"):rep(40), { b = "block" })
  return world.first("block")
end

scene("a zoomed view reaches the level's corner, and shows nothing past it", function(t)
  camera.follow(wide_level(t))
  for _, zoom in ipairs({ 0.5, 0.77, 1.3, 4 }) do
    camera.zoom = zoom
    t:step()
    local x, y = camera.to_world(0, 0)
    t:ok(x >= 0 and x < 1 and y >= 0 and y < 1, zoom)
  end
end)

scene("a camera on several goes on with those that live", function(t)
  local a, b = wide_level(t), world.spawn("block", { x = 1000, y = 300 })
  a.x, a.y = 600, 300
  camera.follow({ a, b }, { zoom = { 0.25, 2 } })
  t:step()
  t:near(camera.to_world(160, 90), 808, 0.001)
  t:near(camera.zoom, 320 * 0.7 / 416, 0.001)
  a:destroy()
  t:step()
  t:equal({ camera.zoom, (camera.to_world(160, 90)) }, { 2, 1008 })
end)

scene("the view glides into new bounds, even if they are given in every tick", function(t)
  wide_level(t)
  local seen = {}
  for tick = 1, 31 do
    camera.bounds(400, 0, 320, 180, { seconds = 0.5 })
    t:step()
    seen[tick] = camera.x
  end
  t:ok(seen[1] > 0 and seen[1] < 5)
  t:equal({ seen[15], seen[30], seen[31] }, { 200, 400, 400 })
end)

scene("a smooth screen draws between pixels", function(t)
  world.spawn("block", { x = 160.3, y = 90, color = "#f00" })
  camera.zoom = 10
  t:equal(t:pixel(161, 95), "#ff0000")
  t:ok(t:edit("content/game.yaml", "api: 2\nscreen_scaling: smooth"))
  t:equal({ t:pixel(162, 95), t:pixel(163, 95) }, { BACKGROUND, "#ff0000" })
end)

--- A white wall behind a dark room, with a lamp at 24, 24 and `glyph` two tiles to its right.
local function dark_room(t, glyph, light)
  t:level("......\n.l." .. glyph .. "..\n......", { l = { entity = "block", visible = false, light = light } })
  world.spawn("block", { x = -200, y = -200, size = { 600, 400 }, color = "white", draw_order = -500 })
  camera.bounds(false)
  camera.x, camera.y, world.ambient = 0, 0, "black"
  return function(x) return tonumber(t:pixel(x, 24):sub(2, 3), 16) end
end

scene("ambient light multiplies the world and not the HUD, until the next level", function(t)
  world.spawn("block", { color = "#ff8040" })
  on("draw_hud", function() draw.rect(0, 0, 1, 1, "#ff8040") end)
  world.ambient = "#80ff00"
  t:equal({ t:pixel(0, 0), t:pixel(1, 1), world.ambient }, { "#ff8040", "#808000", "#80ff00" })
  t:level(".")
  t:equal(world.ambient, "white")
end)

scene("a light fades to nothing at its radius, shines from off screen, and ends with its entity", function(t)
  local red_at = dark_room(t, "#", { radius = 100, color = "#f00" })
  t:near(red_at(24), 255, 1)
  t:near(red_at(74), 255 * 0.75 ^ 2, 4)
  t:equal({ red_at(126), t:pixel(24, 24):sub(4) }, { 0, "0000" })
  camera.x = 74
  t:near(red_at(1), 255 * 0.75 ^ 2, 8)
  world.first("block"):destroy()
  t:equal(red_at(1), 0)
end)

for glyph, blocks in pairs({ ["#"] = true, ["/"] = true, ["-"] = false, ["~"] = false }) do
  scene("a light's shadows, with " .. glyph .. " in the way", function(t)
    local red_at = dark_room(t, glyph, { radius = 100, shadows = true })
    t:ok(red_at(44) > 200)
    t:equal(t:pixel(80, 28) == "#000000", blocks)
    world.set_tile_at(56, 24, ".")
    t:ok(red_at(80) > 100)
  end)
end

scene("lights and uniforms read as they were written, and count in the digest", function(t)
  t:ok(t:edit("content/shaders/glow.frag", "vec4 effect(vec2 uv) { return vec4(1.0); }"))
  local box, digests = world.spawn("block", { color = "#f00" }), {}
  for _, change in ipairs({
    { "light", { radius = 9 } }, { "light", { radius = 9, shadows = true } }, { "shader", "glow" },
    { "uniforms", { at = { 1, 2 }, ink = "red" } }, { "uniforms", { at = { 1, 3 }, ink = "red" } },
  }) do
    box[change[1]] = change[2]
    t:equal(box[change[1]], change[2])
    t:ok(not digests[t:hash()])
    digests[t:hash()] = true
  end
  camera.shader, box.light = "glow", nil
  t:equal({ camera.shader, t:pixel(8, 8) }, { "glow", "#ff0000" })
end)

scene("mistakes are named", function(t)
  local box = world.spawn("block")
  local function nest() draw.group({}, nest) end
  local function fails(wanted, f, ...)
    local ok, message = pcall(f, ...)
    t:ok(not ok and tostring(message):find(wanted, 1, true), tostring(message))
  end
  fails('did you mean "shadows"', function() box.light = { radius = 1, shadow = true } end)
  fails("it needs a radius", function() box.light = { radius = 0 / 0 } end)
  fails("a light is a table", function() box.light = true end)
  fails('unknown blend "screen"', function() box.blend = "screen" end)
  fails("there is no content/shaders/fog.frag", function() camera.shader = "fog" end)
  fails("at: a uniform is", function() box.uniforms = { at = { 1, 2, 3, 4, 5 } } end)
  fails("from 0.1 to 100", function() camera.zoom = 0 end)
  fails("the list has 5", camera.follow, { box, 5 })
  fails("this list has 4", draw.polygon, { 1, 2, 3, 4 })
  fails("works only in on_draw", draw.group, {}, print)
  on("draw_hud", nest)
  fails("limit of 16", t.pixel, t, 0, 0)
end)
