//! A game's files, and the words for what is wrong in them.

mod data;
mod problem;
pub mod spelling;

pub use data::{Data, Fields};
pub use problem::Problem;
