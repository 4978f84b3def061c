//! What a renderer has to do. `walk` turns every command into these few, in the target's own pixels, so that all
//! renderers agree on which pixels are covered.

use std::ops::Range;
use std::sync::Arc;

use super::light::Lamps;
use super::{Color, Image, Material, Region};
use crate::base::geometry::Xy;

/// Each area given lies within the target, and within the group that has begun. None is empty, except a group's.
pub(super) trait Surface {
    /// For all that follows.
    fn use_material(&mut self, material: &Material);
    /// `whole` is the box of the shape that `area` is part of.
    fn fill(&mut self, area: Area, whole: Area, color: Color);
    fn patch(&mut self, image: &Arc<Image>, patch: &Patch);
    /// What follows goes on a clear picture of its own.
    fn begin_group(&mut self, area: Area);
    /// Lays that picture down, multiplied by `tint`.
    fn end_group(&mut self, area: Area, tint: Color);
    /// Multiplies all that has been drawn.
    fn light(&mut self, lamps: &Lamps);
}

/// The pixels from `min` up to, but not including, `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Area {
    pub min: Xy<i32>,
    pub max: Xy<i32>,
}

impl Area {
    pub fn of_size(size: Xy<usize>) -> Area {
        Area { min: Xy::default(), max: size.map(|px| px as i32) }
    }

    /// The pixels whose centres are in a box. Boxes that meet leave no gap, and share no pixel.
    #[inline]
    pub fn covered(min: Xy<f64>, max: Xy<f64>) -> Area {
        Area { min: min.map(first_pixel_from), max: max.map(first_pixel_from) }
    }

    #[inline]
    pub fn within(self, other: Area) -> Option<Area> {
        let shared = Area { min: self.min.zip(other.min, i32::max), max: self.max.zip(other.max, i32::min) };
        (shared.min.x < shared.max.x && shared.min.y < shared.max.y).then_some(shared)
    }

    pub fn size(self) -> Xy<i32> {
        self.max - self.min
    }

    pub fn columns(self) -> Range<usize> {
        self.min.x as usize..self.max.x as usize
    }

    pub fn rows(self) -> Range<usize> {
        self.min.y as usize..self.max.y as usize
    }
}

/// The first pixel whose centre is not before `px`, or one far beyond any target.
#[inline]
pub(super) fn first_pixel_from(px: f64) -> i32 {
    let lowered = (px - 0.5).clamp(-1e9, 1e9);
    let cut = lowered as i32;
    cut + i32::from(f64::from(cut) < lowered)
}

/// Part of an image, and the point of it that each pixel shows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Patch {
    pub source: Region,
    pub area: Area,
    /// If so, a pixel whose point is outside `source` is left alone. Otherwise it shows the nearest point inside.
    pub is_turned: bool,
    /// Whether a pixel that lies across several of the image's shows a mix of them.
    pub is_smooth: bool,
    /// `start` is the point under the centre of the pixel `origin`. It moves by `right` and `down` with each pixel.
    pub origin: Xy<i32>,
    pub start: Xy<f32>,
    pub right: Xy<f32>,
    pub down: Xy<f32>,
    pub tint: Color,
    pub flash: Color,
}
