//! What Tiled keeps beside its maps: the project's classes, and Automapping's rules.

use super::*;

const PROJECT: (&str, &str) = (
    "game.tiled-project",
    r##"{ "folders": ["."], "propertyTypes": [
    { "name": "Look", "type": "class", "members": [
        { "name": "glow", "type": "class", "propertyType": "Glow", "value": { "size": 2 } },
        { "name": "art", "type": "file", "value": "sprites/a.png" },
        { "name": "target", "type": "object", "value": 0 }] },
    { "name": "Glow", "type": "class", "members": [
        { "name": "hue", "type": "color", "value": "" }, { "name": "size", "type": "float", "value": 1 }] },
    { "name": "Side", "type": "enum", "storageType": "string", "values": ["up", "down"] },
    { "name": "Rock", "type": "class", "members": [{ "name": "collides", "type": "bool", "value": true }] },
    { "name": "Cave", "type": "class", "members": [{ "name": "echo", "type": "int", "value": 3 }] },
    { "name": "coin", "type": "class", "members": [
        { "name": "side", "type": "string", "propertyType": "Side", "value": "up" },
        { "name": "shine", "type": "color", "value": "#ffffff00" },
        { "name": "worth", "type": "int", "value": 5 }] }] }"##,
);

fn property(name: &str, kind: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" type="{kind}" value="{value}"/></properties>"#)
}

fn in_project(tiles: &str, layers: &str, more: &[(&str, &str)]) -> Level {
    let map = tmx(tiles, layers).replacen("<map ", "<map class=\"Cave\" ", 1);
    load_a(&[&[SHEET, PROJECT, ("levels/a.tmx", &map)], more].concat()).unwrap()
}

#[test]
fn tiles_layers_and_the_map_have_the_defaults_of_their_classes() {
    let tiles = format!(
        r#"<tile id="0" type="Rock"/><tile id="1" class="Rock">{}</tile>"#,
        property("collides", "bool", "false")
    );
    let layers = layer("ground", "1,2,3,0") + &layer("more", "0,0,0,3").replace("<layer", "<layer class=\"Rock\"");
    let level = in_project(&tiles, &layers, &[]);
    assert_eq!((sketch(&level), &level.fields), ("#..#".into(), &fields("echo: 3")));
    assert!(level.files.contains(&"content/game.tiled-project".to_owned()));
}

#[test]
fn an_object_overrides_its_template_its_tile_and_its_class_even_by_clearing() {
    let tiles = format!(r#"<tile id="0" type="coin">{}</tile>"#, property("worth", "int", "6"));
    let template = format!(
        r#"<template><object type="coin">{}{}</object></template>"#,
        property("shine", "color", "#ff0000ff"),
        property("door", "object", "1")
    );
    let (no_shine, no_door) = (property("shine", "color", ""), property("door", "object", "0"));
    let objects = format!(
        r#"<objectgroup><object id="1" type="coin"/><object id="2" gid="1">{no_shine}</object>
        <object id="3" template="c.tx">{no_door}</object><object id="4" template="c.tx">{no_door}{no_shine}</object>
        <object id="5" gid="1" type="door"/></objectgroup>"#
    );
    let level = in_project(&tiles, &objects, &[("levels/c.tx", &template)]);
    let wanted = [
        "{ shine: '#ffff00', side: up, worth: 5 }",
        "{ size: [16, 16], side: up, worth: 6 }",
        "{ shine: '#0000ff', side: up, worth: 5 }",
        "{ side: up, worth: 5 }",
        "{ size: [16, 16], worth: 6 }",
    ];
    assert_eq!(level.placements.iter().map(|it| it.fields.clone()).collect::<Vec<_>>(), wanted.map(fields));
}

#[test]
fn the_members_of_a_class_are_the_same_in_both_formats() {
    let xml = r##"<map width="1" height="1" tilewidth="8" tileheight="8"><objectgroup><object id="7" x="3"/></objectgroup>
        <properties><property name="look" type="class" propertytype="Look"><properties>
        <property name="art" type="file" value="b.png"/><property name="target" type="object" value="7"/>
        <property name="glow" type="class" propertytype="Glow"><properties>
        <property name="hue" type="color" value="#ff0000ff"/></properties></property></properties></property>
        <property name="plain" type="class" propertytype="Look"/></properties></map>"##;
    let json = r##"{ "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
        "layers": [{ "type": "objectgroup", "objects": [{ "id": 7, "x": 3 }] }], "properties": [
        { "name": "look", "type": "class", "propertytype": "Look",
          "value": { "art": "b.png", "target": 7, "glow": { "hue": "#ff0000ff" } } },
        { "name": "plain", "type": "class", "propertytype": "Look", "value": {} }] }"##;
    let wanted = fields(
        "look: { art: content/levels/b.png, glow: { hue: '#0000ff', size: 2.0 }, target: { x: 3, y: 0, w: 0, h: 0 } }\n\
        plain: { art: content/sprites/a.png, glow: { size: 2.0 } }",
    );
    for map in [("levels/a.tmx", xml), ("levels/a.tmj", json)] {
        assert_eq!(load_a(&[PROJECT, map]).unwrap().fields, wanted, "{}", map.0);
    }
    assert!(format!("{:?}", load_a(&[("levels/a.tmj", json)]).unwrap().fields).contains("\"#0000ff\""));
}

#[test]
fn the_project_is_the_one_that_lists_the_maps_folder() {
    let map = tmx("", "").replacen("<map ", "<map class=\"Cave\" ", 1);
    let listing = |folder: &str| PROJECT.1.replace("[\".\"]", &format!("[\"{folder}\"]"));
    for (path, folder, has_classes) in [
        ("game.tiled-project", ".", true),
        ("game.tiled-project", "elsewhere", true),
        ("tiled/game.tiled-project", "../content/levels", true),
        ("tiled/game.tiled-project", ".", false),
    ] {
        let root = tempfile::tempdir().unwrap();
        for (path, text) in [("content/levels/a.tmx", &map), (path, &listing(folder))] {
            crate::assets::write_file(&root.path().join(path), text.as_bytes()).unwrap();
        }
        let files = Files::open(root.path()).unwrap();
        let level = load(&files, &Settings::default(), "a", &types()).unwrap();
        assert_eq!(!level.fields.is_empty(), has_classes, "{path} of {folder}");
        assert!(files.paths_read().contains(path), "it is packed and watched");
    }
}

#[test]
fn a_damaged_project_is_named() {
    let map = tmx("", "");
    let mistyped = PROJECT.1.replace("\"value\": 3", "\"value\": \"many\"");
    let doubling = |n: usize| {
        let member =
            |name| format!(r#"{{ "name": "{name}", "type": "class", "propertyType": "c{}", "value": {{}} }}"#, n + 1);
        format!(r#"{{ "name": "c{n}", "members": [{}, {}] }}"#, member("a"), member("b"))
    };
    let huge = format!(r#"{{ "propertyTypes": [{}] }}"#, (0..60).map(doubling).collect::<Vec<_>>().join(","));
    for (text, wanted) in [
        (&PROJECT.1[..200], "content/game.tiled-project:4: the file ends early"),
        (&mistyped, "content/game.tiled-project:10: the int property \"echo\" cannot be \"many\""),
        (&huge, "over the limit of 5 MiB"),
    ] {
        let problem = problem(&[(PROJECT.0, text), ("levels/a.tmx", &map)]);
        assert!(problem.contains(wanted), "{problem}");
    }
}

#[test]
fn the_files_of_automapping_are_no_levels() {
    let (plain, rule) =
        (tmx("", ""), tmx("", &(layer("InputNot_ground", "1,0,0,0") + &layer("output_ground", "2,0,0,0"))));
    let files = game(&[
        ("levels/a.tmx", &plain),
        ("levels/rules.txt", "\u{feff}# walls\r\n[cave*]\r\n./rules/old.tmx \r\n// more\r\nrules/more.txt\r\n"),
        ("levels/rules/old.tmx", &plain),
        ("levels/rules/more.txt", "# ../unused.tmx"),
        ("levels/tiles/License.txt", "CC0"),
        ("levels/unused.tmx", &rule),
        ("levels/tutorial/rules.txt", "####\n#..#\n####"),
    ]);
    assert_eq!(names(&files), ["a", "tutorial/rules"]);
}
