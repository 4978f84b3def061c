pub mod fuzz;
mod ldtk;
mod rooms;
mod samples;
mod settings;
mod text;
mod tiled_collision;
mod tiled_format;
mod tiled_project;

use super::*;
use crate::assets::Change;
use crate::base::Fields;
use crate::base::geometry::{Form, PX, Point, Rect, Shape, to_px};
use crate::sim::tiles::{Cell, Tile};

fn types() -> Vec<String> {
    ["player", "coin", "door"].map(String::from).into()
}

/// Loads the level `a` of a game with these files, whose paths start at `content/`.
fn load_a(content: &[(&str, &str)]) -> Result<Level, Problem> {
    let files = game(content);
    load(&files, &Settings::load(&files)?, "a", &types())
}

fn game(content: &[(&str, &str)]) -> Files {
    let paths: Vec<String> = content.iter().map(|(path, _)| format!("content/{path}")).collect();
    Files::from_memory(paths.iter().zip(content).map(|(path, (_, text))| (path.as_str(), *text)))
}

fn problem(content: &[(&str, &str)]) -> String {
    load_a(content).unwrap_err().to_string()
}

/// The terrain's cells by their kinds, with `|` between rows.
fn sketch(level: &Level) -> String {
    let (terrain, bounds) = (&level.terrain, level.terrain.bounds());
    let (from, to) = (terrain.cell_at(bounds.min), terrain.cell_at(bounds.max));
    let glyph = |x, y| ['.', '#', '-', '/', '~'][terrain.tile(terrain.get(Cell::new(x, y))).kind as usize];
    (from.y..to.y).map(|y| (from.x..to.x).map(|x| glyph(x, y)).collect::<String>()).collect::<Vec<_>>().join("|")
}

/// Each placement's key and type, and the corner of an 8 x 8 body there.
fn placed(level: &Level) -> Vec<String> {
    let describe = |placement: &Placement| {
        let corner = placement.corner(Point::new(8 * PX, 8 * PX)).map(to_px);
        format!("{} {} {} {}", placement.key, placement.entity, corner.x, corner.y)
    };
    level.placements.iter().map(describe).collect()
}

fn fields(text: &str) -> Fields {
    yaml::parse("", text.to_owned()).unwrap().fields("", &[]).unwrap()
}

fn warnings(level: &Level) -> String {
    level.warnings.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n")
}

/// Every shape that blocks, as its form, its box and, for an incline, its heights.
fn shapes(level: &Level) -> Vec<String> {
    let mut found = Vec::new();
    level.terrain.each_shape(&Rect::from_px(-1e3, -1e3, 2e3, 2e3), |Shape { rect, form }, _| {
        let form = match form {
            Form::Slope { left, right } => format!("slope {}-{}", to_px(left), to_px(right)),
            Form::Overhang { left, right } => format!("overhang {}-{}", to_px(left), to_px(right)),
            Form::Block => "block".to_owned(),
            Form::OneWay | Form::OneWaySlope { .. } => "one_way".to_owned(),
        };
        let (corner, size) = (rect.min.map(to_px), rect.size().map(to_px));
        found.push(format!("{form} {},{} {}x{}", corner.x, corner.y, size.x, size.y));
    });
    found
}

fn tile_at(level: &Level, x: i64, y: i64) -> &Tile {
    level.terrain.tile(level.terrain.tile_at(Point::new(x * PX, y * PX)))
}

/// A Tiled map of 4 x 1 cells of 16 px. `tiles` go in its tileset, and `layers` after that.
fn tmx(tiles: &str, layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="set" tilewidth="16" tileheight="16" tilecount="8" columns="4"><image source="t.png"/>{tiles}</tileset>
{layers}</map>"#
    )
}

fn layer(name: &str, cells: &str) -> String {
    format!(r#"<layer name="{name}" width="4" height="1"><data encoding="csv">{cells}</data></layer>"#)
}

/// Levels are read without decoding their pictures.
const SHEET: (&str, &str) = ("levels/t.png", "");

fn load_tmx(tiles: &str, layers: &str) -> Level {
    load_a(&[SHEET, ("levels/a.tmx", &tmx(tiles, layers))]).unwrap()
}

/// Loads a Tiled map through a YAML level that says `rules`.
fn load_ruled(tiles: &str, layers: &str, rules: &str) -> Result<Level, Problem> {
    load_a(&[SHEET, ("levels/a.tmx", &tmx(tiles, layers)), ("levels/a.yaml", &format!("source: a.tmx\n{rules}"))])
}

/// The folder of other people's maps that `tools/check-maps` was given.
pub fn sample_maps() -> Files {
    Files::open(std::env::var("LEDGE_SAMPLE_MAPS").expect("run tools/check-maps DIR").as_ref()).unwrap()
}

/// Loads the map at `path` through a YAML level that says `rules`.
pub fn load_sample(files: &Files, path: &str, rules: &str, types: &[&str]) -> Level {
    let wrapper = format!("source: ../../{path}\n{rules}");
    let change = Change { path: "content/levels/a.yaml".into(), bytes: Some(wrapper.as_bytes().into()) };
    let types: Vec<String> = types.iter().map(|name| name.to_string()).collect();
    load(&files.changed(&[change]).unwrap(), &Settings::default(), "a", &types).unwrap()
}

/// For a map's objects that are not tiles: the layers that have no others, and the boxes of the rest. Also how far any
/// layer is shifted up and left.
pub fn shape_layers(files: &Files, path: &str) -> (Vec<String>, Vec<Rect>, crate::base::geometry::Xy<f64>) {
    let map = tiled::read(files, path).unwrap();
    let (mut names, mut boxes, mut margin) = (Vec::new(), Vec::new(), crate::base::geometry::Xy::new(0.0f64, 0.0f64));
    for layer in &map.layers {
        let (shapes, tiles): (Vec<_>, Vec<_>) = layer.objects().iter().partition(|it| it.prop.tile.index().is_none());
        if tiles.is_empty() && !shapes.is_empty() {
            names.push(layer.name().to_owned());
        } else {
            boxes.extend(shapes.iter().map(|shape| scenery::bounds(&shape.points()).grown(3 * PX, 3 * PX)));
        }
        (margin.x, margin.y) = (margin.x.max(-layer.view.offset.x), margin.y.max(-layer.view.offset.y));
    }
    (names, boxes, margin)
}
