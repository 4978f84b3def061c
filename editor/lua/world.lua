---@meta
-- The world, signals and the game's data.

---Plain data that carries over between levels. What a script's top level writes here is only a default.
---@type table<any, any>
game = {}

---The contents of `content/data/NAME.yaml`.
---@param name string
---@return any
function data(name) end

---A mask of groups, to combine with `|`, `&` and `~`.
---@param ... Groups
---@return integer
function mask(...) end

---Listens to a signal, from a script's top level. The engine emits `level_start(name, args)`,
---`room_enter(name, previous)`, `update` and `draw_hud`.
---@param signal "level_start"|"room_enter"|"update"|"draw_hud"|string
---@param listener function
function on(signal, listener) end

---Calls a signal's listeners now.
---@param signal string
---@param ... any
function emit(signal, ...) end

---Suspends a function that was given to `start_task`.
---@param seconds? number|Timer One tick by default. With a timer, a tween or a task: until that ends.
function wait(seconds) end

---Suspends a task until `f` gives a true value.
---@param f fun(): any
function wait_until(f) end

---Any value as text for a person, entities included.
---@param value any
---@return string
function inspect(value) end

---Stops the window at the end of this tick, and shows the caller's locals. It does nothing in a pack.
function pause_here() end

---@class RayHit
---@field x number
---@field y number
---@field distance number
---@field nx number The way that the surface faces; 0, 0 if the ray starts inside.
---@field ny number
---@field entity? Entity
---@field tile? Tile

---A place for a body's centre.
---@class Waypoint
---@field x number
---@field y number
---@field move? "walk"|"jump"|"fall" How a walker gets here from the point before.

---@class PathOptions
---@field size? number[] `{ w, h }`; one tile by default.
---@field jump_height? number In px. With `jump_distance`, it makes the path a walker's.
---@field jump_distance? number In px, on level ground.
---@field drop_through? boolean It may go down through one-ways.
---@field upside_down? boolean

---@class Room
---@field name string
---@field x number
---@field y number
---@field w number
---@field h number
---@field fields table<string, any> Those of its own level.

---@class world
---@field room string? Read-only: the current room's name, in a level that has rooms.
---@field rooms Room[] Read-only.
---@field tick integer Read-only.
---@field time number Read-only: seconds of play.
---@field left number Read-only: the level's left edge, in px. It is 0 except with rooms or an infinite Tiled map.
---@field top number Read-only: likewise its top edge.
---@field width number Read-only: the level's right edge, in px.
---@field height number Read-only: the level's bottom edge, in px.
---@field tile_size number Read-only.
---@field levels string[] Read-only: the names of the game's levels.
---@field level string Read-only: the level's name; nil in a scene's own map.
---@field ambient Color Multiplies all but the HUD. Lights add to it.
---@field fields table<string, any> The level's `fields`.
---@field paused boolean True under any pause. Only the `update` signal and entities with `runs_paused` go on then.
---@field time_scale number From 0 to 4: how many ticks run in each sixtieth of a second.
world = {}

---Runs its `on_spawn`. Queries see it at once, and it joins the phases next tick.
---@param type string
---@param fields? Entity|{}
---@return Entity|any entity It passes for one of any type, with no cast.
function world.spawn(type, fields) end

---Starts a level at the end of this tick.
---@param name string
---@param args? any Plain data for `level_start`.
function world.load(name, args) end

---The oldest living entity of a type or its subtypes.
---@param type string
---@return Entity|any|nil entity It passes for one of any type, with no cast.
function world.first(type) end

---The living entities, oldest first.
---@param type? string
---@return Entity[]
function world.all(type) end

---@param type? string
---@return integer
function world.count(type) end

---The living entities whose bodies overlap a box, oldest first.
---@param x number
---@param y number
---@param w number
---@param h number
---@param groups? Groups
---@return Entity[]
function world.overlapping(x, y, w, h, groups) end

---The nearest thing on a line. Tiles are in the group `tiles`.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param groups? Groups
---@param options? { ignore: Entity|Entity[] }
---@return RayHit?
function world.raycast(x1, y1, x2, y2, groups, options) end

---A shortest way through the tiles, for a flier unless it is given a jump.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param options? PathOptions
---@return Waypoint[]?
function world.find_path(x1, y1, x2, y2, options) end

---@param x number In px.
---@param y number
---@return Tile
function world.tile_at(x, y) end

---@param x number In px.
---@param y number
---@param glyph string
---@return boolean inside False if the point is outside the map.
function world.set_tile_at(x, y, glyph) end

---Whether a solid tile or entity is at a point. One-ways do not count.
---@param x number
---@param y number
---@return boolean
function world.solid_at(x, y) end

---A timer with no entity. It ends with the level.
---@param seconds number
---@param f? function Gets `...`.
---@param ... any
---@return Timer
function world.after(seconds, f, ...) end

---@param seconds number
---@param f function Gets `...`.
---@param ... any
---@return Timer
function world.every(seconds, f, ...) end

---Runs `f` at once, as a coroutine that may `wait`. It runs through the pauses that it begins.
---@param f function Gets `...`.
---@param ... any
---@return Timer
function world.start_task(f, ...) end

---Moves a table's numbers, pairs and colours to the given values.
---@param table table
---@param fields table<any, any>
---@param seconds number
---@param ease? Ease
---@return Timer
function world.tween(table, fields, seconds, ease) end

---Stops the world from the next tick, until every pause has ended.
---@param name string
function world.pause(name) end

---@param name string
function world.resume(name) end

---Hit-stop. Presses made meanwhile arrive after it.
---@param seconds number
function world.freeze(seconds) end

---Closes the game after this tick.
function world.quit() end
