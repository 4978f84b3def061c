//! Sprites: a picture's frames, and the clips that play them.

mod aseprite;
mod export;
mod placed;
mod sheet;
mod tagging;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::{Color, Flips, Image, Painter, Region, Stamp};
use crate::assets::{Files, Memo, Named, Node, paths, picture, yaml};
use crate::base::Problem;
use crate::base::geometry::Xy;
use crate::sim::world::{Clip, ClipSet};
pub(super) use sheet::frames as read_frames;

const FOLDER: &str = "content/sprites";
const DESCRIPTIONS: [&str; 3] = ["yaml", "yml", "json"];
/// The most frames in a sheet, or in a clip.
const MAX_FRAMES: usize = 65_536;

#[derive(Debug)]
pub struct Sprite {
    /// Never empty.
    frames: Vec<Frame>,
    /// The size of a whole frame, before any trimming.
    pub size: Xy<f64>,
    /// The point of a frame that sits on a body's bottom centre.
    pub origin: Xy<f64>,
    pub clip_set: Arc<ClipSet>,
    /// About the file that describes it.
    pub(super) warnings: Vec<Problem>,
}

#[derive(Clone, Debug)]
struct Frame {
    image: Arc<Image>,
    region: Region,
    /// Where the region lies in the whole frame, whose clear edges may have been trimmed away. A pivot of its own
    /// shifts it.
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
    /// Every sprite of a game. One is made again only when its files have changed.
    pub fn load_all(files: &Files) -> Result<Named<Sprite>, Problem> {
        static MADE: Memo<Option<Arc<Sprite>>> = Memo::new();
        let read = |path: &str| {
            let made = MADE.derive(files, path, |files| Ok(Sprite::read(files, path)?.map(Arc::new)))?;
            Ok(Option::clone(&made))
        };
        let described = Named::new("sprite", FOLDER, "png").add_all(files, &DESCRIPTIONS, read)?;
        picture::EXTENSIONS.iter().try_fold(described, |all, extension| all.add_all(files, &[extension], read))
    }

    fn read(files: &Files, path: &str) -> Result<Option<Sprite>, Problem> {
        Ok(Some(match paths::extension(path).as_str() {
            "json" => return export::read(files, path),
            "yaml" | "yml" => sheet::read(files, path, &yaml::read(files, path)?)?,
            _ if picture::is_aseprite(path) => aseprite::read(files, path)?,
            _ => {
                let image = Image::load(files, path)?;
                Sprite::from_grid(&image, &[image.whole()])
            }
        }))
    }

    /// There is at least one frame.
    fn new(frames: Vec<Frame>, size: Xy<f64>, origin: Option<Xy<f64>>, clips: Vec<Clip>) -> Sprite {
        let origin = origin.unwrap_or(Xy::new(size.x / 2.0, size.y));
        let to_center = size.map(|px| px / 2.0) - origin;
        let overhang = |frame: &Frame| {
            let beyond = frame.offset + Xy::new(frame.region.w, frame.region.h).map(f64::from) - size;
            (-frame.offset.x).max(beyond.x).max(0.0) + (-frame.offset.y).max(beyond.y).max(0.0)
        };
        let overhang = frames.iter().map(overhang).fold(0.0, f64::max);
        let reach = to_center.x.abs().max(to_center.y.abs()) + (size.x + size.y) / 2.0 + overhang;
        let clip_set = Arc::new(ClipSet { frames: frames.len(), clips, reach });
        Sprite { clip_set, frames, size, origin, warnings: Vec::new() }
    }

    /// `regions` are of one size, and there is at least one.
    fn from_grid(image: &Arc<Image>, regions: &[Region]) -> Sprite {
        let frame = |&region: &Region| Frame { image: Arc::clone(image), region, offset: Xy::default() };
        let size = Xy::new(regions[0].w, regions[0].h).map(f64::from);
        Sprite::new(regions.iter().map(frame).collect(), size, None, Vec::new())
    }

    /// Each of its pictures, once.
    pub(super) fn images(&self) -> impl Iterator<Item = &Image> {
        self.frames.chunk_by(|a, b| Arc::ptr_eq(&a.image, &b.image)).map(|frames| &*frames[0].image)
    }

    /// Frames count from 0; one past the end draws nothing.
    pub fn paint(&self, painter: &mut Painter, frame: usize, at: Xy<f64>, pose: &Pose) {
        let Some(&Frame { ref image, region, offset }) = self.frames.get(frame) else { return };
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
        painter.image(image, &stamp);
    }
}

/// The picture that has the same name as the file at `path`, whatever the case of its extension.
fn picture_of_same_name(files: &Files, path: &str, fits: impl Fn(&str) -> bool) -> String {
    let stem = paths::without_extension(path);
    let spellings = |own: &str| [own.to_owned(), own.to_uppercase(), own[..1].to_uppercase() + &own[1..]];
    let known = picture::EXTENSIONS.into_iter().flat_map(spellings).map(|extension| format!("{stem}.{extension}"));
    // Failing that, a namesake in a format that is not read, so that the error names the real file.
    let other = || {
        files.namesakes(path).into_iter().find(|it| !DESCRIPTIONS.contains(&paths::extension(it).as_str()) && fits(it))
    };
    known
        .into_iter()
        .find(|path| fits(path) && files.exists(path))
        .or_else(other)
        .unwrap_or_else(|| format!("{stem}.png"))
}

fn outside(node: &Node, what: &str, image: &Image) -> Problem {
    node.problem(format!("the {what} is not inside the picture, which is {} x {}", image.width(), image.height()))
}
