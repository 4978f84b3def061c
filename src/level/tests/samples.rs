//! Figures that were counted straight from the sample maps' files. `tools/check-maps` runs these.

use super::*;
use crate::base::geometry::Xy;
use crate::level::editor::{Content, Figure, Map, Object, TileType};
use crate::level::scenery::{Cells, TileRef};
use std::collections::{BTreeMap, HashSet};

fn open(path: &str, part: Option<&str>) -> Map {
    let found = catalog::LevelFile { path: path.into(), name: "a".into(), part: part.map(String::from) };
    found.read_map(&sample_maps(), Default::default()).unwrap()
}

fn ruled(path: &str, rules: &str, types: &[&str]) -> Level {
    load_sample(&sample_maps(), path, rules, types)
}

fn named<'a>(map: &'a Map, name: &'a str) -> impl Iterator<Item = &'a editor::Layer> {
    map.layers.iter().filter(move |layer| layer.name() == name)
}

fn cells<'a>(map: &'a Map, layer: &'a str) -> &'a Cells {
    let Some(Content::Cells(cells)) = named(map, layer).next().map(|layer| &layer.content) else { panic!("{layer}") };
    cells
}

fn count(map: &Map, layer: &str, wanted: impl Fn(&TileType, TileRef) -> bool) -> usize {
    cells(map, layer).filled().filter(|&(_, tile)| wanted(map.tile(tile).unwrap(), tile)).count()
}

fn filled(map: &Map, layer: &str) -> usize {
    count(map, layer, |_, _| true)
}

fn has(fields: &Fields, name: &str) -> bool {
    fields.contains(&(name.to_owned(), Data::Bool(true)))
}

fn flagged(map: &Map, layer: &str, name: &str) -> usize {
    count(map, layer, |tile, _| has(&tile.traits.properties, name))
}

fn terrain_cells(level: &Level, wanted: impl Fn(&Tile) -> bool) -> usize {
    let mut found = 0;
    level.terrain.each_cell(&level.terrain.bounds(), |_, id| found += usize::from(wanted(level.terrain.tile(id))));
    found
}

fn solid(level: &Level) -> usize {
    terrain_cells(level, |tile| !tile.shapes.is_empty())
}

fn objects(map: &Map) -> impl Iterator<Item = &Object> {
    map.layers.iter().flat_map(editor::Layer::objects)
}

fn tally<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut counts = BTreeMap::<&str, usize>::new();
    names.for_each(|name| *counts.entry(if name.is_empty() { "none" } else { name }).or_default() += 1);
    counts.iter().map(|(name, count)| format!("{name} {count}")).collect::<Vec<_>>().join(", ")
}

/// The objects counted by layer, by name and by class.
fn census(map: &Map) -> [String; 3] {
    [
        tally(map.layers.iter().flat_map(|layer| layer.objects().iter().map(|_| layer.name()))),
        tally(objects(map).map(|object| object.name.as_str())),
        tally(objects(map).map(|object| object.traits.classes.first().map_or("", String::as_str))),
    ]
}

fn boxed(map: &Map, key: &str) -> [f64; 4] {
    let prop = objects(map).find(|object| object.key == key).unwrap().prop;
    [prop.corner.x, prop.corner.y, prop.size.x, prop.size.y]
}

fn size(map: &Map) -> (usize, usize, f64) {
    (map.count.x, map.count.y, map.cell_size.x)
}

fn flipped(tile: TileRef) -> bool {
    tile.has(!TileRef::NUMBER)
}

fn pieces(level: &Level) -> usize {
    let mut found = 0;
    level.terrain.each_shape(&level.terrain.bounds().grown(PX, PX), |_, _| found += 1);
    found
}

#[test]
#[ignore = "needs the sample maps; tools/check-maps runs it"]
fn sample_maps_industrial() {
    for path in ["tmx", "json"].map(|extension| format!("industrial-platformer/tilemaps/platformer.{extension}")) {
        let map = open(&path, None);
        assert_eq!(size(&map), (40, 20, 32.0));
        let row =
            |layer| [filled(&map, layer), flagged(&map, layer, "collides"), count(&map, layer, |_, it| flipped(it))];
        assert_eq!(["Background", "Ground", "Foreground"].map(row), [[182, 2, 0], [255, 216, 51], [25, 0, 0]]);
        let flips = [TileRef::FLIP_X, TileRef::FLIP_Y, TileRef::FLIP_DIAGONAL];
        assert_eq!(flips.map(|flip| count(&map, "Ground", |_, tile| tile.has(flip))), [12, 38, 50]);
        assert_eq!(census(&map), ["Objects 1", "Spawn Point 1", "none 1"]);
        let rules = "tiles: { layer: Ground, property: collides, tile: solid }\nobjects: { Spawn Point: player }";
        let level = ruled(&path, rules, &["player"]);
        assert_eq!((solid(&level), terrain_cells(&level, |tile| has(&tile.fields, "isSpike"))), (216, 69));
        assert_eq!(level.placements[0].area, Rect::from_px(160.0, 192.0, 0.0, 0.0));
        assert_eq!(solid(&ruled(&path, "", &[])), 218);
    }
}

#[test]
#[ignore = "needs the sample maps; tools/check-maps runs it"]
fn sample_maps_kenney() {
    for path in ["tmx", "json"].map(|extension| format!("kenney-level/tilemaps/level.{extension}")) {
        let map = open(&path, None);
        assert_eq!(size(&map), (47, 13, 64.0));
        let shaped = |layer| count(&map, layer, |tile, _| !tile.colliders.is_empty());
        let row = |it| [filled(&map, it), flagged(&map, it, "collides"), flagged(&map, it, "isLethal"), shaped(it)];
        let wanted = [[3, 3, 0, 1], [202, 202, 4, 13], [141, 141, 141, 15], [4, 4, 0, 1]];
        assert_eq!(["Background", "Ground", "Lava", "Foreground"].map(row), wanted);
        let layers = "Crates 3, Platform Locations 2, Sensors 1, Spawn 1, Swing Locations 2";
        assert_eq!(census(&map), [layers, "Celebration 1, Spawn Point 1, none 7", "none 9"]);
        let wanted = [[100.0, 250.0, 0.0, 0.0], [804.0, 446.0, 64.0, 64.0], [2416.0, 202.0, 94.0, 308.0]];
        assert_eq!(["14", "34", "47"].map(|key| boxed(&map, key)), wanted);
        let level = ruled(&path, "tiles: { layer: [Ground, Lava], property: collides, tile: solid }", &[]);
        assert_eq!((solid(&level), solid(&ruled(&path, "", &[]))), (249, 256));
    }
}

#[test]
#[ignore = "needs the sample maps; tools/check-maps runs it"]
fn sample_maps_melon() {
    let path = "melon-platformer/map/map1.tmx";
    let map = open(path, None);
    assert_eq!(size(&map), (54, 30, 35.0));
    let row = |layer| [filled(&map, layer), count(&map, layer, |tile, _| tile.graphic.frames.len() > 1)];
    assert_eq!(["Back Layer 2", "Back Layer 1", "Front Layer"].map(row), [[17, 0], [26, 6], [40, 1]]);
    assert_eq!(count(&map, "Front Layer", |_, tile| tile.has(TileRef::FLIP_X)), 1);
    let names = "CoinEntity 1, FlyEntity 1, SlimeEntity 2, mainPlayer 1, me.Trigger 1, none 20";
    assert_eq!(
        census(&map),
        ["Coins 1, Collision 19, Flies 1, Player 3, Slimes 2", names, "none 19, platform 6, slope 1"]
    );
    let wanted = [[251.0, 893.0, 35.0, 88.0], [1095.0, 910.0, 70.0, 70.0], [-1.0, 980.0, 421.0, 70.0]];
    assert_eq!(["16", "30", "7"].map(|key| boxed(&map, key)), wanted);
    let level = ruled(path, "", &[]);
    let mut forms = Vec::new();
    level.terrain.each_shape(&level.terrain.bounds(), |_, id| forms.push(level.terrain.tile(id).kind.name()));
    assert_eq!((solid(&level), tally(forms.into_iter())), (0, "one_way 6, slope 1, solid 12".into()));
}

#[test]
#[ignore = "needs the sample maps; tools/check-maps runs it"]
fn sample_maps_sticker_knight() {
    let path = "sticker-knight/map/sandbox.tmx";
    let map = open(path, None);
    assert_eq!(size(&map), (79, 45, 32.0));
    let layers = "above 1, background 5, bounds 2, castle 29, castledeco 3, game 9, ground 35, parallax background 7, \
        parallax clouds 5, shading 17, static 1";
    assert_eq!(census(&map), [layers, "block 2, hero 1, none 111", "coin 6, exit 1, hero 1, none 106"]);
    let those = |wanted: fn(&Object) -> bool| objects(&map).filter(|object| wanted(object)).count();
    assert_eq!(those(|object| object.prop.tile.index().is_some()), 112);
    assert_eq!([those(|object| flipped(object.prop.tile)), those(|object| object.prop.angle != 0.0)], [13, 8]);
    assert_eq!(those(|object| has(&object.traits.properties, "floating")), 6);
    let wanted = [[45.0, 819.5, 128.0, 160.0], [238.0, 883.5, 64.0, 64.0], [2016.0, 799.0, 160.0, 192.0]];
    assert_eq!(["58", "190", "57"].map(|key| boxed(&map, key)), wanted);
    let level = ruled(path, "tiles: { property: bodyType, value: static, tile: solid }", &["hero", "coin", "block"]);
    assert_eq!((solid(&level), pieces(&level)), (0, 18));
    assert_eq!(tally(level.placements.iter().map(|placement| placement.entity.as_str())), "block 2, coin 6, hero 1");
    let dynamic = &fields("bodyType: dynamic")[0];
    assert_eq!(level.placements.iter().filter(|placement| placement.fields.contains(dynamic)).count(), 2);
}

#[test]
#[ignore = "needs the sample maps; tools/check-maps runs it"]
fn sample_maps_ldtk() {
    let path = "ldtk-platformer/Typical_2D_platformer_example.ldtk";
    let load = |name, rules| ruled(path, &format!("level: {name}\n{rules}"), &["player", "chest", "mob", "door"]);
    #[rustfmt::skip]
    let levels = [
        ("Your_typical_2D_platformer", [0, 0], (53, 21), [441, 195, 21], "chest 1, door 2, mob 3, player 1", [[197, 156, 0], [784, 733, 0], [486, 469, 12]]),
        ("Top", [352, -352], (42, 22), [579, 133, 7], "chest 1, door 2, mob 3", [[102, 87, 0], [786, 762, 0], [234, 226, 24]]),
        ("Bottom", [80, 336], (29, 16), [376, 13, 11], "mob 1", [[48, 40, 0], [427, 416, 0], [84, 74, 12]]),
        ("World_Level_3", [848, 0], (19, 20), [317, 2, 3], "chest 1", [[55, 36, 0], [378, 351, 0], [65, 60, 0]]),
    ];
    for (name, [x, y], (columns, rows), values, entities, tiles) in levels {
        let (map, level) = (open(path, Some(name)), load(name, "tiles: { value: [dirt, stone], tile: solid }"));
        assert_eq!(size(&map), (columns, rows, 16.0));
        assert_eq!(level.fields[..2], fields(&format!("{{world_x: {x}, world_y: {y}}}")));
        let of_value = |value| terrain_cells(&level, |tile| tile.fields == fields(&format!("value: {value}")));
        assert_eq!(["dirt", "stone", "ladder"].map(of_value), values);
        assert_eq!([solid(&level), solid(&load(name, ""))], [values[0] + values[1]; 2]);
        assert_eq!(tally(level.placements.iter().map(|placement| placement.entity.as_str())), entities);
        let drawn = |layer| {
            let Content::Props(props) = &named(&map, layer).last().unwrap().content else { panic!("{layer}") };
            let corners = props.iter().map(|prop| prop.corner.map(|px| px as i64));
            let off_grid = corners.clone().filter(|corner| corner.map(|px| px % 16) != Xy::default()).count();
            [props.len(), corners.collect::<HashSet<_>>().len(), off_grid]
        };
        assert_eq!(["Wall_shadows", "Collisions", "Bg_textures"].map(drawn), tiles);
    }
    for (name, x, y, wanted) in [
        (levels[0].0, 172.0, 184.0, "{size: [24, 24], items: [Knife, Boots]}"),
        (levels[0].0, 488.0, 264.0, "{size: [32, 24], content: [Healing_Plant, Water, Meat]}"),
        ("Top", 114.0, 112.0, "{size: [12, 32], locked: true}"),
    ] {
        let found = load(name, "").placements.into_iter().find(|it| it.area.min.map(to_px) == Xy::new(x, y));
        assert_eq!(found.unwrap().fields, fields(wanted));
    }
}

#[test]
#[ignore = "needs the sample maps; tools/check-maps runs it"]
fn sample_maps_format_variants() {
    let open = |name: &str| open(&format!("format-variants/tiled_{name}.tmx"), None);
    let first_id = |map: &Map| map.tile(cells(map, "Tile Layer 1").tiles[0]).unwrap().traits.values[0].clone();
    for name in ["csv", "base64", "base64_gzip", "base64_zlib", "base64_zstandard"] {
        let map = open(name);
        assert_eq!((size(&map), filled(&map, "Tile Layer 1"), first_id(&map)), ((100, 100, 32.0), 161, "34".into()));
        assert_eq!(cells(&map, "Tile Layer 1").tiles, cells(&open("csv"), "Tile Layer 1").tiles);
        let [rectangle, ellipse, line, polygon] = objects(&map).collect::<Vec<_>>()[..] else { panic!("{name}") };
        let wanted = [
            [14.0, 9.0, 285.0, 135.0],
            [329.0, 217.0, 102.0, 109.0],
            [314.0, 376.0, 0.0, 0.0],
            [479.0, 84.0, 0.0, 0.0],
        ];
        assert_eq!([rectangle, ellipse, line, polygon].map(|object| boxed(&map, &object.key)), wanted);
        assert!(matches!(
            (&ellipse.figure, &line.figure, &polygon.figure),
            (Figure::Curved, Figure::Polyline(_), Figure::Polygon(_))
        ));
    }
    let map = open("xml");
    assert_eq!((filled(&map, "Tile Layer 1"), first_id(&map), objects(&map).count()), (70, "29".into(), 0));

    let map = open("base64_zlib_infinite");
    assert_eq!((map.first, size(&map), objects(&map).count()), (Cell::new(-16, 0), (48, 48, 32.0), 4));
    assert_eq!(["Background", "Ground", "Overlay"].map(|layer| filled(&map, layer)), [2304, 273, 3]);

    let flips = [!TileRef::NUMBER, TileRef::FLIP_Y, TileRef::FLIP_X, TileRef::FLIP_DIAGONAL];
    assert_eq!(cells(&open("flipped"), "Tile Layer 1").tiles, flips.map(|flags| TileRef::new(0, flags)));
    assert_eq!(["tile-1", "tile-2", "tile-3"].map(|layer| filled(&open("group_layers"), layer)), [9; 3]);

    let map = open("object_template");
    assert_eq!(
        (filled(&map, "Tile Layer 1"), objects(&map).filter(|it| it.prop.tile.index().is_some()).count()),
        (9, 5)
    );
    assert_eq!(["1", "3"].map(|key| boxed(&map, key)), [[32.0, 0.0, 32.0, 32.0], [0.0, 32.0, 64.0, 32.0]]);
    for path in sample_maps().list("format-variants", "tmx") {
        assert_eq!(pieces(&ruled(&path, "", &[])), 0, "{path}");
    }
}
