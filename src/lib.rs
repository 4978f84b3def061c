//! Ledge runs 2D platform games written in Lua and YAML.

mod cli;
mod collision;
mod draw;
mod game;
mod geometry;
mod input;
mod level;
mod physics;
#[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window drives most of a session"))]
mod platform;
#[cfg(test)]
mod proptests;
mod scene;
mod script;
#[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window plays sound"))]
mod sound;
mod source;
mod tiles;
mod timeline;
mod world;

pub use cli::run;
