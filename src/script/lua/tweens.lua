-- Tweens. `sim/tweens.rs` keeps their time and moves the engine's fields; a game's own fields are moved here.
local engine = ...

local fail, reserved, show = engine.fail, engine.reserved, engine.show

-- In ticks. The steps of a curve up to this long are worked out once, for all the tweens that share it.
local LONGEST_KEPT = 600
local SAME_FIELD = { center_x = "x", center_y = "y", bottom = "y" }

-- The tweens under way, by number; and by table and field, the claim of the one that moves it.
local tweens, claims_on = {}, engine.weak_table()
-- The claims on a game's own fields, oldest first; how many of them have ended; and how often they have been advanced.
local tracks, stale, steps = {}, 0, 0
local curves = {}

--- By age in ticks, the share of the way gone.
local function curve_of(ease, ticks)
  local key = ticks * 64 + ease
  local curve = curves[key] or setmetatable({}, {
    __index = function(known, age)
      local share = engine.ease(ease, age / ticks)
      if ticks <= LONGEST_KEPT then known[age] = share end
      return share
    end,
  })
  if ticks <= LONGEST_KEPT then curves[key] = curve end
  return curve
end

local function is_finite(value) return type(value) == "number" and value - value == 0 end

local function are_alike(from, goal)
  if not engine.is_data(from) or not engine.is_data(goal) or #from > 0 and #from ~= #goal then return false end
  for key, part in next, goal do
    if not is_finite(part) or not is_finite(from[key]) then return false end
  end
  return true
end

local function new_track(caller, target, key, goal)
  local from = target[key]
  if is_finite(from) and is_finite(goal) then return { key = key, goal = goal, from = from, span = goal - from } end
  local parts = goal
  if not are_alike(from, goal) then from, parts = engine.channels_of(from), engine.channels_of(goal) end
  if not from or not parts then
    local cause = "%s: %s cannot go from %s to %s: both must be numbers, colours, or tables of the same numbers"
    fail(cause, caller, show(key), show(target[key]), show(goal))
  end
  local copy = engine.shallow_copy
  return { key = key, goal = engine.deep_copy(goal), from = copy(from), parts = copy(parts) }
end

local function release(claim)
  local target = claim.target
  if not target then return end
  claims_on[target][claim.name], claim.target = nil, false
  if not claim.field then stale = stale + 1 end
end

local function finish(tween, at_once)
  tweens[tween.number] = nil
  for _, claim in ipairs(tween.claims) do release(claim) end
  engine.finish_timer(tween, at_once)
end

function engine.cancel_tween(tween)
  if tween.done then return end
  engine.stop_tween(tween.number)
  finish(tween, false)
end

--- Takes one field from its tween, which ends if it has no other.
local function replace(claim)
  release(claim)
  for _, other in ipairs(claim.tween.claims) do
    if other.target then return claim.field and engine.stop_tween(claim.tween.number, claim.field) end
  end
  engine.cancel_tween(claim.tween)
end

--- With no `pause`, it keeps the time of `target`, which is then an entity.
local function start(caller, pause, target, fields, seconds, ease_name)
  engine.expect(caller, "fields", fields, "table")
  if ease_name ~= nil then engine.expect(caller, "ease", ease_name, "string") end
  local ticks, ease = engine.ticks_in(caller, seconds), ease_name and engine.ease_named(caller, ease_name) or 0
  local entity, claims, goals = engine.is_entity(target) and target or nil, {}, {}
  for _, key in ipairs(engine.sorted_keys(fields)) do
    local field = entity and type(reserved[key]) == "userdata" and reserved[key]
    local claim = field and { field = field } or new_track(caller, target, key, fields[key])
    claim.name = field and SAME_FIELD[key] or key
    claims[#claims + 1] = claim
    if field then table.move({ field, fields[key] }, 1, 2, #goals + 1, goals) end
  end
  local number = engine.begin_tween(caller, entity, pause, ticks, ease, #goals < 2 * #claims, table.unpack(goals))
  local tween = { number = number, claims = claims, entity = entity }
  local claimed = claims_on[target] or {}
  tweens[number], claims_on[target] = tween, claimed
  for _, claim in ipairs(claims) do
    claim.tween, claim.target = tween, target
    if claimed[claim.name] then replace(claimed[claim.name]) end
    claimed[claim.name] = claim
    if not claim.field then
      claim.began, claim.ticks, claim.curve = steps, ticks, curve_of(ease, ticks)
      tracks[#tracks + 1] = claim
    end
  end
  return tween
end

function engine.methods.tween(entity, ...)
  engine.check_self("tween", entity)
  local tween, scope = start("tween", nil, entity, ...), engine.inner(entity).opening
  if scope then
    scope.tweens = scope.tweens or {}
    table.insert(scope.tweens, tween)
  end
  return engine.handle_of(tween)
end

function engine.libraries.world.functions.tween(target, ...)
  engine.may_change("world.tween")
  engine.expect("world.tween", "the first argument", target, "table")
  return engine.handle_of(start("world.tween", engine.newest_pause(), target, ...))
end

--- Ends what an entity began with its state.
function engine.end_scope(scope)
  scope.ended = true
  if not scope.tweens then return end
  for _, tween in ipairs(scope.tweens) do engine.cancel_tween(tween) end
end

local function write_parts(track, share)
  local value = engine.shallow_copy(track.from)
  for key, part in next, track.parts do value[key] = value[key] + (part - value[key]) * share end
  track.target[track.key] = value
end

--- Unless `all_run`, a pause holds some of them.
function engine.advance_tweens(all_run)
  local list, now = tracks, steps + 1
  steps = now
  for index = 1, #list do
    local track = list[index]
    local target, age = track.target, now - track.began
    if target and not all_run and engine.age_of_tween(track.tween.number) ~= age then
      track.began = track.began + 1
    elseif target then
      local span = track.span
      if age >= track.ticks then
        target[track.key] = track.goal
      elseif span then
        target[track.key] = track.from + span * track.curve[age]
      else
        write_parts(track, track.curve[age])
      end
    end
  end
end

local function drop_stale_tracks()
  local kept = {}
  for _, track in ipairs(tracks) do
    if track.target then kept[#kept + 1] = track end
  end
  tracks, stale = kept, 0
end

function engine.finish_tweens(numbers)
  local first_failure
  for _, number in ipairs(numbers) do
    if tweens[number] then
      local ok, failure = xpcall(finish, engine.describe, tweens[number], not (first_failure and engine.expired()))
      first_failure = first_failure or not ok and failure
    end
  end
  if 4 * stale > #tracks then drop_stale_tracks() end
  if first_failure then error(first_failure, 0) end
end

function engine.end_level_time()
  engine.end_world_timers()
  for _, tween in next, tweens do tween.done = true end
  tweens, claims_on, tracks, stale, curves = {}, engine.weak_table(), {}, 0, {}
end
