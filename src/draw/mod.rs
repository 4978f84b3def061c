//! Pictures: a frame is a list of commands, which can be kept, and rasterised with no window.

mod art;
mod camera;
mod color;
mod image;
mod list;
pub mod order;
mod painter;
mod particles;
mod raster;
mod read;
mod report;
mod scatter;
mod sprite;
mod text;

pub use art::Art;
pub use camera::{Bounds, Camera, Tracking};
pub use color::Color;
pub use image::{Image, Region};
pub use list::{DrawList, Flips, Motion, snap};
pub use painter::{Painter, Stamp};
pub use particles::{Emission, Particles};
pub use report::{Report, paint_notice};
pub use sprite::{Clip, Ending, Pose, Sprite};
pub use text::{Font, TextAlign, TextStyle};
