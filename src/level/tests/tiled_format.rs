use super::*;
use base64::Engine;
use flate2::Compression;
use std::io::Read;

const MAP_XML: &str = include_str!("fixtures/yard.tmx");
const MAP_JSON: &str = include_str!("fixtures/yard.tmj");

/// A map that uses most of the format, with the files it links to.
pub fn yard(extension: &str) -> Vec<(&'static str, &'static str)> {
    let map = if extension == "tmx" { ("levels/a.tmx", MAP_XML) } else { ("levels/a.tmj", MAP_JSON) };
    let tileset = ("levels/yard.tsx", include_str!("fixtures/yard.tsx"));
    vec![map, tileset, ("levels/door.tx", include_str!("fixtures/door.tx")), SHEET]
}

fn encoded(compression: &str, bytes: &[u8]) -> String {
    let mut packed = Vec::new();
    match compression {
        "gzip" => flate2::read::GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed).map(drop).unwrap(),
        "zlib" => {
            flate2::read::ZlibEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed).map(drop).unwrap()
        }
        "zstd" => packed = ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest),
        _ => packed = bytes.to_vec(),
    }
    let text = base64::engine::general_purpose::STANDARD.encode(packed);
    format!(
        r#"<layer name="solid" width="4" height="1"><data encoding="base64" compression="{compression}"> {text} </data></layer>"#
    )
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let bytes = [1u32, 0, 0x8000_0002, 0].map(u32::to_le_bytes).concat();
    let elements =
        r#"<layer name="solid" width="4" height="1"><data><tile gid="1"/><tile/><tile gid="2"/><tile/></data></layer>"#;
    let packed = ["", "gzip", "zlib", "zstd"].map(|compression| encoded(compression, &bytes));
    for layer in packed.iter().map(String::as_str).chain([elements]) {
        assert_eq!(sketch(&load_tmx("", layer)), "#.#.", "{layer}");
    }
}

#[test]
fn xml_and_json_give_the_same_level() {
    let [xml, json] = ["tmx", "tmj"].map(|extension| load_a(&yard(extension)).unwrap());
    assert_eq!((&xml.terrain, &xml.fields, placed(&xml)), (&json.terrain, &json.fields, placed(&json)));
    assert!(xml.placements.iter().zip(&json.placements).all(|(a, b)| a.same_as(b)));
    assert_eq!(format!("{:?}", xml.scenery.layers), format!("{:?}", json.scenery.layers));
    assert_eq!(warnings(&xml) + &warnings(&json), "");
}

#[test]
fn an_infinite_map_spans_what_is_in_it() {
    let level = load_a(&yard("tmx")).unwrap();
    assert_eq!(level.terrain.bounds(), Rect::from_px(-32.0, -32.0, 96.0, 48.0));
    assert_eq!(sketch(&level), "......|-.....|##/...");
    assert_eq!(level.fields, fields("music: cave"));
    assert_eq!(level.files, ["a.tmx", "door.tx", "t.png", "yard.tsx"].map(|name| format!("content/levels/{name}")));
}

#[test]
fn objects_inherit_from_templates_and_tiles() {
    let level = load_a(&yard("tmx")).unwrap();
    assert_eq!(placed(&level), ["1 player -12 -24", "2 coin 20 -8", "3 door 36 -8"]);
    let [player, coin, door] = &level.placements[..] else { panic!() };
    assert_eq!(player.fields, fields("name: Player"));
    assert_eq!(coin.fields[..3], fields("{size: [16, 16], facing: -1, worth: 5}"));
    assert_eq!(coin.fields[3], ("opens".to_owned(), Data::Link("3".into())));
    let wanted = r##"{name: gate, size: [16, 32], color: "#ff000080", lock: {keys: 2}, note: "two\nlines",
        route: {x: 48, y: 0, w: 0, h: 0, path: [{x: 48, y: 0}, {x: 64, y: -8}]}, speed: 2.0, to: content/b.tmx}"##;
    assert_eq!(door.fields, fields(wanted));
    assert_eq!((door.origin.file.as_str(), door.origin.line), ("content/levels/a.tmx", Some(26)));
}

#[test]
fn a_tile_object_hangs_from_its_tilesets_anchor() {
    for (alignment, corner) in [("unspecified", "24 12"), ("center", "16 20"), ("topright", "8 28")] {
        let map = tmx("", r#"<objectgroup><object id="1" type="coin" gid="1" x="20" y="20"/></objectgroup>"#);
        let map = map.replace("<tileset", &format!(r#"<tileset objectalignment="{alignment}""#));
        assert_eq!(placed(&load_a(&[SHEET, ("levels/a.tmx", &map)]).unwrap()), [format!("1 coin {corner}")]);
    }
}

#[test]
fn objects_are_mapped_by_class_name_or_layer() {
    let objects = r#"<objectgroup name="Loot"><object id="1" name="Start" width="4" height="4"/><object id="2"/>
        <object id="3" type="DOOR"/><object id="4" type="Note"/></objectgroup>"#;
    let rules =
        "legend: { c: coin }\nobjects: { start: { entity: player, size: false }, Loot: c, Note: false }\ntiles: []";
    let level = load_ruled("", objects, rules).unwrap();
    assert_eq!(placed(&level), ["1 player -2 -4", "2 coin -4 -8", "3 door -4 -8"]);
    assert_eq!((&level.placements[0].fields, warnings(&level)), (&fields("name: Start"), String::new()));
}

#[test]
fn a_wrapped_map_is_one_level() {
    let files = game(&[
        ("levels/a.yaml", "source: a.tmx"),
        ("levels/a.tmx", ""),
        ("levels/b.yml", "source: m/b.tmx"),
        ("levels/m/b.tmx", ""),
    ]);
    assert_eq!(names(&files), ["a", "b"]);
    assert!(problem(&[("levels/a.yaml", "map: ."), ("levels/a.tmx", "")]).contains("is both"));
}

#[test]
fn broken_maps_are_named_with_the_cause() {
    let template = |to: &str| format!(r#"<template><object template="{to}"/></template>"#);
    let (one, two) = (template("two.tx"), template("one.tx"));
    let with_object = |attributes: &str| tmx("", &format!("<objectgroup><object {attributes}/></objectgroup>"));
    let bomb = vec![0; 8 << 20];
    for (map, wanted) in [
        (tmx("", "").replace("orthogonal", "isometric"), "a.tmx:1: the map is isometric"),
        (
            tmx("", r#"<tileset firstgid="9" source="gone.tsx"/>"#),
            "a.tmx:3: the tileset content/levels/gone.tsx: no such file",
        ),
        (tmx("", r#"<tileset firstgid="9" source="../../../x.tsx"/>"#), "outside the game's folder"),
        (
            tmx("", &layer("L", "1,0,0,0")).replace("t.png", "T.png"),
            "a.tmx:2: content/levels/T.png: no such file (did you",
        ),
        (tmx("", &layer("L", "1,1,1")), "a.tmx:3: layer \"L\": its data is short: 3 of 4 cells"),
        (tmx("", &layer("L", "1,1,99,1")), "cell 2, 0 holds tile 99, which no tileset has"),
        (tmx("", &encoded("zlib", &bomb)), "holds more than the 4 cells"),
        (tmx("", &encoded("zstd", &bomb)), "holds more than the 4 cells"),
        (tmx("", r#"<layer width="99999" height="99999"><data/></layer>"#), "limit of 16,000,000 cells"),
        (
            with_object(r#"template="one.tx""#),
            "loop: content/levels/one.tx -> content/levels/two.tx -> content/levels/one.tx",
        ),
        (with_object(r#"x="NaN""#), "the object's x must be a number"),
        (tmx("", &["<group>", "</group>"].map(|tag| tag.repeat(100_000)).concat()), "nested too deeply"),
        (format!("{}{}", r#"{"layers":["#.repeat(10_000), "]}".repeat(10_000)), "nested too deeply"),
        (format!("<!DOCTYPE map [<!ENTITY a \"b\">]>{}", tmx("", "")), "entities"),
        (MAP_XML[..MAP_XML.len() / 2].to_owned(), "ends early"),
        (MAP_JSON[..MAP_JSON.len() / 2].to_owned(), "ends early"),
        (String::new(), "the file is empty"),
    ] {
        let problem = problem(&[SHEET, ("levels/a.tmx", &map), ("levels/one.tx", &one), ("levels/two.tx", &two)]);
        assert!(problem.contains(wanted), "wanted {wanted:?}, got {problem}");
    }
}
