use super::*;

const PROJECT: &str = include_str!("fixtures/isle.ldtk");
pub const ISLE: [(&str, &str); 3] =
    [("levels/a.ldtk", PROJECT), ("levels/a/Cave.ldtkl", include_str!("fixtures/Cave.ldtkl")), SHEET];

fn load_named(more: &[(&str, &str)], name: &str) -> Result<Level, Problem> {
    load(&game(&[&ISLE, more].concat()), &Settings::default(), name, &types())
}

#[test]
fn values_and_tagged_tiles_make_the_terrain_and_a_doubtful_guess_is_named() {
    let level = load_a(&ISLE).unwrap();
    assert_eq!(sketch(&level), "...-|##~.");
    assert_eq!(tile_at(&level, 8, 0).fields, fields("value: ladder"));
    assert_eq!(tile_at(&level, 24, 0).fields, fields("{class: One_way, One_way: true, data: creaks}"));
    assert!(warnings(&level).contains("on layer \"Collisions\"") && warnings(&level).ends_with(": \"ladder\""));
}

#[test]
fn rules_take_a_values_name_group_or_number() {
    for value in ["dirt", "Rock", "1"] {
        let rules = format!("source: a.ldtk\ntiles: [{{ layer: Collisions, value: {value}, tile: solid }}]");
        let level = load_named(&[("levels/a.yaml", &rules)], "a").unwrap();
        assert_eq!((sketch(&level), warnings(&level)), ("....|##..".into(), String::new()));
    }
}

#[test]
fn entities_have_pivots_sizes_and_fields() {
    let level = load_a(&ISLE).unwrap();
    let [player, door] = &level.placements[..] else { panic!() };
    assert_eq!((player.key.as_str(), player.area), ("p", Rect::from_px(6.0, -2.0, 6.0, 10.0)));
    assert_eq!(player.fields[..3], fields("{size: [6, 10], speed: 2.0, route: [{x: 21, y: 12, cx: 2, cy: 1}]}"));
    assert_eq!(player.fields[3..], [("home".to_owned(), Data::Link("d".into()))]);
    assert_eq!(door.fields, fields("{size: [8, 8], to: {level: a/Cave, placement: c}}"));
    assert_eq!(level.fields, fields("{world_x: 0, world_y: 0, neighbours: [{level: a/Cave, dir: s}], music: surf}"));
    assert_eq!(door.origin.line, Some(24));
}

#[test]
fn each_level_loads_by_name() {
    assert_eq!(
        names(&game(&[&ISLE[..], &[("levels/a/backups/1/a.ldtk", PROJECT)]].concat())),
        ["a", "a/Beach", "a/Cave"]
    );
    let picked = [("levels/deep.yaml", "source: a.ldtk\nlevel: Cave")];
    let wrapped = [("levels/a.yaml", "source: a.ldtk")];
    for (more, name) in
        [(&[][..], "a/Cave"), (&[], "Cave"), (&picked, "deep"), (&wrapped, "a/Cave"), (&wrapped, "Cave")]
    {
        let level = load_named(more, name).unwrap();
        assert_eq!((sketch(&level), placed(&level)), (".#".into(), vec!["c coin 0 0".into()]), "{name}");
        assert!(level.files.contains(&"content/levels/a/Cave.ldtkl".to_owned()));
    }
}

#[test]
fn mistakes_are_named_with_the_cause() {
    let short = PROJECT.replace("[0, 2, 0, 0, 1, 1, 3, 0]", "[0]");
    let mistyped = PROJECT.replace("\"width\": 6", "\"width\": \"6\"");
    for (file, name, wanted) in [
        (
            ("levels/b.yaml", "source: a.ldtk\nlevel: Cav"),
            "b",
            "b.yaml:2: unknown level \"Cav\" (did you mean \"Cave\"?)",
        ),
        (("levels/b.ldtk", PROJECT), "Cave", "is both this file and content/levels/b.ldtk"),
        (("levels/b.txt", "#"), "a/Cav", "did you mean \"a/Cave\""),
        (("levels/a.ldtk", &PROJECT[..900]), "a/Cave", "ends early"),
        (("levels/a.ldtk", &short), "a", "a.ldtk:29: layer \"Collisions\": its data is short"),
        (("levels/a.ldtk", &mistyped), "a", "a.ldtk:19: this is not what the editor writes"),
    ] {
        let problem = load_named(&[file], name).unwrap_err().to_string();
        assert!(problem.contains(wanted), "wanted {wanted:?}, got {problem}");
    }
}

#[test]
fn auto_tiles_on_an_int_grid_add_their_own_tags_and_nothing_else() {
    let tiles = r#"{ "px": [0, 0], "src": [0, 0], "t": 0 }, { "px": [16, 0], "src": [8, 0], "t": 1 },
        { "px": [0, 8], "src": [8, 0], "t": 1 }"#;
    let project = PROJECT.replace(r#"{ "px": [0, 0], "src": [0, 0], "f": 0, "t": 0, "a": 0.5 }"#, tiles);
    let level = load_named(&[("levels/a.ldtk", &project)], "a").unwrap();
    assert_eq!(sketch(&level), "..--|##~.");
    assert_eq!(tile_at(&level, 0, 8).fields, fields("{value: dirt, class: One_way, One_way: true, data: creaks}"));
    for (rule, wanted) in [("", ".#..|###."), ("class: one_way,", "..#.|#..."), ("property: One_way,", "..#.|#...")] {
        let rules = format!("source: a.ldtk\ntiles: [{{ layer: Collisions, {rule} tile: solid }}]");
        assert_eq!(
            sketch(&load_named(&[("levels/a.ldtk", &project), ("levels/a.yaml", &rules)], "a").unwrap()),
            wanted
        );
    }
}

#[test]
fn with_no_usable_tileset_the_values_show_in_their_colours() {
    let shows_values = |project: &str| {
        let level = load_named(&[("levels/a.ldtk", project), ("levels/t.gif", "")], "a").unwrap();
        level.scenery.layers.iter().any(|layer| matches!(layer.content, scenery::Content::Cells(..)))
    };
    assert!(!shows_values(PROJECT));
    for (usable, unusable) in [("\"t.png\"", "null"), ("t.png", "t.gif"), ("\"uid\": 7", "\"uid\": 8")] {
        let project = PROJECT.replace(usable, unusable);
        assert!(shows_values(&project), "{unusable}");
        assert!(shows_values(&project.replace("\"intGridCsv\"", "\"visible\": false, \"intGridCsv\"")), "{unusable}");
    }
}

#[test]
fn a_distant_layers_offset_is_scaled_with_it() {
    let project = PROJECT.replace("\"__opacity\": 0.5", "\"__pxTotalOffsetX\": 40, \"__pxTotalOffsetY\": -8");
    for (scaling, wanted) in [("true", [20.0, -4.0]), ("false", [40.0, -8.0])] {
        let project = project.replace("\"parallaxScaling\": false", &format!("\"parallaxScaling\": {scaling}"));
        let offset = load_named(&[("levels/a.ldtk", &project)], "a").unwrap().scenery.layers[0].view.offset;
        assert_eq!([offset.x, offset.y], wanted);
    }
}

#[test]
fn levels_in_a_line_touch_their_neighbours() {
    for (layout, beach, cave) in [
        (
            "LinearHorizontal",
            "{level: a/Cave, dir: e}",
            "world_x: 32, world_y: 0, neighbours: [{level: a/Beach, dir: w}]",
        ),
        (
            "LinearVertical",
            "{level: a/Cave, dir: s}",
            "world_x: 0, world_y: 16, neighbours: [{level: a/Beach, dir: n}]",
        ),
    ] {
        let project = PROJECT.replace("\"worlds\"", &format!("\"worldLayout\": \"{layout}\", \"worlds\""));
        let project = project.replace("\"worldX\": 0, \"worldY\": 0", "\"worldX\": -1, \"worldY\": -1");
        let place = |name| load_named(&[("levels/a.ldtk", &project)], name).unwrap().fields[..3].to_vec();
        assert_eq!(place("Beach"), fields(&format!("{{world_x: 0, world_y: 0, neighbours: [{beach}]}}")));
        assert_eq!(place("Cave"), fields(&format!("{{{cave}}}")));
    }
}

#[test]
fn a_file_of_enums_is_no_level() {
    let project =
        PROJECT.replace("\"tilesets\"", "\"externalEnums\": [{ \"externalRelPath\": \"enums.txt\" }], \"tilesets\"");
    let files = game(&[("levels/a.ldtk", &project), ("levels/enums.txt", "Item: key, gem"), ("levels/b.txt", "#")]);
    assert_eq!(names(&files), ["a", "a/Beach", "a/Cave", "b"]);
}
