-- How the entities of an editor's map are drawn.
local BACKGROUND = "#1a1c2c"
local FLIP_X, FLIP_Y = 1 << 31, 1 << 30

entity("marker", { body = "static" })
entity("swatch", { body = "static", sprite = "swatches" })

--- A map whose one tile is 8 x 4: a red and a green swatch, each with a yellow corner.
local function load(t, layer, objects, head)
  t:ok(t:edit("content/levels/yard.tmx", ([[<map width="20" height="12" tilewidth="16" tileheight="16" %s>
    <tileset firstgid="1" tilewidth="8" tileheight="4"><image source="../sprites/swatches.png"/></tileset>
    <objectgroup %s>%s</objectgroup></map>]]):format(head or "", layer, objects)))
  t:load("yard")
  camera.x, camera.y = 0, 0
end

local function object(class, gid, rotation, more)
  return ('<object id="1" type="%s" gid="%d" x="8" y="8" rotation="%d" %s/>'):format(class, gid, rotation, more or "")
end

local LETTERS = { ["#ff0000"] = "r", ["#00ff00"] = "g", ["#0000ff"] = "b", ["#ffff00"] = "y", [BACKGROUND] = "." }

--- A box of the screen as letters, with spaces between its rows.
local function letters(t, left, top, w, h, step)
  local rows = {}
  for y = top, top + h - 1, step or 1 do
    local row = ""
    for x = left, left + w - 1, step or 1 do
      row = row .. (LETTERS[t:pixel(x, y)] or "?")
    end
    rows[#rows + 1] = row
  end
  return table.concat(rows, " ")
end

for _, gid in ipairs({ 1, 1 | FLIP_X, 1 | FLIP_Y, 1 | FLIP_X | FLIP_Y }) do
  scene(("map looks: an entity of the tile %x is flipped and turned as a decoration is"):format(gid), function(t)
    t:ok(t:edit("content/sprites/banner.yaml", "image: swatches.png\narea: [0, 0, 8, 4]"))
    entity("banner", { body = "static", sprite = "banner" })
    for _, rotation in ipairs({ 0, 90, 180, -90 }) do
      local shots = {}
      for index, class in ipairs({ "", "marker", "banner" }) do
        load(t, "", object(class, gid, rotation))
        shots[index] = letters(t, 0, 0, 16, 16, 3)
      end
      t:ok(shots[1]:find("r") and shots[1]:find("g"))
      t:equal({ rotation, shots[2], shots[3] }, { rotation, shots[1], shots[1] })
    end
  end)
end

scene("map looks: a small sprite hangs from the top of a flipped object, and may turn itself", function(t)
  load(t, "", object("swatch", 1 | FLIP_Y, 0, 'width="4" height="8"'))
  t:equal(letters(t, 8, 0, 2, 5), "rr rr rr yr ..")
  load(t, "", object("swatch", 1, 90, 'width="4" height="4"'))
  local turned = letters(t, 8, 8, 4, 2)
  world.first("swatch").sprite_angle = world.first("swatch").rotation
  t:equal({ turned, letters(t, 8, 8, 4, 2) }, { "rrry rrrr", "rrry rrrr" })
end)

scene("map looks: a layer tints, fades and hides the entities of its tile objects", function(t)
  for _, layer in ipairs({ 'tintcolor="#808080"', 'opacity="0.5"', 'visible="0"' }) do
    local colors = {}
    for index, class in ipairs({ "", "marker", "swatch" }) do
      load(t, layer, object(class, 1, 0))
      colors[index] = t:pixel(11, 6)
    end
    t:ok(colors[1] ~= "#ff0000")
    t:equal({ colors[2], colors[3] }, { colors[1], colors[1] })
  end
  load(t, "", object("marker", 1, 0, 'visible="0"'))
  t:equal(t:pixel(11, 6), BACKGROUND)
  world.first("marker").visible = true
  t:equal(t:pixel(11, 6), "#ff0000")
end)

scene("map looks: an object with no tile lends its entity its look only from api 2 on", function(t)
  local box = '<object id="1" type="swatch" x="4" y="4" width="4" height="4" rotation="180"/>'
  for api, wanted in ipairs({ { "yrrr", true }, { "rrrr", false } }) do
    t:ok(t:edit("content/game.yaml", "api: " .. api))
    load(t, "", box)
    local top = letters(t, 0, 0, 4, 1)
    load(t, 'visible="0"', box)
    t:equal({ top, world.first("swatch").visible }, wanted)
  end
end)

scene("map looks: a property with one of the engine's names is kept under another", function(t)
  load(t, "", [[<object id="4" type="swatch"><properties><property name="id" value="gate"/>
    <property name="kill" type="bool" value="true"/><property name="parent" type="object" value="4"/>
    <property name="sprite" value=""/></properties></object>]])
  local swatch = world.first("swatch")
  t:equal({ swatch.editor_id, swatch.editor_kill, swatch.sprite }, { "gate", true, "swatches" })
  t:equal(math.type(swatch.id), "integer")
  t:ok(swatch.editor_parent == swatch and swatch.parent == nil)
end)

scene("map looks: an infinite map has a left and a top edge", function(t)
  load(t, "", '<object id="1" type="marker" x="-40" y="-10" width="100" height="20"/>', 'infinite="1"')
  t:equal({ world.left, world.top, world.width, world.height }, { -48, -16, 64, 16 })
end)

--- An LDtk entity at 0, 0, whose tile is 4 x 4 and red with a yellow corner, or 8 x 4 with a green half.
local function load_ldtk(t, class, mode, tile_width, w, h)
  t:ok(t:edit("content/levels/yard.ldtk", ([[{ "jsonVersion": "1.5.3", "defs": {
    "tilesets": [{ "uid": 1, "relPath": "../sprites/swatches.png" }],
    "entities": [{ "identifier": "%s", "tileRenderMode": "%s", "nineSliceBorders": [1, 2, 0, 1] }] },
    "levels": [{ "identifier": "A", "pxWid": 320, "pxHei": 192, "layerInstances": [{ "__identifier": "Things",
      "__type": "Entities", "__cWid": 20, "__cHei": 12, "__gridSize": 16, "entityInstances": [{ "__identifier": "%s",
      "iid": "a", "__pivot": [1, 0], "px": [%d, 0], "width": %d, "height": %d,
      "__tile": { "tilesetUid": 1, "x": 0, "y": 0, "w": %d, "h": 4 } }] }] }] }]])
    :format(class, mode, class, w, w, h, tile_width)))
  t:load("yard")
  camera.x, camera.y = 0, 0
end

scene("map looks: an LDtk entity's tile fills its box as its render mode says", function(t)
  for _, case in ipairs({
    { "Stretch", 4, 8, 4, "yyrrrrrr.." },
    { "FitInside", 4, 8, 4, "....yrrr.." },
    { "Repeat", 4, 9, 4, "yrrryrrry." },
    { "Cover", 8, 8, 8, "yygggggg.." },
    { "FullSizeCropped", 8, 5, 4, "ryggg....." },
    { "FullSizeUncropped", 8, 9, 1, ".yrrryggg." },
    { "NineSlice", 8, 10, 4, "yrrrygrrgg" },
  }) do
    for _, class in ipairs({ "Marker", "Decoration" }) do
      load_ldtk(t, class, table.unpack(case, 1, 4))
      t:equal({ case[1], letters(t, 0, 0, 10, 1) }, { case[1], case[5] })
    end
  end
  load_ldtk(t, "Marker", "Repeat", 4, 4, 9)
  t:equal(letters(t, 0, 0, 1, 10), "y r r r y r r r y .")
  world.first("marker").facing = -1
  t:equal(letters(t, 0, 8, 4, 1), "rrry")
end)
