//! Where things are drawn unless a game says otherwise. Higher is in front; entities are at 0.

pub const PARALLAX: f64 = -1000.0;
pub const TILES: f64 = -100.0;
/// Water with no art is see-through, and in front of what swims in it.
pub const PLAIN_WATER: f64 = 50.0;
pub const PARTICLES: f64 = 100.0;
/// Above any order that a game can give.
pub const HUD: f64 = 1e20;
pub const DEBUG: f64 = 1e21;
