use super::*;
use crate::assets::Change;
use crate::draw::tests::{letters, picture};
use crate::level::{self, Level, Settings};

/// Two tiles of 2 x 2.
const SHEET: &str = "rgbb b.bb";

fn files(map: &str) -> Files {
    let head = r#"<map width="3" height="1" tilewidth="2" tileheight="2">
        <tileset firstgid="1" tilewidth="2" tileheight="2" columns="2"><image source="t.png"/>
        <tile id="1"><animation><frame tileid="1" duration="100"/><frame tileid="0" duration="50"/></animation></tile>
        </tileset>"#;
    let sheet = picture(SHEET).to_png().unwrap();
    let files = Files::from_memory([("content/levels/a.tmx", format!("{head}{map}</map>").as_str())]);
    files.changed(&[Change { path: "content/levels/t.png".into(), bytes: Some(sheet.into()) }]).unwrap()
}

fn layer(attributes: &str, cells: &str) -> String {
    format!(r#"<layer width="3" height="1" {attributes}><data encoding="csv">{cells}</data></layer>"#)
}

fn load(files: &Files) -> (Level, MapArt) {
    let level = level::load(files, &Settings::default(), "a", &["coin".to_owned()]).unwrap();
    let art = MapArt::load(&[(&level.scenery, Xy::default())], files, &MapArt::default()).unwrap();
    (level, art)
}

fn shot((level, art): &(Level, MapArt), view_x: f64, seconds: f64) -> String {
    let view = Xy::new(view_x, 0.0);
    let mut painter = Painter::new(Xy::new(6, 2), Color::CLEAR, view, view);
    art.paint(&mut painter, 0, &level.terrain, seconds, true);
    letters(&painter.finish().to_image()).replace(' ', "|")
}

#[test]
fn tiles_flip_and_animate() {
    let loaded = load(&files(&layer("", "2147483649,536870913,2")));
    assert_eq!(shot(&loaded, 0.0, 0.0), "grrbbb|.bg.bb");
    assert_eq!(shot(&loaded, 0.0, 0.1), "grrbrg|.bg.b.");
    assert_eq!(shot(&loaded, 0.0, 0.15), "grrbbb|.bg.bb");
}

#[test]
fn groups_pass_on_offset_parallax_and_visibility() {
    let inner = layer(r#"offsetx="1""#, "0,2,0");
    let loaded = load(&files(&format!(r#"<group offsetx="1" parallaxx="0">{inner}</group>"#)));
    // Fixed to the screen, with the parallax origin at its centre.
    assert_eq!(shot(&loaded, 500.0, 0.0), shot(&loaded, 0.0, 0.0));
    let loaded = load(&files(&format!(r#"<group offsetx="-2" parallaxx="0.5">{inner}</group>"#)));
    assert_eq!([shot(&loaded, -3.0, 0.0), shot(&loaded, 1.0, 0.0)], ["....bb|....bb", "..bb..|..bb.."]);
    assert!(!load(&files(&format!(r#"<group visible="0">{inner}</group>"#))).1.has_layers(0));
}

#[test]
fn an_image_layer_repeats_and_loses_its_transparent_colour() {
    let [r, g, b, _] = picture("b").get(0, 0).0;
    let layer =
        format!(r#"<imagelayer repeatx="1"><image source="t.png" trans="{r:02x}{g:02x}{b:02x}"/></imagelayer>"#);
    assert_eq!(shot(&load(&files(&layer)), -401.0, 0.0), ".rg..r|......");
}

#[test]
fn a_tiny_image_that_repeats_over_a_huge_screen_stops_at_a_full_frame() {
    let (level, art) = load(&files(r#"<imagelayer repeatx="1" repeaty="1"><image source="t.png"/></imagelayer>"#));
    let mut painter = Painter::overlay(Xy::new(8192, 8192));
    art.paint(&mut painter, 0, &level.terrain, 0.0, true);
    assert!((1_000_000..1_010_000).contains(&painter.finish().commands.len()));
}

#[test]
fn a_cell_that_a_script_sets_loses_its_picture() {
    let mut loaded = load(&files(&layer(r#"name="solid""#, "2,2,2")));
    loaded.0.terrain.set(Cell::new(1, 0), crate::sim::tiles::TileId::EMPTY);
    assert_eq!(shot(&loaded, 0.0, 0.0), "bb..bb|bb..bb");
}

#[test]
fn a_tile_object_that_spawns_is_drawn_by_its_entity() {
    let objects = r#"<objectgroup><object id="1" gid="2" y="2" width="3" height="2"/>
        <object id="2" gid="1" type="coin" x="4" y="2"/></objectgroup>"#;
    let loaded = load(&files(objects));
    assert_eq!(shot(&loaded, 0.0, 0.0), "bbb...|bbb...");
    let mut painter = Painter::overlay(Xy::new(2, 2));
    let tile = loaded.0.placements[0].look.unwrap().tile.facing(true);
    loaded.1.paint_prop(
        &mut painter,
        0,
        &Prop { tile, size: Xy::new(2.0, 2.0), opacity: 1.0, ..Prop::default() },
        Color::WHITE,
        0.0,
    );
    assert_eq!(painter.finish().to_image(), *picture("gr .b"));
}

#[test]
fn a_reload_decodes_only_the_pictures_that_changed() {
    let files = files(&layer("", "1,1,1"));
    let (level, old) = load(&files);
    let image = |art: &MapArt| art.parts[0].images[0].clone().unwrap();
    assert!(Arc::ptr_eq(
        &image(&old),
        &image(&MapArt::load(&[(&level.scenery, Xy::default())], &files, &old).unwrap())
    ));
    let half = Change { path: "content/levels/t.png".into(), bytes: Some(b"\x89PNG".as_slice().into()) };
    let problem = MapArt::load(&[(&level.scenery, Xy::default())], &files.changed(&[half]).unwrap(), &old).unwrap_err();
    assert_eq!(problem.file, "content/levels/t.png");
}

#[test]
fn damaged_maps_that_load_can_be_drawn() {
    let sheet: Arc<[u8]> = Image::filled(36, 36, Color::WHITE).to_png().unwrap().into();
    let mut drawn = 0;
    level::tests::fuzz::each_survivor(60, |level, files| {
        let sheet = Change { path: "content/levels/t.png".into(), bytes: Some(Arc::clone(&sheet)) };
        let art =
            MapArt::load(&[(&level.scenery, Xy::default())], &files.changed(&[sheet]).unwrap(), &MapArt::default())
                .unwrap();
        let mut painter = Painter::new(Xy::new(32, 16), Color::CLEAR, Xy::default(), Xy::new(-3.0, 0.0));
        art.paint(&mut painter, 0, &level.terrain, 0.1, true);
        drawn += usize::from(painter.finish().to_image() != Image::filled(32, 16, Color::CLEAR));
    });
    assert!(drawn > 20);
}
