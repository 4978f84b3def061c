//! Ledge runs 2D platform games written in Lua and YAML.

mod assets;
mod base;
mod cli;
mod draw;
mod game;
mod level;
#[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window drives most of a session"))]
mod platform;
#[cfg(test)]
mod proptests;
mod saves;
mod script;
mod sim;
#[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window plays sound"))]
mod sound;
mod state;
mod tools;

pub use cli::run;
