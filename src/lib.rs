//! Ledge runs 2D platform games written in Lua and YAML.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports, reason = "every layer serves the window"))]

mod cli;
mod collision;
mod draw;
mod game;
mod geometry;
mod input;
mod level;
mod physics;
mod platform;
#[cfg(test)]
mod proptests;
mod scene;
mod script;
mod sound;
mod source;
mod tiles;
mod timeline;
mod world;

pub use cli::run;
