//! Ledge runs 2D platform games written in Lua and YAML.

#[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window drives most of the app"))]
mod app;
mod assets;
mod base;
mod cli;
mod draw;
mod game;
mod level;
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
