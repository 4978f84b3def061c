//! Pictures: a frame is a list of commands, which can be kept, and rasterised with no window.

mod art;
mod boxes;
mod camera;
mod color;
mod icon;
mod image;
mod list;
pub mod order;
mod painter;
mod particles;
mod pictures;
mod raster;
mod read;
mod report;
mod riding;
mod scenery;
mod show;
mod sprite;
#[cfg(test)]
mod tests;
mod text;

pub use art::Art;
pub use boxes::paint_boxes;
pub use camera::{Bounds, Camera, Tracking};
pub use color::Color;
pub use icon::Icon;
pub use image::{Image, Region};
pub use list::{DrawList, Flips, Glide, snap};
pub use painter::{Painter, Stamp};
pub use particles::{Emission, Particles};
pub use pictures::Pictures;
pub use report::{Report, paint_notice};
pub use scenery::MapArt;
pub use show::{Show, Subject, paint_entity};
pub use sprite::{Pose, Sprite};
pub use text::{Fonts, TextAlign, TextStyle};
