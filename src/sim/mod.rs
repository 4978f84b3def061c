//! The simulation: input, terrain, entities and the phases of a tick. It knows no file, script or picture.

pub mod collision;
pub mod ease;
pub mod floor_plan;
pub mod input;
pub mod paths;
pub mod physics;
pub mod tiles;
pub mod tweens;
pub mod world;
