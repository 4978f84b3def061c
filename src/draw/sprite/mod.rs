//! Sprites: a picture's frames, and the clips that play them.

mod aseprite;
mod sheet;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::{Color, Flips, Image, Painter, Region, Stamp};
use crate::assets::{Files, Named, Node, paths, yaml};
use crate::base::Problem;
use crate::base::geometry::Xy;
use crate::sim::world::{Clip, ClipSet};
pub(super) use sheet::frames as read_frames;

const FOLDER: &str = "content/sprites";
/// The most frames in a sheet, or in a clip.
const MAX_FRAMES: usize = 65_536;

#[derive(Debug)]
pub struct Sprite {
    image: Arc<Image>,
    /// Never empty.
    frames: Vec<Frame>,
    /// A whole frame's, before any trimming.
    pub size: Xy<f64>,
    /// The point of a frame that sits on a body's bottom centre.
    pub origin: Xy<f64>,
    pub clip_set: Arc<ClipSet>,
    /// About the file that describes it.
    pub(super) warnings: Vec<Problem>,
}

#[derive(Clone, Copy, Debug)]
struct Frame {
    region: Region,
    /// Where the region lies in the whole frame, whose clear edges may have been trimmed away.
    offset: Xy<f64>,
}

/// How to place a frame.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    /// The point of the frame that is put at the given place, and that it is scaled about.
    pub anchor: Xy<f64>,
    /// Mirrors it, and its angle, about the anchor.
    pub mirrored: bool,
    /// A negative scale flips the frame in place.
    pub scale: Xy<f64>,
    /// Radians clockwise, about the frame's centre.
    pub angle: f64,
    pub tint: Color,
    pub flash: Color,
}

impl Pose {
    pub fn anchored(anchor: Xy<f64>) -> Pose {
        Pose { anchor, mirrored: false, scale: Xy::new(1.0, 1.0), angle: 0.0, tint: Color::WHITE, flash: Color::CLEAR }
    }
}

impl Sprite {
    /// Every sprite of a game.
    pub fn load_all(files: &Files) -> Result<Named<Sprite>, Problem> {
        let described = |path: &str| {
            let sprite = match paths::extension(path).as_str() {
                "json" => aseprite::read(files, path)?,
                _ => Some(sheet::read(files, path, &yaml::read(files, path)?)?),
            };
            Ok(sprite.map(Arc::new))
        };
        let bare = |path: &str| {
            let image = Image::load(files, path)?;
            Ok(Some(Arc::new(Sprite::from_grid(&image, &[image.whole()], None, Vec::new()))))
        };
        let sprites = Named::new("sprite", FOLDER, "png").add_all(files, &["yaml", "yml", "json"], described)?;
        sprites.add_all(files, &["png"], bare)
    }

    /// There is at least one frame.
    fn new(image: Arc<Image>, frames: Vec<Frame>, size: Xy<f64>, origin: Option<Xy<f64>>, clips: Vec<Clip>) -> Sprite {
        let origin = origin.unwrap_or(Xy::new(size.x / 2.0, size.y));
        let to_center = size.map(|px| px / 2.0) - origin;
        let reach = to_center.x.abs().max(to_center.y.abs()) + (size.x + size.y) / 2.0;
        let clip_set = Arc::new(ClipSet { frames: frames.len(), clips, reach });
        Sprite { clip_set, image, frames, size, origin, warnings: Vec::new() }
    }

    /// `regions` are of one size, and there is at least one.
    fn from_grid(image: &Arc<Image>, regions: &[Region], origin: Option<Xy<f64>>, clips: Vec<Clip>) -> Sprite {
        let frames = regions.iter().map(|&region| Frame { region, offset: Xy::default() }).collect();
        Sprite::new(Arc::clone(image), frames, Xy::new(regions[0].w, regions[0].h).map(f64::from), origin, clips)
    }

    /// Frames count from 0; one past the end draws nothing.
    pub fn paint(&self, painter: &mut Painter, frame: usize, at: Xy<f64>, pose: &Pose) {
        let Some(&Frame { region, offset }) = self.frames.get(frame) else { return };
        let stretch = pose.scale.map(f64::abs);
        let anchor = if pose.mirrored { Xy::new(self.size.x - pose.anchor.x, pose.anchor.y) } else { pose.anchor };
        let far_offset = self.size - offset - Xy::new(region.w, region.h).map(f64::from);
        let offset = Xy::new(
            if pose.mirrored != (pose.scale.x < 0.0) { far_offset.x } else { offset.x },
            if pose.scale.y < 0.0 { far_offset.y } else { offset.y },
        );
        let stamp = Stamp {
            source: region,
            at: at + (offset - anchor) * stretch,
            scale: pose.scale,
            flips: if pose.mirrored { Flips::X } else { Flips::empty() },
            angle: if pose.mirrored { -pose.angle } else { pose.angle },
            pivot: Some((self.size.map(|px| px / 2.0) - offset) * stretch),
            tint: pose.tint,
            flash: pose.flash,
        };
        painter.image(&self.image, &stamp);
    }
}

/// The picture that has the same name as the file at `path`, whatever the case of its extension.
fn picture_of_same_name(files: &Files, path: &str) -> String {
    let stem = paths::without_extension(path);
    let mut spellings = ["png", "PNG", "Png"].into_iter().map(|extension| format!("{stem}.{extension}"));
    spellings.find(|path| files.exists(path)).unwrap_or_else(|| format!("{stem}.png"))
}

fn outside(node: &Node, what: &str, image: &Image) -> Problem {
    node.problem(format!("the {what} is not inside the picture, which is {} x {}", image.width(), image.height()))
}
