-- Sparks, dust and debris. All but the spark are particles, which the game's rules never see.
local palette = require("lib.palette")

local effects = {}

local UP = -math.pi / 2 -- radians
local HIT_STOP = 0.05 -- s
local EARSHOT = 48 -- px off screen
local WINCE_SHAKE, WINCE_TIME = 3, 0.2 -- px, s
local DEBRIS_PUSH = 110 -- px/s the way of the blow

---@class Spark : Entity
local Spark = entity("spark", {
  size = { 16, 16 },
  body = "static",
  sprite = "effects",
  clip = "spark",
  draw_order = 50,
})

function Spark:on_clip_end()
  self:destroy()
end

---Plays a sound, unless `source` is too far off screen to be heard.
---@param name string
---@param source Entity
function effects.sound(name, source)
  if camera.sees(source, EARSHOT) then sound.play(name) end
end

---Marks a blow that landed. It has the form of `on_hit`, so a weapon can use it as that handler.
---@param striker Entity
---@param _ Entity
---@param contact Contact
function effects.hit(striker, _, contact)
  world.spawn("spark", { center_x = contact.x, center_y = contact.y })
  effects.sound("hit", striker)
  if striker:in_group("weapon") then world.freeze(HIT_STOP) end
end

---Marks a blow that glanced off. It has the form of `on_deflect`.
---@param striker Entity
---@param _ Entity
---@param contact Contact
function effects.ping(striker, _, contact)
  particles.emit(contact.x, contact.y, { count = 6, life = 0.2, speed = { 60, 110 }, size = 1 })
  effects.sound("ping", striker)
end

---Marks a wound to the player or the boss.
function effects.wince()
  camera.shake(WINCE_SHAKE, WINCE_TIME)
end

---@param source Entity
function effects.puff(source)
  particles.emit(source.center_x, source.center_y, {
    count = 1, life = 0.3, speed = 0, sprite = "effects", clip = "puff",
  })
end

---@param source Entity
function effects.firework(source)
  particles.emit(source.center_x, source.center_y, {
    count = 1, life = 0.6, speed = 0, sprite = "firework", clip = "bloom", draw_order = 50,
  })
end

---On a slope a body rests on its corner. This lowers its sprite until the feet meet the ground.
---@param body Entity
function effects.plant_feet(body)
  local x, y = body.center_x, body.bottom
  local ground = body.slope ~= 0 and world.raycast(x, y, x, y + body.w, { "tiles" })
  body.sprite_offset = ground and { 0, ground.distance } or nil
end

---Dust at an entity's feet.
---@param source Entity
---@param count integer
function effects.dust(source, count)
  particles.emit(source.center_x, source.bottom - 1, {
    count = count, area = { source.w, 0 }, angle = UP, spread = math.pi,
    life = { 0.2, 0.4 }, speed = { 10, 35 }, size = { 2, 3 }, color = palette.PAPER .. "c0", shrink = true,
  })
end

---@param source Entity
---@param color string
function effects.glitter(source, color)
  particles.emit(source.center_x, source.center_y, {
    count = 10, life = { 0.25, 0.5 }, speed = { 30, 80 }, drag = 4, colors = { "white", color, color }, shrink = true,
  })
end

---@param source Entity
function effects.splash(source)
  effects.sound("splash", source)
  particles.emit(source.center_x, source.center_y, {
    count = 12, angle = UP, spread = 1.4, speed = { 50, 120 }, gravity = 500, life = 0.4,
    colors = { "white", palette.FOAM },
  })
end

---Pieces of `source`, thrown the way of the blow `dx, dy`.
---@param source Entity
---@param color string
---@param dx number
---@param dy number
function effects.debris(source, color, dx, dy)
  effects.sound("break", source)
  effects.puff(source)
  particles.emit(source.center_x, source.center_y, {
    count = source.w // 4 * 3, area = { source.w, source.h }, vx = dx * DEBRIS_PUSH, vy = dy * DEBRIS_PUSH - 50,
    speed = { 20, 60 }, gravity = 600, life = { 0.5, 0.8 }, size = { 2, 5 }, color = color,
  })
end

return effects
