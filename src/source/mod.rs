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
mod stream;
mod watcher;
pub mod yaml;

pub use data::{Data, Fields};
pub use disk::{MAX_FILE_BYTES, is_game, is_there, read_named};
pub use encoding::decode_lossy;
pub use files::{Change, Files};
pub use memo::Memo;
pub use node::{Document, Node, Value};
pub use output::{write_file, write_inside};
pub use problem::Problem;
pub use shelf::Shelf;
pub use store::{Fault, Record, Records, Store, chosen_data_folder, from_json, store_folder_name, to_json};
pub use stream::Stream;
pub use watcher::Watcher;
