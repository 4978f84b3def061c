//! What drives a game from outside for its maker: scenes, the solver, and the timeline that records and rewinds.

pub mod scene;
pub mod solver;
pub mod timeline;

/// For a thread that runs a game. Handlers can nest 200 calls deep through the engine before Lua stops them.
pub const STACK_SIZE: usize = 16 << 20;
