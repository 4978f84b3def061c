//! A game's files, and the words for what is wrong in them.

mod data;
mod disk;
mod encoding;
mod files;
mod memo;
mod node;
pub mod output;
pub mod package;
pub mod paths;
mod problem;
mod shelf;
pub mod spelling;
mod store;
mod watcher;
pub mod yaml;
mod zip;

pub use data::{Data, Fields};
pub use disk::{is_game, write_file, write_inside};
pub use files::{Change, Files};
pub use memo::Memo;
pub use node::{Document, Node, Value};
pub use problem::Problem;
pub use shelf::Shelf;
pub use store::{Records, Store};
pub use watcher::Watcher;
