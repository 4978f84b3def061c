//! What is terrain in a map that no rules explain, going by what things are called.

use super::{Layer, Traits};
use crate::base::{Data, Fields};
use crate::sim::tiles::TileKind;

/// Things that people paint in a collision layer, and that should not stop a body.
const PASSABLE: [&str; 16] = [
    "ladder",
    "rope",
    "vine",
    "climb",
    "spike",
    "lava",
    "acid",
    "hazard",
    "death",
    "kill",
    "trigger",
    "exit",
    "spawn",
    "checkpoint",
    "empty",
    "background",
];

/// What people put between the words of a name.
const JOINERS: [char; 3] = ['_', '-', ' '];

/// A name without its letter case, or anything between its words.
pub fn letters(name: &str) -> String {
    name.to_lowercase().replace(JOINERS, "")
}

fn kind_called(name: &str) -> Option<TileKind> {
    match letters(name).as_str() {
        "solid" | "solids" | "collides" | "collision" | "collisions" | "wall" | "walls" => Some(TileKind::Solid),
        "oneway" | "oneways" => Some(TileKind::OneWay),
        "water" => Some(TileKind::Water),
        _ => None,
    }
}

/// Older maps hold their flags as text or numbers.
pub fn is_true(value: &Data) -> bool {
    match value {
        Data::Bool(flag) => *flag,
        Data::Integer(number) => *number == 1,
        Data::Text(text) => text.eq_ignore_ascii_case("true") || text == "1",
        _ => false,
    }
}

/// The most particular kind that something is called or flagged.
fn kind_of<'a>(names: impl IntoIterator<Item = &'a String>, properties: &'a Fields) -> Option<TileKind> {
    let flags = properties.iter().filter(|(_, value)| is_true(value)).map(|(name, _)| name);
    let kinds: Vec<TileKind> = names.into_iter().chain(flags).filter_map(|name| kind_called(name)).collect();
    [TileKind::OneWay, TileKind::Water, TileKind::Solid].into_iter().find(|kind| kinds.contains(kind))
}

pub fn own_kind(traits: &Traits) -> Option<TileKind> {
    kind_of(traits.classes.iter().chain(&traits.values), &traits.properties)
}

pub fn layer_kind(layer: &Layer) -> Option<TileKind> {
    kind_of(&layer.names, &layer.properties)
}

/// The name by which something in a solid layer seems not to be solid.
pub fn passable_name(traits: &Traits) -> Option<&String> {
    let passable = |name: &&String| {
        let name = name.to_lowercase();
        name.split(JOINERS).any(|word| PASSABLE.contains(&word.trim_end_matches('s')))
    };
    traits.classes.iter().chain(&traits.values).find(passable).filter(|_| own_kind(traits).is_none())
}

pub fn kind(layer: &Layer, traits: &Traits, has_shapes: bool) -> Option<TileKind> {
    let says_no = |properties: &Fields| {
        properties.iter().any(|(name, value)| kind_called(name) == Some(TileKind::Solid) && *value == Data::Bool(false))
    };
    if layer.has_parallax() || (says_no(&layer.properties) && layer_kind(layer).is_none()) {
        return None;
    }
    match (own_kind(traits), layer_kind(layer)) {
        (None, _) if layer.is_auto_tiles => None,
        (Some(TileKind::Solid), Some(TileKind::OneWay)) => Some(TileKind::OneWay),
        (Some(kind), _) | (None, Some(kind @ (TileKind::OneWay | TileKind::Water))) => Some(kind),
        _ if says_no(&traits.properties) || passable_name(traits).is_some() => None,
        (None, kind) => kind.or(has_shapes.then_some(TileKind::Solid)),
    }
}
