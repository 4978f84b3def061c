//! A game's files: reading, watching and writing them.

mod contents;
pub mod disk;
pub mod encoding;
mod files;
pub mod json;
mod listing;
mod memo;
mod named;
mod node;
mod node_reader;
pub mod output;
pub mod paths;
pub mod picture;
mod watcher;
pub mod yaml;
mod yaml_warnings;

pub use contents::Contents;
pub use disk::{MAX_SOUND_BYTES, is_game, is_there, read_named};
pub use encoding::decode_lossy;
pub use files::{Change, Files};
pub use memo::Memo;
pub use named::Named;
pub use node::{Document, Node, Value};
pub use output::{write_file, write_inside};
pub use watcher::Watcher;
pub use yaml_warnings::yaml_warnings;
