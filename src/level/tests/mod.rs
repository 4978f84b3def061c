mod settings;
mod text;

use super::*;
use crate::geometry::to_px;
use crate::tiles::Cell;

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
