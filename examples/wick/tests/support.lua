-- What the scenes share. Each level runs the scripts afresh, so their modules are required at each use.
local support = {}

function support.player() return world.first("player") end

function support.has(deed) return game.progress.done[deed] == true end

function support.is_watching() return support.player().state == "watching" end

--- Presses each action in turn.
function support.tap(t, actions)
  for action in actions:gmatch("%S+") do
    t:press(action)
    t:step(2)
  end
end

--- Presses jump until a cutscene is over, or `is_over` says so.
function support.read_on(t, is_over)
  t:wait_until(function()
    if is_over and is_over() or not is_over and not support.is_watching() then return true end
    if world.tick % 2 == 0 then t:press("jump") end
  end, 1200)
end

--- Starts the cave after the opening scene, with these deeds done, at the shrine of a room or else at the hearth.
function support.start(t, deeds, shrine)
  for deed in ("intro " .. deeds):gmatch("%S+") do game.progress.done[deed] = true end
  game.progress.shrine = shrine
  t:load("cave")
  return support.player()
end

--- Stands the player in a cell of a room, counted from 0 as Tiled shows it.
function support.put(t, name, column, row)
  for _, room in ipairs(world.rooms) do
    if room.name == name then
      support.player().center_x, support.player().bottom = room.x + column * 16 + 8, room.y + row * 16 + 16
    end
  end
  t:step(2)
  t:equal(world.room, name)
end

return support
