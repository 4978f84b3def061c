//! Boxes, lines, circles and polygons.

use std::sync::{Arc, LazyLock};

use super::{Painter, Stamp};
use crate::base::geometry::{Rect, Xy, to_px};
use crate::draw::list::{Command, Edge};
use crate::draw::{Color, Image, spans};

impl Painter {
    /// A negative size reaches left or up from `at`.
    pub fn rect(&mut self, at: Xy<f64>, size: Xy<f64>, color: Color) {
        let [min, max] = self.corners(at, size);
        self.fill(min, max, color);
    }

    /// [`Painter::rect`], turned about its centre by `angle` radians clockwise.
    #[inline]
    pub fn turned_rect(&mut self, at: Xy<f64>, size: Xy<f64>, angle: f64, color: Color) {
        static DOT: LazyLock<Arc<Image>> = LazyLock::new(|| Arc::new(Image::from_fn(1, 1, |_, _| Color::WHITE)));
        if angle == 0.0 {
            return self.rect(at, size, color);
        }
        self.image(&DOT, &Stamp { scale: size, angle, tint: color, ..Stamp::new(DOT.whole(), at) });
    }

    pub fn area(&mut self, rect: &Rect, color: Color) {
        self.rect(rect.min.map(to_px), rect.size().map(to_px), color);
    }

    /// The outermost pixels of [`Painter::rect`]. They are a pixel of the screen wide, at least.
    pub fn outline(&mut self, at: Xy<f64>, size: Xy<f64>, color: Color) {
        self.border(at, size, 1.0 / self.list.zooms[1].min(1.0), color);
    }

    /// As much of [`Painter::rect`] as is within `width` of its edge.
    pub fn border(&mut self, at: Xy<f64>, size: Xy<f64>, width: f64, color: Color) {
        let [min, max] = self.corners(at, size);
        if max.x - min.x <= 2.0 * width || max.y - min.y <= 2.0 * width {
            return self.fill(min, max, color);
        }
        self.fill(min, Xy::new(max.x, min.y + width), color);
        self.fill(Xy::new(min.x, max.y - width), max, color);
        self.fill(Xy::new(min.x, min.y + width), Xy::new(min.x + width, max.y - width), color);
        self.fill(Xy::new(max.x - width, min.y + width), Xy::new(max.x, max.y - width), color);
    }

    /// One pixel wide.
    pub fn line(&mut self, from: Xy<f64>, to: Xy<f64>, color: Color) {
        let from = self.to_list(from);
        let along = self.to_list(to) - from;
        // The share of the line, from 0 to 1, that lies in view.
        let (mut enter, mut leave) = (0.0f64, 1.0f64);
        for (start, length, min, max) in
            [(from.x, along.x, self.min.x, self.max.x), (from.y, along.y, self.min.y, self.max.y)]
        {
            if length != 0.0 {
                let (a, b) = ((min - start) / length, (max - start) / length);
                (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
            } else if start < min || start > max {
                return;
            }
        }
        if enter <= leave {
            // Rounding can put a point of a very long line far off, and each pixel on the way would be visited.
            let point =
                |share: f64| (from + along.map(|px| px * share)).zip(self.min, f64::max).zip(self.max, f64::min);
            let [from, to] = [enter, leave].map(|share| point(share).map(|px| self.list.screen.snap(px) as f32));
            self.list.commands.push(Command::Line { from, to, color });
        }
    }

    /// With an `outline`, only as much as is within that width of its edge.
    pub fn circle(&mut self, center: Xy<f64>, radius: f64, outline: Option<f64>, color: Color) {
        let (center, reach) = (self.to_list(center), Xy::new(radius, radius));
        if self.clip(center - reach, center + reach).is_some() {
            let (center, radius) = (center.map(|px| px as f32), radius as f32);
            let hole = outline.map_or(0.0, |width| (radius - width as f32).max(0.0));
            self.list.commands.push(Command::Circle { center, radius, hole, color });
        }
    }

    /// With an `outline`, a line of that width through the corners, of which two are then enough.
    pub fn polygon(&mut self, corners: &[Xy<f64>], outline: Option<f64>, color: Color) {
        let corners: Vec<_> = corners.iter().map(|&corner| self.to_list(corner)).collect();
        let edges: Box<[Edge]> = match outline {
            Some(width) if !corners.is_empty() => spans::stroke(&corners, width).into(),
            _ => spans::edges_round(&corners).collect(),
        };
        let points = || edges.iter().map(|edge| edge[0].map(f64::from));
        let extreme = |pick: fn(f64, f64) -> f64| points().reduce(|a, b| a.zip(b, pick));
        if extreme(f64::min).zip(extreme(f64::max)).is_some_and(|(min, max)| self.clip(min, max).is_some()) {
            self.list.commands.push(Command::Polygon { edges, color });
        }
    }

    /// The box is not clipped to the view, since a shader is told where in the whole box each pixel is.
    fn fill(&mut self, min: Xy<f64>, max: Xy<f64>, color: Color) {
        if color.alpha() > 0 && self.clip(min, max).is_some() {
            let [min, max] = [min, max].map(|corner| corner.map(|px| px as f32));
            self.list.commands.push(Command::Fill { min, max, color });
        }
    }

    pub(super) fn corners(&self, at: Xy<f64>, size: Xy<f64>) -> [Xy<f64>; 2] {
        let (a, b) = (self.to_list(at), self.to_list(at + size));
        [a.zip(b, f64::min), a.zip(b, f64::max)]
    }
}
