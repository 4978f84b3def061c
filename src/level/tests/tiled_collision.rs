use super::*;
use crate::sim::tiles::TileKind;

const RAMP: &str = r#"<tile id="0"><objectgroup><object x="0" y="16"><polygon points="0,0 16.2,-8 16,0"/></object></objectgroup></tile>"#;

fn flagged(id: u32, flags: &[(&str, bool)]) -> String {
    let flag = |(name, value): &(&str, bool)| format!(r#"<property name="{name}" type="bool" value="{value}"/>"#);
    format!(r#"<tile id="{id}"><properties>{}</properties></tile>"#, flags.iter().map(flag).collect::<String>())
}

#[test]
fn terrain_is_guessed_from_names_and_flags() {
    let tiles =
        flagged(0, &[("Collides", true)]) + &flagged(1, &[("collides", false)]) + r#"<tile id="2" type="one-way"/>"#;
    assert_eq!(sketch(&load_tmx(&tiles, &layer("Art", "1,2,3,4"))), "#.-.");
    assert_eq!(sketch(&load_tmx(&tiles, &layer("WALLS", "1,2,3,4"))), "#.-#");
    assert_eq!(sketch(&load_tmx("", &format!(r#"<group name="Water">{}</group>"#, layer("Deep", "1,0,0,1")))), "~..~");
    assert!(warnings(&load_tmx("", &layer("Art", "1,2,3,4"))).contains("nothing in the map is solid"));
}

#[test]
fn the_first_rule_that_fits_counts_and_properties_become_fields() {
    let tiles = flagged(0, &[("ice", true)]) + &flagged(1, &[("ladder", true)]);
    let layers = layer("Ground", "1,3,0,0") + &layer("Deco", "2,0,2,1");
    let rules =
        "tiles:\n- { layer: ground, property: ice, tile: one_way, grip: 0 }\n- { layer: [Ground], tile: solid }";
    let level = load_ruled(&tiles, &layers, rules).unwrap();
    assert_eq!(sketch(&level), "-#..");
    assert_eq!(tile_at(&level, 0, 0).fields, fields("{ice: true, grip: 0, ladder: true}"));
    assert_eq!(tile_at(&level, 32, 0).fields, fields("ladder: true"));
}

#[test]
fn a_flipped_slope_collides_flipped() {
    let cells = layer("Ground", "1,2147483649,1073741825,536870913");
    let wanted = ["slope 0-8 0,8 16x8", "slope 8-0 16,8 16x8", "overhang 0-8 32,0 16x8", "slope 0-16 56,0 8x16"];
    assert_eq!(shapes(&load_tmx(RAMP, &cells)), wanted);
    assert_eq!(shapes(&load_ruled("", &cells, "tiles: { tile: slope, left: 0, right: 8 }").unwrap()), wanted);
    assert_eq!(sketch(&load_ruled(RAMP, &cells, "tiles: { tile: solid, shapes: false }").unwrap()), "####");
}

#[test]
fn a_slope_in_a_lake_is_both() {
    let level = load_tmx(RAMP, &(layer("Ground", "1,0,0,0") + &layer("Water", "2,2,0,0")));
    assert_eq!(sketch(&level), "/~..");
    assert!(level.terrain.is_water(Point::default()));
}

#[test]
fn shifted_and_large_tiles_collide_where_they_are_drawn() {
    let shifted = layer("solid", "0,1,0,0").replace("<layer", r#"<layer offsetx="3" offsety="-1.5""#);
    assert_eq!(shapes(&load_tmx("", &shifted)), ["block 19,-1.5 16x16"]);
    let tileset = |side| {
        format!(
            r#"<tileset firstgid="9" tilewidth="{side}" tileheight="{side}" tilecount="1"><image source="t.png"/></tileset>"#
        )
    };
    assert_eq!(shapes(&load_tmx("", &(tileset(32) + &layer("solid", "9,0,0,0")))), ["block 0,-16 32x32"]);
    assert_eq!(shapes(&load_tmx("", &(tileset(20) + &layer("solid", "9,0,0,0")))), ["block 0,0 16x16"]);
}

#[test]
fn objects_make_boxes_slopes_and_one_ways() {
    let level = load_tmx(
        RAMP,
        r#"<objectgroup name="Collision" visible="0" offsetx="1">
        <object id="1" x="0" y="0" width="8" height="4"/>
        <object id="2" x="10" y="0" width="8" height="4" rotation="90"/>
        <object id="3" x="20" y="8"><polygon points="0,0 8,-8 8,0"/></object>
        <object id="4" type="coin" x="30" y="2"><polyline points="9,0 0,0"/></object>
        <object id="5" gid="2147483649" x="40" y="32" width="32" height="32"/></objectgroup>"#,
    );
    let wanted = ["block 1,0 8x4", "block 7,0 4x8", "slope 0-8 21,0 8x8", "one_way 31,2 9x1", "slope 16-0 41,16 32x16"];
    assert_eq!((shapes(&level), warnings(&level)), (wanted.map(String::from).into(), String::new()));
    assert_eq!(tile_at(&level, 27, 7).kind, TileKind::Slope);
}

#[test]
fn pools_and_ladders_keep_to_no_cell() {
    let objects = r#"<objectgroup name="Zones"><object id="1" type="water" x="0" y="5" width="20" height="6"/>
        <object id="2" name="Ladder" x="30" y="0" width="3" height="16"/></objectgroup>"#;
    let level = load_ruled("", objects, "objects: { Ladder: { tile: empty, ladder: true } }").unwrap();
    assert_eq!(level.terrain.depth_in_water(&Rect::from_px(18.0, 0.0, 8.0, 8.0)), 3 * PX);
    assert_eq!([31, 33].map(|x| tile_at(&level, x, 0).fields.len()), [1, 0]);
    assert_eq!(shapes(&level), [""; 0]);
}

#[test]
fn what_cannot_be_honoured_is_named() {
    let level = load_tmx(
        "",
        r#"<objectgroup name="Walls"><object id="1" name="boulder" width="8" height="8"><ellipse/></object>
        <object id="2" width="8" height="8" rotation="30"/></objectgroup>
        <objectgroup name="Things"><object id="3" type="cion"/><object id="4" type="cion"/><object id="5" gid="1"/></objectgroup>"#,
    );
    for wanted in [
        r#"bounding boxes: object 1 "boulder" on layer "Walls""#,
        r#"choose the shape): object 2 on layer "Walls""#,
        r#"do nothing: 2 "cion" (did you mean "coin"?) on layer "Things""#,
    ] {
        assert!(warnings(&level).lines().any(|line| line.ends_with(wanted)), "{}", warnings(&level));
    }
}

#[test]
fn mistakes_in_rules_are_named_with_their_line() {
    for (rules, wanted) in [
        ("tiles:\n- { layer: Grund, tile: solid }", "a.yaml:3: unknown layer \"Grund\" (did you mean \"Ground\"?)"),
        ("tiles:\n- { layers: Ground, tile: solid }", "a.yaml:3: unknown key \"layers\""),
        ("tiles:\n- { layer: Ground }", "a.yaml:3: this entry needs \"tile\""),
        ("objects: { Start: plaer }", "a.yaml:2: unknown type \"plaer\""),
        ("level: Top", "a.yaml:2: \"level\" picks from an LDtk project"),
    ] {
        let problem = load_ruled("", &layer("Ground", "1,1,1,1"), rules).unwrap_err().to_string();
        assert!(problem.contains(wanted), "{rules:?} gave {problem}");
    }
}
