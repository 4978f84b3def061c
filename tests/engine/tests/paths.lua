local WALKER = { size = { 12, 14 }, jump_height = 34, jump_distance = 48 }

local function moves(path)
  if not path then return nil end
  local letters = {}
  for index, point in ipairs(path) do letters[index] = point.move:sub(1, 1) end
  return table.concat(letters)
end

scene("rays: the normal is the surface's, at seams too", function(t)
  t:level("...#\n./.#\n####")
  local function normal(...)
    local hit = world.raycast(...)
    return { hit.nx, hit.ny }
  end
  t:equal(normal(8, 0, 8, 60), { 0, -1 })
  t:equal(normal(40, 8, 56, 24), { -1, 0 })
  t:equal(normal(40, 24, 56, 8), { -1, 0 })
  t:equal(normal(40, 60, 24, 36), { 0, 1 })
  t:equal(normal(56, 8, 90, 8), { 0, 0 })
  t:near(normal(24, 0, 24, 60)[1], -math.sqrt(0.5), 1e-9)
end)

scene("rays: they pass through what they ignore", function(t)
  entity("post", { body = "static", solid = true })
  local a, b, c = world.spawn("post"), world.spawn("post", { x = 32 }), world.spawn("post", { x = 64 })
  t:equal(world.raycast(8, 8, 100, 8, nil, { ignore = a }).entity, b)
  t:equal(world.raycast(8, 8, 100, 8, nil, { ignore = { a, b } }).entity, c)
  t:ok(not pcall(world.raycast, 8, 8, 100, 8, nil, { ignore = "post" }))
end)

scene("paths: a flier needs room for its size, and follows set_tile_at", function(t)
  t:level("..#..\n.....\n..#..")
  t:equal(world.find_path(8, 24, 40, 20), { { x = 8, y = 24 }, { x = 24, y = 24 }, { x = 40, y = 24 } })
  t:equal(world.find_path(16, 16, 64, 16, { size = { 20, 20 } }), nil)
  world.set_tile_at(40, 8, ".")
  t:equal(#world.find_path(16, 16, 64, 16, { size = { 20, 20 } }), 4)
  for y = 8, 24, 16 do world.set_tile_at(40, y, "#") end
  t:equal({ world.find_path(8, 8, 72, 8), world.find_path(8, 8, 40, 8), (world.find_path(8, 8, -8, 8)) }, {})
end)

scene("paths: one-ways are passed upwards, and downwards only with drop_through", function(t)
  t:level(".\n-\n.\n#")
  t:equal({ #world.find_path(8, 40, 8, 8), world.find_path(8, 8, 8, 40) }, { 3 })
  t:equal({ moves(world.find_path(8, 41, 8, 9, WALKER)), moves(world.find_path(8, 9, 8, 41, WALKER)) }, { "wj" })
  t:equal(moves(world.find_path(8, 9, 8, 41, { jump_height = 0, jump_distance = 0, drop_through = true })), "wf")
end)

scene("paths: a walker keeps to its jump", function(t)
  local cases = {
    { ".....\n#...#", 8, 8, "wj" },
    { "......\n#....#", 8, 8 },
    { "###\n...\n#.#", 24, 24 },
    { "..\n.#\n.#\n##", 40, 8, "wj" },
    { "..\n.#\n.#\n.#\n##", 56, 8 },
    { ".....\n....#\n....#\n#...#", 40, 8 },
    { "..\n#.\n#.\n#.\n##", 8, 56, "wf" },
    { "......\n./##\\.\n######", 24, 24, "wwwwww" },
  }
  for _, case in ipairs(cases) do
    t:level(case[1])
    t:equal({ case[1], moves(world.find_path(8, case[2], world.width - 8, case[3], WALKER)) }, { case[1], case[4] })
  end
end)

scene("paths: a walker starts from the ledge that it stands on, or from where it would land", function(t)
  t:level("...\n#..\n#..\n###")
  t:equal(world.find_path(20, 9, 8, 0, WALKER), { { x = 8, y = 9, move = "walk" } })
  t:equal(world.find_path(24, 0, 40, 0, WALKER)[1], { x = 24, y = 41, move = "walk" })
  t:ok(not pcall(world.find_path, 0, 0, 0, 0, { jump_height = 8 }))
end)
