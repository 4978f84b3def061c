//! Ledge runs 2D platform games written in Lua and YAML.

mod cli;
mod collision;
mod draw;
mod game;
mod geometry;
mod input;
mod level;
mod physics;
mod platform;
mod scene;
mod script;
mod sound;
mod source;
mod tiles;
mod timeline;
mod world;

pub use cli::run;
