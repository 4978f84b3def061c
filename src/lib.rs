//! Ledge runs 2D platform games written in Lua and YAML.

mod draw;
mod geometry;
mod input;
mod level;
mod source;
mod tiles;
