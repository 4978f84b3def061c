entity("actor", { size = { 4, 4 }, body = "static", sprite = "swatches" })

--- An actor that logs its clip handlers, each with its tick.
local function listener(fields)
  local log, Listener = {}, entity("listener", { extends = "actor" })
  for _, name in ipairs({ "frame", "event", "end" }) do
    Listener["on_clip_" .. name] = function(_, ...) log[#log + 1] = table.concat({ world.tick, name, ... }, " ") end
  end
  return world.spawn("listener", fields), log
end

scene("clips: a sprite starts in its first clip, and one with none shows clip_frame", function(t)
  t:equal(world.spawn("actor").clip, "idle")
  local still = world.spawn("actor", { sprite = "stills", clip_frame = 3 })
  t:step(30)
  t:equal({ still.clip, still.clip_frame }, { nil, 3 })
  t:equal(t:pixel(1, 1), "#0000ff")
end)

scene("clips: frames, events and the end come on their ticks, and next follows", function(t)
  local actor, log = listener({ clip = "swing" })
  t:step(10)
  t:equal(log, { "1 frame swing 1", "4 frame swing 2", "4 event strike swing", "10 end swing", "10 frame idle 1" })
  t:equal(actor.clip, "idle")
end)

scene("clips: one that does not loop ends once and holds", function(t)
  local actor, log = listener({ clip = "fade" })
  t:step(20)
  t:equal(log, { "1 frame fade 1", "2 frame fade 2", "3 end fade" })
  t:equal({ actor.clip, actor.clip_frame }, { "fade", 2 })
end)

scene("clips: they run the same with handlers and without, at any speed", function(t)
  local quiet, heard = world.spawn("actor"), listener()
  for tick = 1, 300 do
    local clip, speed = ({ "cycle", "swing", "fade" })[math.random(3)], math.random(0, 12) / 4
    for _, actor in ipairs({ quiet, heard }) do
      if tick % 17 == 0 then actor:play_clip(clip, tick % 2 == 0) end
      if tick % 7 == 0 then actor.clip_speed = speed end
      if tick % 31 == 0 then actor.runs_paused = not actor.runs_paused end
    end
    world.paused = tick % 50 > 40
    t:step()
    t:equal({ quiet.clip, quiet.clip_frame }, { heard.clip, heard.clip_frame })
  end
end)

scene("clips: playing the current clip again does nothing unless asked to restart", function(t)
  local actor = world.spawn("actor", { clip = "cycle" })
  t:step(3)
  actor:play_clip("cycle")
  actor.clip = "cycle"
  t:equal(actor.clip_frame, 2)
  actor:play_clip("cycle", true)
  t:equal(actor.clip_frame, 1)
end)

scene("clips: a pause and a freeze hold them, but for runs_paused in a pause", function(t)
  local held, free = world.spawn("actor", { clip = "cycle" }), listener({ clip = "cycle", runs_paused = true })
  t:step()
  world.paused = true
  t:step(2)
  world.freeze(0.5)
  t:step(26)
  t:equal({ held.clip_frame, free.clip_frame }, { 1, 2 })
end)

scene("clips: a state's clip plays when it begins, whatever was played before", function(t)
  entity("moody", { extends = "actor" }):add_state("angry", { clip = "cycle" })
  local actor = world.spawn("moody")
  actor:play_clip("fade")
  actor:set_state("angry")
  t:equal(actor.clip, "cycle")
end)

scene("clips: handlers gained later hear nothing of the past", function(t)
  local actor, ends = world.spawn("actor", { clip = "cycle" }), 0
  t:step(601)
  function actor.on_clip_end() ends = ends + 1 end
  t:step(6)
  t:equal(ends, 1)
end)

scene("clips: a handler that keeps restarting its clip does not hang the tick", function(t)
  local Stutterer = entity("stutterer", { extends = "actor" })
  function Stutterer:on_clip_frame(clip) self:play_clip(clip, true) end
  local actor = world.spawn("stutterer", { clip = "cycle" })
  t:step(3)
  t:equal(actor.clip_frame, 1)
end)

scene("clips: a saved sheet keeps each entity's place", function(t)
  local actor = world.spawn("actor", { clip = "cycle" })
  t:step(3)
  t:ok(t:edit("content/sprites/swatches.yaml", "frame_size: 4\nclips: { cycle: [1, 4] }"))
  t:equal({ actor.clip, actor.clip_frame, t:pixel(1, 1) }, { "cycle", 2, "#ffffff" })
end)

scene("clips: unknown sprites and clips are named", function(t)
  local actor = world.spawn("actor")
  t:fails(function() actor:play_clip("swnig") end, 'unknown clip "swnig" (did you mean "swing"?)')
  t:fails(function() actor.clip = "cylce" end, 'did you mean "cycle"')
  t:fails(function() actor.sprite = "swatchs" end, 'did you mean "swatches"')
  t:fails(function() actor.sprite = "dragon" end, "there is no content/sprites/dragon.png")
  t:fails(function() world.spawn("actor", { clip = "ilde" }) end, 'unknown clip "ilde"')
end)

scene("clips: a type's unknown clip is refused with its line", function(t)
  local ok, message = t:edit("scripts/a.lua", '\nentity("a", { sprite = "swatches", clip = "ilde" })')
  t:ok(not ok and message:find('^scripts/a.lua:2: .*did you mean "idle"'), message)
end)
