local support = require("support")

scene("time: positions are multiples of 1/65536 px", function(t)
  local box = world.spawn("ghost", { x = 0.1, size = { 1 / 3, 8 }, vx = 7 })
  t:step(7)
  t:equal({ box.x * 65536 % 1, box.w * 65536 % 1 }, { 0, 0 })
end)

scene("time: boxes that only share an edge do not overlap", function(t)
  local a = world.spawn("ghost", { x = 0.1 })
  t:equal(world.overlapping(a.x + a.w, 0, 8, 8), {})
  t:equal(world.overlapping(a.x + a.w - 1 / 65536, 0, 8, 8), { a })
end)

scene("time: a tick is 1/60 s, counted from the level's start", function(t)
  local seen
  entity("clock", { extends = "ghost", on_update = function(_, dt) seen = dt end })
  world.spawn("clock")
  t:step(90)
  t:equal({ seen, world.tick, world.time }, { 1 / 60, 90, 1.5 })
  t:level("#")
  t:equal({ world.tick, world.time }, { 0, 0 })
end)

scene("time: the phases run in order, each for every entity, oldest first", function(t)
  local log = {}
  local Logger = entity("logger", {
    size = { 16, 8 }, gravity = 0, groups = "it", collides_with = "it", hits = "it", health = 9,
  })
  for _, phase in ipairs({ "update", "land", "wall", "enter", "hit", "post_update", "destroy" }) do
    Logger["on_" .. phase] = function(self)
      log[#log + 1] = phase .. " " .. self.name
      if phase == "post_update" then self:destroy() end
    end
  end
  on("update", function() log[#log + 1] = "signal" end)
  t:level(".#\n##")
  for _, name in ipairs({ "a", "b" }) do
    local logger = world.spawn("logger", { name = name, y = 7.5, vx = 60, vy = 60 })
    logger:after(0, function() log[#log + 1] = "timer " .. name end)
  end
  t:step()
  t:equal(table.concat(log, ", "), "signal, timer a, update a, timer b, update b, land a, land b, wall a, wall b, "
    .. "enter a, enter b, hit a, hit b, post_update a, post_update b, destroy a, destroy b")
end)

scene("time: forces are acceleration, then drag, then the caps", function(t)
  local free = world.spawn("box", { ax = 600, ay = 300, drag_x = 6, drag_y = 30 })
  local capped = world.spawn("box", { vx = -500, vy = 500, max_vx = 100, max_fall = 200 })
  local stopped = world.spawn("box", { vx = 500, drag_x = 1000 })
  t:step()
  t:near(free.vx, 9, 1e-9)
  t:near(free.vy, 10, 1e-9)
  t:equal({ capped.vx, capped.vy, stopped.vx }, { -100, 200, 0 })
end)

scene("time: a kinematic body feels no force, and a static one stays", function(t)
  local ghost = world.spawn("ghost", { vx = 60, ax = 600, drag_x = 5 })
  local block = world.spawn("block", { vx = 60 })
  t:step(10)
  t:equal({ ghost.x, ghost.y, block.x, block.y }, { 10, 0, 0, 0 })
end)

scene("time: durations round to the nearest tick, and last at least one", function(t)
  local ghost = world.spawn("ghost")
  for seconds, ticks in pairs({ [0] = 1, [0.001] = 1, [0.024] = 1, [0.026] = 2, [0.1] = 6, [1] = 60 }) do
    local timer, task = ghost:after(seconds), ghost:start_task(function() wait(seconds) end)
    t:equal(t:wait_until(function() return not timer.active or not task.active end), ticks)
    t:equal({ timer.active, task.active }, { false, false })
  end
end)

scene("time: a newcomer is seen at once and joins the phases next tick", function(t)
  local log = support.record(entity("child", { extends = "ghost", vx = 60 }), "on_spawn", "on_update", "on_post_update")
  world.spawn("ghost"):after(0, function() table.insert(log, world.spawn("child") == world.first("child")) end)
  t:step()
  t:equal({ log, world.first("child").x }, { { "on_spawn", true }, 0 })
  t:step()
  t:equal({ #log, world.first("child").x }, { 4, 1 })
end)

scene("time: timers call a method or a function with their arguments, in the order started", function(t)
  local log = {}
  local Bell = entity("bell", { extends = "ghost" })
  function Bell:ring(...) log[#log + 1] = { self.id, select("#", ...), ... } end
  local bell = world.spawn("bell")
  bell:after(0.05, "ring", "a", nil)
  bell:every(0.05, Bell.ring)
  t:step(6)
  t:equal(log, { { 1, 2, "a" }, { 1, 0 }, { 1, 0 } })
end)

scene("time: a timer can cancel itself or a later one, and cancelling twice is harmless", function(t)
  local ghost, count, first, second = world.spawn("ghost"), 0
  first = ghost:every(0, function()
    count = count + 1
    first:cancel()
    second:cancel()
  end)
  second = ghost:every(0, function() count = count + 100 end)
  t:step(5)
  first:cancel()
  t:equal({ count, first.active, second.active }, { 1, false, false })
end)

scene("time: a timer started by a timer waits its full time", function(t)
  local ghost, ticks = world.spawn("ghost"), {}
  local function again(self)
    ticks[#ticks + 1] = world.tick
    self:after(0, again)
  end
  ghost:after(0.05, again)
  t:step(5)
  t:equal(ticks, { 3, 4, 5 })
end)

scene("time: timers and tasks end with their entity, even within the tick", function(t)
  local ghost, ran = world.spawn("ghost"), false
  local function run() ran = true end
  ghost:after(0.1, "destroy")
  local timer, task = ghost:after(0.1, run), ghost:start_task(function() wait(0.1) run() end)
  t:step(20)
  t:equal({ ran, timer.active, task.active }, { false, false, false })
  t:equal({ ghost:after(0, run).active, ghost:start_task(run).active }, { false, false })
  t:step()
  t:equal(ran, false)
end)

scene("time: a task runs at once, can be cancelled, and may wait under pcall", function(t)
  local ghost = world.spawn("ghost", { laps = 0 })
  local task = ghost:start_task(function(self, stride)
    while true do
      self.laps = self.laps + stride
      assert(pcall(wait, 0.1))
    end
  end, 2)
  t:equal(ghost.laps, 2)
  t:step(12)
  task:cancel()
  t:step(12)
  t:equal({ ghost.laps, task.active }, { 6, false })
end)

scene("time: a failing timer or task is raised by its step, and holds up no other", function(t)
  local ghost, closed = world.spawn("ghost"), false
  ghost:start_task(function()
    local _ <close> = setmetatable({}, { __close = function() closed = true end })
    wait(0.1)
    error("snapped")
  end)
  ghost:every(0.1, function(self) self.rings = (self.rings or 0) + 1 end)
  t:ok(t:fails(function() t:step(60) end, "snapped (in a timer or task of ghost #1)"):find("^tests/time.lua:%d+"))
  t:equal({ world.tick, ghost.rings, closed }, { 6, 1, true })
  t:step(6)
  t:equal(ghost.rings, 2)
end)

scene("time: wait belongs to a task, not to a handler that the task sets off", function(t)
  local Dozer = entity("dozer", { extends = "ghost" })
  Dozer:add_state("asleep", { on_begin = function() wait(1) end })
  local dozer, wanted = world.spawn("dozer"), "wait works only in a function given to start_task"
  t:fails(function() wait(1) end, wanted)
  t:fails(coroutine.wrap(function() wait(1) end), wanted)
  t:fails(function() dozer:start_task(function(self) self:set_state("asleep") end) end, wanted)
end)

scene("time: a tap shorter than a tick counts, and each player has their own buttons", function(t)
  local seen = {}
  on("update", function()
    seen = { input.pressed("jump"), input.down("jump"), input.released("jump"), input.player(2).axis("left", "right") }
  end)
  t:hold("jump")
  t:release("jump")
  t:step()
  t:equal({ seen[1], seen[4] }, { true, 0 })
  t:step()
  t:hold("left", 2)
  t:press("jump")
  t:equal(input.down("jump"), false)
  t:step()
  t:equal(seen, { true, true, false, -1 })
  t:step()
  t:equal({ seen, input.axis("left", "right") }, { { false, false, true, -1 }, 0 })
end)
