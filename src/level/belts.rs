//! Checks `surface_vx`, the one field of a tile that the engine acts on.

use super::{Level, Settings};
use crate::base::{Data, Fields, Problem};
use crate::sim::world::{Range, api_of};

const NAME: &str = "surface_vx";

/// Fails if a tile's speed is no number. Under `api: 1` the name is the game's own, and may hold anything.
pub fn check(level: &Level, settings: &Settings) -> Result<(), Problem> {
    if settings.api < api_of(NAME) {
        return Ok(());
    }
    // An editor's tiles keep no line, so the level's own file stands for them.
    let map = Problem::in_file(level.files.first().map_or("", String::as_str), "");
    let in_legend = level.legend.entries().filter_map(|entry| Some((&entry.tile.as_ref()?.fields, &entry.origin)));
    let in_map = level.terrain.tiles().iter().map(|tile| (&tile.fields, &map));
    match in_legend.chain(in_map).find(|(fields, _)| !has_fit_speed(fields)) {
        Some((_, origin)) => Err(origin.saying(format!("a tile's {NAME} must be {}", Range::Finite.describe()))),
        None => Ok(()),
    }
}

fn has_fit_speed(fields: &Fields) -> bool {
    fields.iter().filter(|(name, _)| name == NAME).all(|(_, value)| match *value {
        Data::Nil => true,
        Data::Integer(speed) => Range::Finite.holds(speed as f64),
        Data::Number(speed) => Range::Finite.holds(speed),
        _ => false,
    })
}
