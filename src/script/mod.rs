//! The game's Lua: its sandbox, its API, and running its handlers.
//!
//! What deals in Lua values alone (types, states, timers, signals, the sandbox) is written in Lua, under `lua/`.

pub mod api;
mod budget;
mod collector;
mod coverage;
pub mod data;
mod debugging;
mod drawing;
mod entities;
pub mod errors;
mod events;
mod handlers;
mod host;
mod placing;
mod raw;
mod removed;
mod runner;
mod scenes;
mod snapshot;
mod values;

pub use coverage::LineCounts;
pub use debugging::{Listed, Tunable};
pub use handlers::LuaHandlers;
pub use host::{Host, Mode};
pub use raw::keep_large_blocks_apart;
pub use runner::Script;
pub use scenes::SceneLua;
pub use snapshot::Snapshot;
