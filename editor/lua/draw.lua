---@meta
-- Drawing, particles and the camera.

---@alias ColorName "black"|"white"|"gray"|"red"|"orange"|"yellow"|"green"|"cyan"|"blue"|"purple"|"pink"|"brown"|"clear"

---A name, `"#rgb"`, `"#rrggbb"`, `"#rrggbbaa"`, or `{ r, g, b, a }` from 0 to 1.
---@alias Color ColorName|string|number[]

---A number, or `{ least, most }`.
---@alias Range number|number[]

---@alias Blend "normal"|"add"|"multiply"

---By name: a number, a list of 2 to 4, a colour, true or false.
---@alias Uniforms table<string, number|number[]|string|boolean>

---@class Light
---@field radius number In px. It fades to nothing there.
---@field color? Color
---@field shadows? boolean Whether solid tiles block it.

---@class SpriteOptions
---@field centered? boolean Whether `x, y` is the frame's centre, rather than its top-left corner.
---@field frame? integer
---@field clip? string
---@field time? number Seconds into the clip; `world.time` by default.
---@field scale? number|number[]
---@field angle? number Radians clockwise.
---@field color? Color
---@field flash? Color
---@field blend? Blend

---@class ShapeOptions
---@field outline? boolean
---@field width? number Of the outline, which it asks for.
---@field blend? Blend

---@class LineOptions
---@field width? number
---@field blend? Blend

---@class GroupOptions
---@field clip? number[] `{ x, y, w, h }`
---@field color? Color Multiplies the whole group.
---@field blend? Blend
---@field shader? string A file under `content/shaders/`, without the extension.
---@field uniforms? Uniforms

---For `on_draw`, in world coordinates, and the `draw_hud` signal, in screen coordinates.
---@class draw
draw = {}

---@param name string
---@param x number
---@param y number
---@param options? SpriteOptions
function draw.sprite(name, x, y, options) end

---@param name string
---@return number w
---@return number h
function draw.sprite_size(name) end

---@param x number
---@param y number
---@param w number
---@param h number
---@param color? Color
---@param options? ShapeOptions
function draw.rect(x, y, w, h, color, options) end

---@param x number
---@param y number
---@param radius number
---@param color? Color
---@param options? ShapeOptions
function draw.circle(x, y, radius, color, options) end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param color? Color
---@param options? LineOptions
function draw.line(x1, y1, x2, y2, color, options) end

---@param points number[] `{ x1, y1, x2, y2, ... }`
---@param color? Color
---@param options? ShapeOptions
function draw.polygon(points, color, options) end

---Draws all that `f` draws as one picture.
---@param options GroupOptions?
---@param f fun()
function draw.group(options, f) end

---@class ParticleOptions
---@field count? integer 8 by default.
---@field life? Range Seconds.
---@field speed? Range px/s
---@field angle? number Radians clockwise from the right.
---@field spread? number The width of the fan; a full turn by default.
---@field vx? number
---@field vy? number
---@field area? number[] They start anywhere in a box of this size.
---@field gravity? number
---@field drag? number
---@field size? Range The side of the square, in px.
---@field color? Color
---@field colors? Color[] Each particle goes through them in its life.
---@field fade? boolean
---@field shrink? boolean
---@field sprite? string
---@field clip? string
---@field frame? integer
---@field spin? Range Radians a second.
---@field draw_order? number 100 by default.
---@field blend? Blend

---@class particles
particles = {}

---Makes a burst, which is only for show.
---@param x number
---@param y number
---@param options? ParticleOptions
function particles.emit(x, y, options) end

---@class FollowOptions
---@field deadzone? number[] `{ w, h }`: a box in which the entity moves freely.
---@field lag? number About how many seconds the camera trails by.
---@field offset? number[] `{ x, y }`
---@field snap? boolean Jumps there now.
---@field zoom? Range Zooms within this to keep its subject in view.

---It follows the entity of type `player` until told otherwise.
---@class camera
---@field x number The view's left edge, without zoom. Writing it stops following.
---@field y number The view's top edge, without zoom. Writing it stops following.
---@field width integer Read-only.
---@field height integer Read-only.
---@field zoom number About the view's centre: 2 is twice as close.
---@field shader? string A file under `content/shaders/`, for all but the HUD.
---@field uniforms? Uniforms Write a whole table to change it.
camera = {}

---@param entity Entity|Entity[]|nil Nil stops.
---@param options? FollowOptions
function camera.follow(entity, options) end

---Keeps the view inside a box. With no arguments, the level; with `false`, anywhere.
---@param x? number|false
---@param y? number
---@param w? number
---@param h? number
---@param options? { seconds: number? } How long the view takes to glide there.
---@overload fun(box: false?, options: { seconds: number? })
function camera.bounds(x, y, w, h, options) end

---The point of the world that a point of the screen shows.
---@param x number
---@param y number
---@return number x
---@return number y
function camera.to_world(x, y) end

---@param px number
---@param seconds number
function camera.shake(px, seconds) end

---@param entity Entity
---@param margin? number px
---@return boolean
function camera.sees(entity, margin) end
