//! Versions: which of the engine's names and behaviours a game gets.

/// The highest `api` that `game.yaml` may ask for.
pub const NEWEST_API: u32 = 2;

/// The fields, methods and handlers of entities that came after `api: 1`, each with the `api` that turns it on.
pub const ADDED: &[(&str, u32)] = &[
    ("surface_vx", 2),
    ("upside_down", 2),
    ("light", 2),
    ("blend", 2),
    ("shader", 2),
    ("uniforms", 2),
    ("runs_frozen", 2),
    ("tween", 2),
    ("asleep", 2),
    ("stays_awake", 2),
    ("resets_with_room", 2),
];

/// The lowest `api` under which an entity's field, method or handler is the engine's.
pub fn api_of(name: &str) -> u32 {
    ADDED.iter().find(|(added, _)| *added == name).map_or(1, |&(_, api)| api)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    /// As in `game.yaml`.
    pub api: u32,
    /// For a recording of format 1: results that have been corrected since come out as they did then.
    pub as_first_release: bool,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules { api: 1, as_first_release: false }
    }
}
