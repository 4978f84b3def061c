//! Parts of images.

use std::sync::Arc;

use super::Painter;
use crate::base::geometry::{Axis, Rect, Xy, to_px};
use crate::draw::list::{Command, Warp};
use crate::draw::rounding::{floor, least, most};
use crate::draw::{Color, Flips, Image, Region};

/// Part of an image, and how to place it.
#[derive(Clone, Copy, Debug)]
pub struct Stamp {
    pub source: Region,
    /// The top-left corner, after flips and scale and before rotation.
    pub at: Xy<f64>,
    /// A negative scale flips it in place.
    pub scale: Xy<f64>,
    pub flips: Flips,
    /// Radians clockwise.
    pub angle: f64,
    /// What it turns about, measured from `at`; by default its centre.
    pub pivot: Option<Xy<f64>>,
    /// Multiplies every pixel, so its alpha is the opacity.
    pub tint: Color,
    /// Painted over the image's shape, as strongly as its alpha.
    pub flash: Color,
}

impl Stamp {
    /// `source` as it is, with its top-left corner at `at`.
    pub fn new(source: Region, at: Xy<f64>) -> Stamp {
        let (scale, flips) = (Xy::new(1.0, 1.0), Flips::empty());
        Stamp { source, at, scale, flips, angle: 0.0, pivot: None, tint: Color::WHITE, flash: Color::CLEAR }
    }
}

impl Painter {
    /// Draws nothing if the stamp's source is not within `image`.
    pub fn image(&mut self, image: &Arc<Image>, stamp: &Stamp) {
        let Stamp { source, scale, tint, flash, .. } = *stamp;
        let within = image.region(source.x.into(), source.y.into(), source.w.into(), source.h.into()).is_some();
        if !within || tint.alpha() == 0 {
            return;
        }
        let mut flips = stamp.flips;
        flips.set(Flips::X, flips.contains(Flips::X) != (scale.x < 0.0));
        flips.set(Flips::Y, flips.contains(Flips::Y) != (scale.y < 0.0));
        let plain = scale.map(f64::abs) == Xy::new(1.0, 1.0) && stamp.angle == 0.0 && flash.alpha() == 0;
        if !plain || flips.contains(Flips::DIAGONAL) {
            return self.warp(image, &Stamp { flips, scale: scale.map(f64::abs), ..*stamp });
        }
        let at = self.to_list(stamp.at);
        if self.clip(at, at + Xy::new(source.w, source.h).map(f64::from)).is_some()
            && let Some(image) = self.index_of(image)
        {
            self.list.commands.push(Command::Blit { image, flips, source, at: at.map(|px| px as f32), tint });
        }
    }

    /// Calls `paint` with the corner of each copy of a box that reaches into `area`, as the box repeats without end on
    /// the axes that are true. A tiny box has millions of copies, so it stops when the frame is full.
    pub(in crate::draw) fn repeat(
        &mut self,
        (corner, size): (Xy<f64>, Xy<f64>),
        repeats: Xy<bool>,
        area: &Rect,
        mut paint: impl FnMut(&mut Painter, Xy<f64>),
    ) {
        let copies = |axis: Axis| {
            let side = size[axis].max(1.0);
            let copy_at = |edge| ((to_px(edge) - corner[axis]) / side).floor() as i64;
            let range = if repeats[axis] { copy_at(area.min[axis])..=copy_at(area.max[axis]) } else { 0..=0 };
            range.map(move |copy| corner[axis] + copy as f64 * side)
        };
        for y in copies(Axis::Y) {
            if self.is_full() {
                return;
            }
            copies(Axis::X).for_each(|x| paint(self, Xy::new(x, y)));
        }
    }

    fn warp(&mut self, image: &Arc<Image>, stamp: &Stamp) {
        let Stamp { source, scale, flips, tint, flash, .. } = *stamp;
        let swap = |v: Xy<f64>| if flips.contains(Flips::DIAGONAL) { Xy::new(v.y, v.x) } else { v };
        let upright = swap(Xy::new(source.w, source.h).map(f64::from));
        let exact = upright * scale;
        let at = self.to_list(stamp.at);
        // Both corners land on pixels, so stretched neighbours meet with no gap.
        let size = if stamp.angle == 0.0 { self.to_list(stamp.at + exact) - at } else { exact };
        if !(size.x > 0.0 && size.y > 0.0) {
            return;
        }
        let pivot = stamp.pivot.unwrap_or(size.map(|px| px / 2.0));
        let (sin, cos) = libm::sincos(stamp.angle);
        let turned = |v: Xy<f64>, sin: f64| Xy::new(v.x * cos - v.y * sin, v.x * sin + v.y * cos);

        let is_turned = stamp.angle != 0.0;
        let (min, max) = if is_turned {
            let corners = [Xy::default(), Xy::new(size.x, 0.0), Xy::new(0.0, size.y), size];
            let [a, b, c, d] = corners.map(|corner| at + pivot + turned(corner - pivot, sin));
            let (min, max) = (a.zip(b, least).zip(c.zip(d, least), least), a.zip(b, most).zip(c.zip(d, most), most));
            // A smooth edge reaches a little further.
            let fringe = f64::from(u8::from(self.list.screen.is_smooth));
            (min.map(|px| floor(px - fringe)), max.map(|px| -floor(-px - fringe)))
        } else {
            (at, at + size)
        };
        let Some((min, max)) = self.clip(min, max) else { return };

        // Undoes the rotation, the scale and the flips, in that order.
        let source_point = |pixel: Xy<f64>| {
            let local = turned(pixel - at - pivot, -sin) + pivot;
            let unflip = |flip: Flips, share: f64| if flips.contains(flip) { 1.0 - share } else { share };
            swap(Xy::new(unflip(Flips::X, local.x / size.x), unflip(Flips::Y, local.y / size.y)) * upright)
        };
        let first = min.map(|px| f64::from(px) + 0.5);
        let start = source_point(first);
        let step = |x, y| (source_point(first + Xy::new(x, y)) - start).map(|px| px as f32);
        let (start, right, down) = (start.map(|px| px as f32), step(1.0, 0.0), step(0.0, 1.0));
        if let Some(image) = self.index_of(image) {
            self.list.commands.push(Command::Warp(self.list.warps.len() as u32));
            self.list.warps.push(Warp { image, source, min, max, is_turned, start, right, down, tint, flash });
        }
    }

    /// None once a frame has 65,536 different pictures in it.
    fn index_of(&mut self, image: &Arc<Image>) -> Option<u16> {
        let address = Arc::as_ptr(image) as usize;
        if let Some(&index) = self.image_indices.get(&address) {
            return Some(index);
        }
        let index = u16::try_from(self.list.images.len()).ok()?;
        self.list.images.push(Arc::clone(image));
        self.image_indices.insert(address, index);
        Some(index)
    }
}
