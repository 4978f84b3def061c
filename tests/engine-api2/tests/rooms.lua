-- Three rooms of 320 x 192 px in a row, and one under the first.
local function map(things)
  local air = ("  ....................\n"):rep(10)
  return "map: |\n" .. air .. ("  %-20s\n"):format(things) .. "  ####################\n"
end

local CASTLE = [[
rooms:
  hall: { at: [0, 0] }
  crypt: { at: [320, 0] }
  vault: { level: crypt, at: [640, 0] }
  pit: { at: [0, 192] }
legend: { P: player, c: crawler, r: { entity: crawler, resets_with_room: true, health: 3 }, b: box, l: lift }
]]

local heard = {}

local function load_castle(t, hall, crypt)
  entity("player", { size = { 10, 14 }, groups = { "player" }, keep_on_reload = true })
  entity("crawler", {
    size = { 12, 12 }, updates = 0, beats = 0, collides_with = { "player" },
    on_spawn = function(self) self:every(0.5, function() self.beats = self.beats + 1 end) end,
    on_update = function(self) self.updates, self.was_grounded = self.updates + 1, self.grounded end,
    on_enter = function() heard[#heard + 1] = "enter" end,
    on_exit = function() heard[#heard + 1] = "exit" end,
  })
  t:edit("content/levels/hall.yaml", map(hall or ".P"))
  local looks = "fields: { song: dirge }\nart: { background: '#102030' }"
  t:edit("content/levels/crypt.yaml", map(crypt or ".....c") .. looks)
  t:edit("content/levels/pit.yaml", map("."))
  t:edit("content/levels/castle.yaml", CASTLE)
  t:load("castle")
  return world.first("player"), world.first("crawler")
end

local function go_to(t, x)
  world.first("player").center_x = x
  t:step()
end

scene("the room is the one that has the player's centre, and each change is told", function(t)
  on("level_start", function() heard[#heard + 1] = "start in " .. tostring(world.room) end)
  on("room_enter", function(name, previous) heard[#heard + 1] = name .. " from " .. tostring(previous) end)
  local player = load_castle(t)
  go_to(t, 319.9)
  t:equal(world.room, "hall")
  go_to(t, 320)
  player.y = -100
  go_to(t, 700)
  t:equal(world.room, "crypt", "between rooms it stays")
  t:equal(heard, { "start in hall", "hall from nil", "crypt from hall" })
  t:equal(world.rooms[3], { name = "vault", x = 640, y = 0, w = 320, h = 192, fields = { song = "dirge" } })
  t:equal({ world.levels, world.width, world.height }, { { "castle" }, 960, 384 })
  t:level("#")
  t:equal({ world.rooms, world.room }, { {} })
end)

scene("a join never catches", function(t)
  local player = load_castle(t, nil, ".")
  t:wait_until(function()
    t:ok(world.tick == 0 or player.grounded and player.vx == 137)
    player.vx = 137
    return world.room == "vault"
  end)
end)

scene("a sleeper does nothing, is still found, and wakes as it was", function(t)
  local _, crawler = load_castle(t)
  crawler.vx = 60
  crawler:tween({ draw_order = 60 }, 1)
  t:step(100)
  t:equal({ crawler.asleep, crawler.updates, crawler.beats, crawler.x }, { true, 0, 0, 402 })
  t:equal({ world.count("crawler"), #world.overlapping(400, 160, 16, 16) }, { 2, 1 })
  go_to(t, 330)
  t:step()
  t:ok(crawler.was_grounded, "in its first update")
  t:step(19)
  go_to(t, 100)
  t:step(200)
  go_to(t, 330)
  t:step(8)
  t:equal({ crawler.asleep, crawler.updates, crawler.beats, crawler.x }, { false, 29, 0, 431 })
  t:near(crawler.draw_order, 29)
  t:step()
  t:equal(crawler.beats, 1)
end)

scene("what wanders into another room sleeps there, and what is in none stays awake", function(t)
  load_castle(t)
  local wanderer = world.spawn("box", { x = 300, bottom = 176, vx = 60 })
  local jumper = world.spawn("box", { x = 50, vy = -300 })
  local stranger = world.spawn("box", { x = 500 })
  t:step(120)
  t:equal({ wanderer.asleep, wanderer.x, jumper.bottom, stranger.y }, { true, 320, 176, 0 })
  stranger.x = 80
  t:step(60)
  t:equal(stranger.bottom, 176, "a sleeper that is brought in wakes")
end)

scene("some stay awake: by asking, by being carried, and by carrying the player", function(t)
  local player, crawler = load_castle(t)
  local lamp, far_lamp = world.spawn("box"), world.spawn("box")
  lamp:attach(player, -200, 0)
  far_lamp:attach(lamp, 700, 0)
  crawler.stays_awake = true
  t:step(3)
  t:equal({ crawler.updates, lamp.asleep, far_lamp.asleep }, { 3, false, false })
  crawler.stays_awake = false
  t:step()
  t:ok(crawler.asleep)
  for x = 0, 64, 16 do world.set_tile_at(x, 180, ".") end
  local lift = world.spawn("lift", { x = 10, y = 240, vy = -60 })
  player.bottom = 240
  t:step(100)
  t:equal({ world.room, lift.asleep, player.ground }, { "hall", false, lift })
end)

scene("a touch ends when one of the two falls asleep", function(t)
  local _, crawler = load_castle(t, ".P.................c")
  crawler.x = 308
  go_to(t, 318)
  go_to(t, 321)
  t:equal({ crawler.asleep, heard }, { true, { "enter", "exit" } })
  go_to(t, 319)
  t:step()
  t:equal(heard[3], "enter")
end)

scene("resets_with_room places an entity afresh at each entry, dead or not", function(t)
  local player = load_castle(t, ".P..r..c..r", ".")
  local hurt, plain, dead = table.unpack(world.all("crawler"))
  hurt.health, hurt.x = 1, 200
  plain:destroy()
  dead:destroy()
  go_to(t, 400)
  go_to(t, 20)
  local now = world.all("crawler")
  t:equal({ #now, hurt.alive, now[1].health, now[1].x, now[2].placement }, { 2, false, 3, 66, "hall/10,10" })
  now[1]:attach(player, 0, -20)
  go_to(t, 400)
  go_to(t, 20)
  t:equal({ world.count("crawler"), now[1].alive }, { 2, true }, "what is carried in is left alone")
end)

scene("the camera keeps to the room, glides to the next, and cuts to a far one", function(t)
  load_castle(t)
  go_to(t, 319)
  t:equal(camera.x, 0)
  go_to(t, 321)
  t:step(11)
  t:ok(camera.x > 100 and camera.x < 220)
  t:step(12)
  t:equal({ camera.x, t:pixel(5, 5) }, { 320, "#102030" })
  go_to(t, 20)
  t:step(30)
  t:ok(t:pixel(5, 5) ~= "#102030")
  go_to(t, 700)
  t:equal(camera.x, 640)
end)

scene("a sleeper loses the ground that is taken from under it", function(t)
  load_castle(t)
  local block, box = world.spawn("block", { x = 100, y = 100 }), world.spawn("box", { x = 100, bottom = 100 })
  t:step(2)
  go_to(t, 400)
  t:equal({ box.asleep, box.ground }, { true, block })
  block:destroy()
  t:step()
  t:equal(box.grounded, false)
end)

scene("saving a room changes it in play, and saving the level moves it", function(t)
  local player, crawler = load_castle(t)
  t:step(5)
  t:ok(t:edit("content/levels/crypt.yaml", map(".....c.b.#")))
  t:equal({ crawler.alive, world.first("box").asleep, world.solid_at(470, 165) }, { true, true, true })
  local ok, cause = t:edit("content/levels/castle.yaml", (CASTLE:gsub("640", "608")))
  t:ok(not ok and cause:find("castle.yaml:4: the room \"vault\"", 1, true), cause)
  t:ok(t:edit("content/levels/castle.yaml", (CASTLE:gsub("  hall:", "  lobby: { level: pit, at: [-320, 0] }\n%0"))))
  t:equal({ world.room, #world.rooms, world.first("player") }, { "hall", 5, player })
  t:ok(t:edit("content/levels/castle.yaml", map(".P") .. "legend: { P: player }"))
  t:equal({ player.asleep, world.room }, { false })
end)

scene("the solver crosses rooms", function(t)
  local player = load_castle(t, nil, ".")
  function player:on_update() self.vx = 200 * input.axis("left", "right") end
  t:solve({ goal = function() return world.room == "vault" end })
  t:ok(player.x > 630)
end)
