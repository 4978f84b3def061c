---@meta
-- Scenes: the tests under `tests/`.

---Declares a test, which runs with no window in a fresh world.
---@param name string
---@param body fun(t: Scene)
function scene(name, body) end

---@class Scene
local t = {}

---Starts a level from a map.
---@param map string
---@param legend? table
function t:level(map, legend) end

---Starts a level from its file.
---@param name string
---@param args? any Plain data for `level_start`.
---@param start? { seed?: integer, next_id?: integer } How the level begins, for a recorded scene.
function t:load(name, args, start) end

---@param ticks? integer 1 by default.
function t:step(ticks) end

---Steps until `condition` holds. Counts as an assertion.
---@param condition fun(): any
---@param max? integer|string It fails after this many ticks; 600 by default.
---@param message? string
---@return integer ticks
function t:wait_until(condition, max, message) end

---@class SolveOptions
---@field goal? fun(): any By default, that another level loads.
---@field always? fun(): any If any input breaks it, the scene fails with that input.
---@field within? fun(): any Play that makes it false is dropped, which keeps the search to one part of a level.
---@field actions? Action[] Those that may be pressed; by default all but `pause`.
---@field ticks? integer The search's budget.
---@field cell? fun(): any Its result tells apart moments that look alike.

---Searches for input that reaches the goal, and plays it. Counts as an assertion.
---@param options? SolveOptions
---@return integer ticks How many it has played.
function t:solve(options) end

---Holds an action from the next tick on.
---@param action Action
---@param player? integer
function t:hold(action, player) end

---@param action Action
---@param player? integer
function t:release(action, player) end

---Holds an action for the next tick only.
---@param action Action
---@param player? integer
function t:press(action, player) end

---Tilts a stick from the next tick on. Past half way it also presses what is bound to it.
---@param side Side
---@param x number
---@param y number
---@param player? integer
function t:stick(side, x, y, player) end

---@param side Side
---@param value number From 0 to 1.
---@param player? integer
function t:trigger(side, value, player) end

---Puts the mouse on a pixel of the screen.
---@param x number
---@param y number
function t:mouse(x, y) end

---What `input.text` gives on the next tick.
---@param text string
function t:type(text) end

---What `input.device` gives from the next tick on.
---@param device Device
---@param player? integer
function t:device(device, player) end

---Plugs a pad in, or with nil, pulls it out.
---@param kind "xbox"|"playstation"|"nintendo"|nil
---@param player? integer
function t:pad(kind, player) end

---The key that `input.capture` gets on the next tick.
---@param name string
function t:key(name) end

---@generic T
---@param value T?
---@param message? string
---@return T value
function t:ok(value, message) end

---Compares tables deeply.
---@param got any
---@param want any
---@param message? string
function t:equal(got, want, message) end

---@param got number
---@param want number
---@param tolerance? number|string 0.01 by default.
---@param message? string
function t:near(got, want, tolerance, message) end

---Wants `f` to raise an error that contains `text`.
---@param f function
---@param text? string
---@param message? string
---@return string error
function t:fails(f, text, message) end

---Reloads as if a file were saved, without touching the disk.
---@param path string
---@param text string? Nil deletes the file.
---@return boolean reloaded
---@return string? error
function t:edit(path, text) end

---Runs a command as the window's console does.
---@param text string
---@param entity Entity? What `self` is.
---@return string|false results As text.
---@return string? error
function t:console(text, entity) end

---A digest of the world and `game`.
---@return string
function t:hash() end

---Writes a PNG of what the window would show.
---@param path string
function t:screenshot(path) end

---The colour of a pixel of the screen, as `"#rrggbb"`.
---@param x integer
---@param y integer
---@return string
function t:pixel(x, y) end

---The sounds and music started since the last call.
---@return string[]
function t:sounds() end

---@class SceneParticle
---@field x number
---@field y number
---@field vx number
---@field vy number
---@field size number The side of its square, before any shrinking.
---@field color string As `"#rrggbb"`, before any fading.
---@field sprite string? The name of its sprite, if it has one.
---@field age number In seconds.
---@field life number The age at which it ends.

---The living particles, oldest first.
---@return SceneParticle[]
function t:particles() end
