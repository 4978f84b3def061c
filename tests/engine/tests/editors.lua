local function tileset(tiles)
  return '<tileset name="set" tilewidth="16" tileheight="16" tilecount="4" columns="2"><image source="set.png"/>'
    .. tiles .. "</tileset>"
end

local function template(speed)
  return ('<template><object type="ghost" width="8" height="8"><properties>'
    .. '<property name="speed" type="int" value="%d"/></properties></object></template>'):format(speed)
end

--- A map of one hidden row of tiles, which needs no picture, at y = 64.
local function map(cells, objects)
  return ([[<map orientation="orthogonal" width="4" height="5" tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="../../maps/set.tsx"/>
    <layer name="Ground" visible="0" width="4" height="5"><data encoding="csv">%s%s</data></layer>
    %s</map>]]):format(("0,"):rep(16), cells, objects or "")
end

local function start(t, cells, objects)
  t:ok(t:edit("maps/set.tsx", tileset('<tile id="0" type="solid"/>')))
  t:ok(t:edit("maps/ghost.tx", template(1)))
  t:ok(t:edit("content/levels/yard.tmx", map(cells, objects)))
  t:load("yard")
end

local function things(objects)
  return '<objectgroup name="Things">' .. objects .. "</objectgroup>"
end

local function ghost(id, x)
  return ('<object id="%d" template="../../maps/ghost.tx" x="%d" y="0"/>'):format(id, x)
end

scene("editors: saving a map keeps the entities whose objects are unchanged", function(t)
  start(t, "1,1,0,0", things(ghost(1, 0) .. ghost(2, 10) .. ghost(3, 20)))
  local same, moved, removed = table.unpack(world.all("ghost"))
  t:ok(t:edit("content/levels/yard.tmx", map("1,1,1,0", things(ghost(4, 30) .. ghost(2, 11) .. ghost(1, 0)))))
  t:equal({ same.alive, moved.alive, removed.alive, world.count("ghost") }, { true, false, false, 3 })
  t:equal({ same.placement, world.solid_at(40, 70) }, { "1", true })
end)

scene("editors: saving a tileset or a template reloads the map", function(t)
  start(t, "1,2,0,0", things(ghost(1, 0)))
  t:ok(t:edit("maps/set.tsx", tileset('<tile id="0" type="solid"/><tile id="1" type="water"/>')))
  t:equal(world.tile_at(20, 70).kind, "water")
  t:ok(t:edit("maps/ghost.tx", template(2)))
  t:equal({ world.count("ghost"), world.first("ghost").speed }, { 1, 2 })
end)

scene("editors: a half-written map or a lost tileset changes nothing", function(t)
  start(t, "1,0,0,0")
  local ok, problem = t:edit("content/levels/yard.tmx", map("0,1,0,0"):sub(1, 200))
  t:equal({ ok, problem:find("ends early") ~= nil, world.solid_at(4, 70) }, { false, true, true })
  t:ok(t:edit("content/levels/yard.tmx", map("0,1,0,0")))
  ok, problem = t:edit("maps/set.tsx", nil)
  t:equal({ ok, problem:find("maps/set.tsx: no such file") ~= nil, world.solid_at(20, 70) }, { false, true, true })
end)

scene("editors: a property that refers to an object is its entity", function(t)
  local switch = '<object id="9" type="ghost"><properties><property name="opens" type="object" value="2"/>'
    .. "</properties></object>"
  start(t, "1,0,0,0", things(switch .. ghost(2, 10)))
  local all = world.all("ghost")
  t:ok(all[1].opens == all[2])
end)

for name, hill in pairs({
  polygon = '<polygon points="0,0 20,0 60,-30 70,-30 101.5,-7.25 130,0 200,0 200,20 0,20"/>',
  line = '<polyline points="0,0 20,0 60,-30 70,-30 101.5,-7.25 130,0 200,0"/>',
}) do
  scene("editors: a body walks over a hill drawn as a " .. name .. " and back", function(t)
    start(t, "0,0,0,0", things('<object id="1" type="solid" x="0" y="40">' .. hill .. "</object>"))
    local walker = world.spawn("box", { x = 1, bottom = 40 })
    t:step()
    local highest = walker.bottom
    for _, speed in ipairs({ 90, -90 }) do
      for _ = 1, 100 do
        walker.vx = speed
        t:step()
        t:ok(walker.grounded, "at x = " .. walker.x)
        highest = math.min(highest, walker.bottom)
      end
    end
    t:equal({ walker.x, walker.bottom, highest }, { 1, 40, 10 })
  end)
end
