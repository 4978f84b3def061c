---@meta
-- Entities: their fields, methods and handlers.

---A list of group names, one name, or a 64-bit mask.
---@alias Groups string[]|string|integer

---`{ x, y, w, h }`, from the body's top-left corner; or a circle, about the body's centre unless given another.
---@alias Box number[]|{ radius: number, x: number?, y: number? }

---@class AttachOptions
---@field collide? boolean Solids stop it short, and it returns to its offset when they let it.
---@field survive? boolean It is let go when the parent is destroyed.
---@field own_facing? boolean It keeps its own `facing` and `upside_down`.

---How a touch or a hit came about.
---@class Contact
---@field x number The centre of the overlap.
---@field y number
---@field dx integer The side of `self` that the other came from: 0, 1 is below.
---@field dy integer
---@field vx number The other's velocity relative to `self`, before solids stopped either.
---@field vy number
---@field time number Seconds since the touch began.

---What cut a move short.
---@class Impact
---@field dx integer The move's direction.
---@field dy integer
---@field vx number The velocity before it.
---@field vy number
---@field entity? Entity
---@field tile? Tile

---A tile, with the fields that its legend gives it.
---@class Tile
---@field kind "empty"|"solid"|"one_way"|"slope"|"water"
---@field surface_vx? number Carries what stands on it at this many px/s. Needs `api: 2`.
---@field [string] any

---A timer, a task or a tween. It ends with its entity, or with none, with the level.
---@class Timer
---@field active boolean Whether it has still to run.
---@field cancel fun(self: Timer)

---Or `in_`, `out_` or `in_out_` with quad, cubic, quart, quint, sine, expo, circ, back, elastic or bounce.
---@alias Ease "linear"|"in_quad"|"out_quad"|"in_out_quad"|"in_out_sine"|"out_back"|"out_elastic"|"out_bounce"|string

---An entity, or its type. Fields that the engine does not know are the game's own.
---@class Entity
---@field [string] any
---@field extends? string The type whose fields and handlers it inherits.
---@field initial_state? string The state it spawns in.
---@field super any On a type or a state: what it inherits from, as in `Crab.super.on_damage(self, amount, source)`.
---@field size number[] `{ w, h }`; one tile by default.
---@field x number The left edge, in px. Writing it is a teleport.
---@field y number The top edge, in px; y points down. Writing it is a teleport.
---@field center_x number
---@field center_y number
---@field bottom number
---@field vx number px/s
---@field vy number px/s
---@field ax number px/s²
---@field ay number px/s²
---@field facing integer -1 mirrors the sprite, hitboxes, hurtbox and attachments.
---@field upside_down boolean It falls up, and all about it mirrors top to bottom. Needs `api: 2`.
---@field body "dynamic"|"kinematic"|"static" Has forces and is stopped by solids; moves through anything; stays.
---@field gravity number px/s²; the game's by default.
---@field drag_x number Per second.
---@field drag_y number Per second.
---@field max_vx number px/s
---@field max_fall number px/s
---@field buoyancy number Upthrust as a multiple of gravity, times the share of its height under water.
---@field water_drag number Drag on both axes while any part is under water.
---@field solid boolean|"one_way" Whether it blocks dynamic bodies.
---@field passes_through Groups Groups of solids that do not block it. Tiles are in the group `tiles`.
---@field solid_priority number Of solids met at the same distance, the highest is the one hit.
---@field soft_ceiling number Rising, it slides around a corner that it clips by at most this many px.
---@field soft_ledge number It is lifted onto a wall whose top it clips by at most this many px.
---@field surface_vx number On a solid: carries what stands on it at this many px/s. Needs `api: 2`.
---@field groups Groups The groups it is in. Reads back as a mask.
---@field collides_with Groups The groups it touches. Reads back as a mask.
---@field touch_type? string It touches only entities of this type.
---@field max_collisions? integer The most touches it has in a tick.
---@field health number With none, it cannot be hit.
---@field defense number Deflects a striker whose `attack_power` is lower.
---@field hurtbox? Box Where it can be struck; its body by default.
---@field invulnerability number Seconds of safety after damage.
---@field hits Groups The groups it strikes. Reads back as a mask.
---@field attack_power number
---@field hit_damage number 1 by default.
---@field hitboxes? Box[] What it strikes with; its body by default.
---@field reach number Stretches its body as a cross when it has no hitboxes, in px.
---@field attacking boolean Whether it strikes now; true by default.
---@field hit_once boolean Strikes each target once, until `attacking` has been false.
---@field runs_paused boolean|string[] It goes on through every pause, or while all those in force are listed.
---@field runs_frozen boolean It goes on through hit-stop. Needs `api: 2`.
---@field stays_awake boolean It runs outside the current room too. Needs `api: 2`.
---@field resets_with_room boolean It is placed afresh whenever its room is entered. Needs `api: 2`.
---@field asleep boolean Read-only: it is outside the current room. Needs `api: 2`.
---@field keep_on_reload boolean Moving its placement in the level file neither moves nor respawns it.
---@field sprite? string A path under `content/sprites/`, without the extension.
---@field clip? string The clip playing.
---@field clip_frame integer The place in the clip, from 1. With no clips, the frame shown.
---@field clip_speed number 2 is twice as fast; 0 holds the frame.
---@field sprite_offset? number[] `{ x, y }` in px.
---@field sprite_scale? number|number[] A negative one flips the frame in place. With api 2 it reads as `{ x, y }`.
---@field sprite_angle number Radians clockwise.
---@field sprite_flash? Color Painted over the sprite's shape.
---@field color? Color Multiplies the sprite. With no sprite, the colour of the box.
---@field blend Blend With api 2.
---@field shader? string With api 2: a file under `content/shaders/`, without the extension.
---@field uniforms? Uniforms With api 2. Write a whole table to change it.
---@field light? Light With api 2. Write a whole table to change it.
---@field visible boolean
---@field draw_order number Higher is in front. Tiles are at -100.
---@field w number Read-only: see `resize`.
---@field h number Read-only: see `resize`.
---@field id integer Read-only, and never reused.
---@field type_name string Read-only.
---@field alive boolean Read-only.
---@field grounded boolean Read-only.
---@field ground? Entity Read-only: the entity it stands on.
---@field ground_tile? Tile Read-only: the tile it stands on.
---@field slope number Read-only: the ground's rise per px to the right.
---@field in_water boolean Read-only: whether its centre is in water.
---@field invulnerable boolean Read-only.
---@field state? string Read-only: see `set_state`.
---@field parent? Entity Read-only: see `attach`.
---@field placement? string Read-only: its place in the level file.
local Entity = {}

---Handlers and fields that stand in for a type's while an entity is in the state.
---@class State : Entity

---Declares a type, at a script's top level. Its handlers are the methods of what this returns.
---@param name string
---@param fields? Entity|{} Defaults for the engine's fields and the game's own.
---@return Entity
function entity(name, fields) end

---Declares a state of this type, which subtypes inherit.
---@param name string
---@param fields? Entity|{}
---@return State|any state The `self` of its handlers is the entity, so it passes for one of any type.
function Entity:add_state(name, fields) end

---Runs the old state's `on_end` and the new one's `on_begin`. Does nothing if it is already there.
---@param state string?
function Entity:set_state(state) end

---`alive` is false at once. It stays solid to the end of the tick.
function Entity:destroy() end

---@param type string Ancestors count.
---@return boolean
function Entity:is(type) end

---@param group Groups
---@return boolean
function Entity:in_group(group) end

---@param group Groups
function Entity:add_group(group) end

---@param group Groups
function Entity:remove_group(group) end

---@param other Entity
---@return boolean
function Entity:touching(other) end

---Keeps the bottom centre.
---@param w number
---@param h number
---@return boolean fits If false, nothing has changed.
function Entity:resize(w, h) end

---The impact that such a move would have. Changes nothing.
---@param dx number
---@param dy number
---@return Impact?
function Entity:probe(dx, dy) end

---Leaves the one-way solid that it stands on.
---@return boolean dropped
function Entity:drop_through() end

---Keeps an offset from `parent`, takes its facing and is destroyed with it.
---@param parent Entity
---@param dx? number
---@param dy? number
---@param options? AttachOptions
function Entity:attach(parent, dx, dy, options) end

function Entity:detach() end

---Calls `other:on_interact(kind, self, dx, dy)`.
---@param other Entity
---@param kind any
---@param dx? number
---@param dy? number
---@return any reaction
function Entity:interact(other, kind, dx, dy) end

---@param amount number
---@param source? Entity
---@return boolean landed
function Entity:take_damage(amount, source) end

---Goes straight to `on_death`.
---@param source? Entity
function Entity:kill(source) end

---@param seconds number 0 ends it.
function Entity:set_invulnerable(seconds) end

---Does not strike `target` for a while, as after a stomp or a kick.
---@param target Entity
---@param seconds number
function Entity:spare(target, seconds) end

---@param seconds number
---@param f? string|function A method's name, or a function of `self` and `...`.
---@param ... any
---@return Timer
function Entity:after(seconds, f, ...) end

---@param seconds number
---@param f string|function A method's name, or a function of `self` and `...`.
---@param ... any
---@return Timer
function Entity:every(seconds, f, ...) end

---Runs `f` at once, as a coroutine that may `wait`.
---@param f string|function A method's name, or a function of `self` and `...`.
---@param ... any
---@return Timer
function Entity:start_task(f, ...) end

---Moves numbers, pairs and colours to the given values. Needs `api: 2`.
---@param fields table<string, any>
---@param seconds number
---@param ease? Ease
---@return Timer
function Entity:tween(fields, seconds, ease) end

---Does nothing if the clip is already playing, unless `restart` is true.
---@param name string
---@param restart? boolean
function Entity:play_clip(name, restart) end

---In `on_draw`, draws what would have been drawn without it.
function Entity:draw_sprite() end

---For a level's entities, runs once all are placed.
function Entity:on_spawn() end

---Runs at the end of the tick in which it was destroyed.
function Entity:on_destroy() end

---Runs after a saved script has taken effect.
function Entity:on_reload() end

---Runs each tick, before anything moves.
---@param dt number 1/60 s
function Entity:on_update(dt) end

---Runs each tick, after moves, touches and hits.
---@param dt number 1/60 s
function Entity:on_post_update(dt) end

---It is 256 px clear of the level. By default this kills it if it has `health`, else destroys it.
function Entity:on_outside() end

---Its state has begun. Timers started here end with the state.
function Entity:on_begin() end

---Its state is ending.
function Entity:on_end() end

---It has become grounded.
---@param impact Impact
function Entity:on_land(impact) end

---A move to the side was cut short.
---@param impact Impact
function Entity:on_wall(impact) end

---A move up was cut short.
---@param impact Impact
function Entity:on_ceiling(impact) end

---A solid entity is about to stop it.
---@param other Entity
---@param dx integer
---@param dy integer
---@return boolean? blocks False passes through.
function Entity:on_pre_solid(other, dx, dy) end

---@param kind any
---@param sender Entity
---@param dx number
---@param dy number
---@return any reaction What `interact` returns.
function Entity:on_interact(kind, sender, dx, dy) end

---Runs each tick that it is inside a solid with no way out.
---@param other Entity?
function Entity:on_crush(other) end

---@param entered boolean
function Entity:on_water(entered) end

---The first tick of a touch.
---@param other Entity
---@param contact Contact
function Entity:on_enter(other, contact) end

---Each later tick of a touch.
---@param other Entity
---@param contact Contact
function Entity:on_stay(other, contact) end

---Every tick of a touch.
---@param other Entity
---@param contact Contact
function Entity:on_collide(other, contact) end

---Every tick that `other` touches it.
---@param other Entity
---@param contact Contact
function Entity:on_collided_by(other, contact) end

---A touch has ended.
---@param other Entity
function Entity:on_exit(other) end

---@param target Entity
---@return boolean? strikes False skips the hit.
function Entity:on_pre_hit(target) end

---The target's `defense` is above its `attack_power`.
---@param target Entity
---@param contact Contact
function Entity:on_deflect(target, contact) end

---Its hit has landed.
---@param target Entity
---@param contact Contact
function Entity:on_hit(target, contact) end

---@param amount number
---@param source Entity?
---@return boolean? lands False refuses the damage.
function Entity:on_pre_damage(amount, source) end

---Its `health` has been lowered.
---@param amount number
---@param source Entity?
function Entity:on_damage(amount, source) end

---Its `health` is 0. By default this destroys it.
---@param source Entity?
function Entity:on_death(source) end

---Replaces its drawing, in world coordinates. It may not change the world.
function Entity:on_draw() end

---A frame of a clip has begun.
---@param clip string
---@param frame integer
function Entity:on_clip_frame(clip, frame) end

---A frame that has an event has begun.
---@param event string
---@param clip string
function Entity:on_clip_event(event, clip) end

---The clip's last frame is over: once, or each time round for a loop.
---@param clip string
function Entity:on_clip_end(clip) end
