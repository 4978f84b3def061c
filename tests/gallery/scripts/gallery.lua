local SAME = { all = { 1, 1 }, tint = "white", on = true }
local STAR = { 20, 0, 32, 36, 1, 13, 39, 13, 8, 36 }

---@type table<string, fun()>
local pictures = {}

---@param points number[]
---@param x number
---@param y number
local function moved(points, x, y)
  local result = {}
  for index, value in ipairs(points) do result[index] = value + (index % 2 == 1 and x or y) end
  return result
end

function pictures.sprites()
  for index, scale in ipairs({ 1, { -1, 1 }, { 1, -1 }, 0.5, 0.7, 1.5, { 2, -1.3 } }) do
    draw.sprite("quilt", index * 22 - 28, -3, { frame = index % 2 + 1, scale = scale })
    draw.sprite("quilt", index * 24 - 16, 44, { centered = true, scale = scale, angle = index * math.pi / 6 })
  end
  draw.sprite("quilt", 4.5, 68.25, { flash = "cyan" })
  draw.sprite("quilt", 90, 75, { scale = { 40, 0.3 }, angle = 0.1, centered = true })
  -- Longer than any texture, with the joins of its pieces in view.
  draw.sprite("ribbon", -16300, 86)
  draw.sprite("ribbon", -8100, 91)
end

function pictures.shapes()
  draw.rect(-5, 2, 20, 10, "red")
  draw.rect(20, 2, 20, 14, "green", { outline = true })
  draw.rect(44, 2, 20, 14, "blue", { width = 3 })
  draw.circle(78, 10, 8, "yellow")
  draw.circle(98, 10, 8, "pink", { outline = true })
  draw.circle(120, 10, 9.5, "cyan", { width = 4 })
  for step = 0, 5 do draw.line(2, 20, 40 - step * 7, 22 + step * 7, "white") end
  draw.line(44, 24, 70, 56, "orange", { width = 5 })
  draw.polygon(moved(STAR, 72, 22), "purple")
  draw.polygon(moved(STAR, 116, 24), "brown", { width = 3 })
end

function pictures.text()
  draw.text("Ledge ♥ é", 2, 64, { shadow = "blue" })
  draw.text("Wrapped, centred", 110, 58, { scale = 2, width = 100, align = "center", outline = "red" })
end

function pictures.blends()
  draw.sprite("quilt", 0, 0, { scale = { 10, 6 } })
  for row, blend in ipairs({ "normal", "add", "multiply" }) do
    local y = row * 30 - 27
    draw.sprite("glow", 2, y, { blend = blend })
    draw.sprite("glow", 28, y, { blend = blend, color = "#40c0ffc0", flash = "#ff000060", angle = 1 })
    draw.rect(56, y, 20, 24, "#ff800080", { blend = blend })
    draw.circle(90, y + 12, 11, "green", { blend = blend })
    draw.polygon({ 104, y, 126, y + 4, 110, y + 22 }, "#ffffff80", { blend = blend, width = 4 })
    draw.text("Mix", 134, y + 8, { blend = blend, color = "#ffff00a0", outline = "#00000080" })
  end
end

---@param x number
---@param y number
local function badge(x, y)
  return function()
    draw.circle(x + 14, y + 14, 14, "red")
    draw.sprite("quilt", x + 10, y + 10, { angle = 0.5 })
    draw.sprite("glow", x + 14, y - 4, { blend = "add" })
  end
end

function pictures.groups()
  draw.sprite("quilt", 0, 20, { scale = { 10, 3 } })
  draw.group({ clip = { 8, 10, 20, 18 } }, badge(2, 6))
  draw.group({ color = "#80ffff80" }, badge(42, 6))
  draw.group({ blend = "add", clip = { 86, 0, 30, 30 } }, badge(82, 6))
  draw.group({ blend = "multiply" }, badge(122, 6))
  draw.group({ clip = { 500, 0, 9, 9 }, color = "red" }, badge(2, 50))
  draw.group({ clip = { 20, 54, 90, 26 }, color = "#ffffffc0" }, function()
    badge(12, 50)()
    draw.group({ clip = { 60, 40, 90, 32 }, color = "yellow" }, badge(80, 50))
  end)
end

function pictures.shaders()
  draw.group({ shader = "same", uniforms = SAME, clip = { 10, 10, 30, 20 } }, pictures.shapes)
  badge(60, 8)()
  pictures.text()
end

entity("lamp", { size = { 4, 4 }, body = "static" })

local Canvas = entity("canvas", { body = "static" })

function Canvas.on_draw()
  for _, name in ipairs(world.fields.shows) do pictures[name]() end
end

on("level_start", function(name)
  camera.bounds(false)
  camera.x, camera.y, camera.zoom = 0, 0, world.fields.zoom or 1
  world.ambient = world.fields.ambient
  local canvas = world.spawn("canvas")
  if name == "shaders" then
    canvas.shader, canvas.uniforms, camera.shader, camera.uniforms = "same", SAME, "same", SAME
  end
end)

on("draw_hud", function() draw.rect(156, 0, 4, 4, "#12ab34") end)
