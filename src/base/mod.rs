//! What every other part shares: lengths and shapes, plain data, and errors with a place.

mod data;
pub mod geometry;
mod problem;
pub mod spelling;

pub use data::{Data, Fields, overlay};
pub use problem::Problem;
