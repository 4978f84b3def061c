use super::*;

/// A Tiled map of 8 px tiles, one row high, whose tiles are all solid.
fn tmx(width: usize, tile: usize, more: &str) -> String {
    let (cells, size) = (vec!["1"; width].join(","), format!(r#"tilewidth="{tile}" tileheight="{tile}""#));
    format!(
        r#"<map width="{width}" height="1" {size}>
        <tileset firstgid="1" name="t" {size} tilecount="1" columns="1"><image source="t.gif" width="8" height="8"/></tileset>
        <layer name="solid" width="{width}" height="1"><data encoding="csv">{cells}</data></layer>{more}</map>"#
    )
}

fn areas(level: &Level) -> Vec<String> {
    let describe = |(index, room): (usize, &loaded::Room)| {
        let (corner, size) =
            (level.floor_plan.area(index).min.map(to_px), level.floor_plan.area(index).size().map(to_px));
        format!("{} {} {} {} {}", room.name, corner.x, corner.y, size.x, size.y)
    };
    level.rooms.iter().enumerate().map(describe).collect()
}

#[test]
fn listed_rooms_share_one_terrain_and_the_levels_legend() {
    let castle = "rooms:\n  hall: { at: [0, 0] }\n  crypt: { level: hall, at: [-32, 16] }\nlegend: { c: coin }";
    let content = [("levels/a.yaml", castle), ("levels/hall.txt", "c~\n##"), ("levels/other.txt", "#")];
    let level = load_a(&content).unwrap();
    assert_eq!(sketch(&level), "...~|.~##|##..");
    assert_eq!(areas(&level), ["hall 0 0 32 32", "crypt -32 16 32 32"]);
    assert_eq!(placed(&level), ["hall/0,0 coin 4 8", "crypt/0,0 coin -28 24"]);
    assert_eq!(names(&game(&content)), ["a", "other"]);
}

#[test]
fn mistakes_in_rooms_name_their_line() {
    let wide = tmx(1, 8, "");
    let refusal = |second: &str| {
        let castle = format!("rooms:\n  hall: {{ at: [0, 0] }}\n  {second}");
        let maps = [("levels/hall.txt", "##"), ("levels/fine.tmx", &wide), ("levels/t.gif", ""), ("levels/no.txt", "")];
        problem(&[&[("levels/a.yaml", castle.as_str())], &maps[..]].concat())
    };
    for (second, wanted) in [
        ("b: { level: hal, at: [32, 0] }", "unknown level \"hal\""),
        ("b: { level: hall, at: [16, 0] }", "\"b\" (32 x 16 px at 16, 0) overlaps \"hall\" (32 x 16 px at 0, 0)"),
        ("b: { level: fine, at: [32, 0] }", "\"b\" has tiles of 8 x 8 px, and \"hall\" has 16 x 16"),
        ("b: { level: hall, at: [40, 0] }", "a multiple of its tiles' size, 16 px"),
        ("b: { level: hall }", "needs \"at: [x, y]\""),
        ("b: { level: a, at: [32, 0] }", "\"a\" is made of rooms"),
        ("b: { level: no, at: [32, 0] }", "has no map"),
    ] {
        let said = refusal(second);
        assert!(said.starts_with("content/levels/a.yaml:3") && said.contains(wanted), "{said}");
    }
    assert!(refusal("b: { level: hall, at: [1600000, 1600000] }").contains("with the gaps between its rooms"));
}

#[test]
fn a_tiled_world_gives_its_listed_maps_and_those_that_its_patterns_find() {
    let world = r#"{ "maps": [{ "fileName": "m/start.tmx", "x": -20, "y": 0 }],
        "patterns": [{ "regexp": "p(-?\\d+)_(\\d+)\\.tmx", "multiplierX": 16, "multiplierY": 8, "offsetY": 8 }] }"#;
    let line = r#"<objectgroup><object id="4" name="coin"><polyline points="0,0 8,0"/></object></objectgroup>"#;
    let (plain, with_line) = (tmx(2, 8, ""), tmx(2, 8, line));
    let start = plain.replace("t.gif", "../t.gif");
    let mut content = vec![
        ("levels/a.yaml", "source: w.world"),
        ("levels/w.world", world),
        ("levels/t.gif", ""),
        ("levels/m/start.tmx", &start),
        ("levels/p0_0.tmx", &plain),
        ("levels/p1_2.tmx", &with_line),
    ];
    let level = load_a(&content).unwrap();
    assert_eq!(areas(&level), ["start -20 0 16 8", "p0_0 0 8 16 8", "p1_2 16 24 16 8"]);
    let kind_at = |x: i64| level.terrain.tile(level.terrain.tile_at(Point::new(x * PX, PX))).kind.name();
    assert_eq!([-21, -20, -5, -4].map(kind_at), ["empty", "solid", "solid", "empty"], "off the grid, to the pixel");
    assert_eq!(level.placements[0].key, "p1_2/4");
    assert!(level.placements[0].fields.contains(&fields("path: [{ x: 16, y: 24 }, { x: 24, y: 24 }]")[0]));
    assert_eq!(names(&game(&content)), ["a"]);

    content.remove(3);
    assert!(problem(&content).starts_with("content/levels/w.world:1: content/levels/m/start.tmx: no such file"));
}

fn ldtk(layout: &str, places: [(i32, i32); 2]) -> String {
    let level = |name: &str, other: &str, (x, y): (i32, i32)| {
        format!(
            r#"{{ "identifier": "{name}", "iid": "{name}", "uid": 0, "pxWid": 16, "pxHei": 8, "worldX": {x}, "worldY": {y},
            "layerInstances": [{{ "__identifier": "Things", "__type": "Entities", "__cWid": 2, "__cHei": 1, "__gridSize": 8,
              "entityInstances": [{{ "__identifier": "Door", "iid": "{name}-door", "__pivot": [0, 0], "px": [8, 0],
                "width": 8, "height": 8, "fieldInstances": [
                {{ "__identifier": "spot", "__type": "Point", "__value": {{ "cx": 0, "cy": 0 }} }},
                {{ "__identifier": "to", "__type": "EntityRef",
                   "__value": {{ "entityIid": "{other}-door", "levelIid": "{other}" }} }}] }}] }}] }}"#
        )
    };
    let levels = [level("A", "B", places[0]), level("B", "A", places[1])].join(",\n");
    format!(r#"{{ "jsonVersion": "1.5.3", "defs": {{}}, "worldLayout": "{layout}", "levels": [{levels}] }}"#)
}

#[test]
fn an_ldtk_world_of_any_layout_is_joined_and_its_references_become_links() {
    let load = |rooms: &str, project: &str| {
        load_a(&[("levels/a.yaml", &format!("source: a.ldtk\nrooms: {rooms}")), ("levels/a.ldtk", project)])
    };
    let (free, nowhere) = (ldtk("Free", [(0, 0), (-16, 8)]), [(-1, -1); 2]);
    let level = load("all", &free).unwrap();
    assert_eq!(placed(&level), ["A-door door 8 0", "B-door door -8 8"]);
    assert!(level.placements[1].fields.contains(&("to".into(), Data::Link("A-door".into()))));
    assert!(level.placements[1].fields.contains(&fields("spot: { x: -12, y: 12, cx: 0, cy: 0 }")[0]));
    assert_eq!(areas(&load("all", &ldtk("LinearHorizontal", nowhere)).unwrap())[1], "B 16 0 16 8");
    assert_eq!(areas(&load("all", &ldtk("LinearVertical", nowhere)).unwrap())[1], "B 0 8 16 8");
    assert_eq!(areas(&load("[B]", &free).unwrap()), ["B -16 8 16 8"]);
    assert!(load("[C]", &free).unwrap_err().to_string().contains("a.yaml:2: unknown room \"C\""));
    let overlap = load("all", &ldtk("GridVania", [(0, 0), (8, 0)])).unwrap_err().to_string();
    assert!(overlap.starts_with("content/levels/a.ldtk:8: the room \"B\""), "{overlap}");
}

#[test]
fn a_placement_that_is_given_is_kept_as_it_is_and_must_be_unique() {
    let with = |map: &str| format!("map: {map}\nlegend: {{ c: {{ entity: coin, placement: gem }} }}");
    let castle = ("levels/a.yaml", "rooms: { hall: { at: [0, 0] } }");
    let level = load_a(&[castle, ("levels/hall.yaml", &with(".c"))]).unwrap();
    assert_eq!((placed(&level), &level.placements[0].fields), (vec!["gem coin 20 8".to_owned()], &Vec::new()));
    let said = problem(&[("levels/a.yaml", &with("cc"))]);
    assert!(said.contains("a.yaml:2: the placement \"gem\" is both the coin at [8.0, 8.0] and"), "{said}");
}
