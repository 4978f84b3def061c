//! Checks `surface_vx`, the one field of a tile that the engine acts on.

use super::{Level, Settings};
use crate::base::{Data, Problem};
use crate::sim::world::{Range, api_of};

const NAME: &str = "surface_vx";

/// Fails if a tile's speed is no number. Under `api: 1` the name is the game's own, and a number gets a hint.
pub fn check(level: &mut Level, settings: &Settings) -> Result<(), Problem> {
    // An editor's tiles keep no line, so the level's own file stands for them.
    let file = Problem::in_file(level.files.first().map_or("", String::as_str), "");
    let in_legend = level.legend.entries().filter_map(|entry| Some((&entry.tile.as_ref()?.fields, &entry.origin)));
    let in_map = level.terrain.tiles().iter().map(|tile| (&tile.fields, &file));
    let mut speeds = in_legend.chain(in_map).filter_map(|(fields, origin)| {
        fields.iter().find(|(name, value)| name == NAME && *value != Data::Nil).map(|(_, value)| (value, origin))
    });
    let api = api_of(NAME);
    if settings.api < api {
        let hint = format!("a tile's {NAME} carries what stands on it only with api: {api} in content/game.yaml");
        level.hints.extend(speeds.find(|(value, _)| is_speed(value)).map(|(_, origin)| origin.saying(hint)));
    } else if let Some((_, origin)) = speeds.find(|(value, _)| !is_speed(value)) {
        return Err(origin.saying(format!("a tile's {NAME} must be {}", Range::Finite.describe())));
    }
    Ok(())
}

fn is_speed(value: &Data) -> bool {
    value.as_number().is_some_and(|speed| Range::Finite.holds(speed))
}
