//! What drives a game from outside for its maker: scenes, and the timeline that records and rewinds.

pub mod scene;
pub mod timeline;
