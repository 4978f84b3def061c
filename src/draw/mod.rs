//! Pictures: a frame is a list of commands, which can be kept, and rasterised with no window.

mod color;
mod image;
mod list;
mod painter;
mod raster;

pub use color::Color;
pub use image::{Image, Region};
pub use list::{DrawList, Flips, Motion};
pub use painter::{Painter, Stamp};
