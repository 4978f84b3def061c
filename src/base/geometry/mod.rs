//! Exact lengths, points and boxes.

#[cfg(test)]
pub mod dice;
mod grid;
mod hitbox;
mod pixel_box;
mod scatter;
mod shape;

use derive_more::{Add, Mul, Neg, Sub};
use std::ops::{Index, IndexMut};

pub use grid::Grid;
pub use hitbox::{Area, Hitbox};
pub use pixel_box::PixelBox;
pub use scatter::Scatter;
pub use shape::{Form, Shape};

/// A length in 1/65536 px. Whole numbers compare exactly, so nothing needs an epsilon.
pub type Units = i64;

/// One pixel.
pub const PX: Units = 1 << 16;

/// How far from the origin anything may be, in pixels.
pub const MAX_PX: f64 = 16_000_000.0;

/// The length nearest to `px`. Halves round away from zero, so a mirrored move is as long as the original.
#[inline]
pub fn to_units(px: f64) -> Units {
    // `round` is a library call on baseline x86-64, and this runs for every move.
    (px * PX as f64 + 0.5f64.copysign(px)) as Units
}

#[inline]
pub fn to_px(units: Units) -> f64 {
    units as f64 / PX as f64
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
}

impl Axis {
    #[inline]
    pub fn other(self) -> Axis {
        match self {
            Axis::X => Axis::Y,
            Axis::Y => Axis::X,
        }
    }
}

/// A value for each axis. Arithmetic goes axis by axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Add, Sub, Mul, Neg)]
#[mul(forward)]
pub struct Xy<T> {
    pub x: T,
    pub y: T,
}

/// A position, a size or an offset.
pub type Point = Xy<Units>;

impl<T> Xy<T> {
    pub const fn new(x: T, y: T) -> Self {
        Xy { x, y }
    }

    #[inline]
    pub fn map<U>(self, f: impl Fn(T) -> U) -> Xy<U> {
        Xy { x: f(self.x), y: f(self.y) }
    }

    #[inline]
    pub fn zip<U>(self, other: Xy<T>, f: impl Fn(T, T) -> U) -> Xy<U> {
        Xy { x: f(self.x, other.x), y: f(self.y, other.y) }
    }
}

impl<T: Default> Xy<T> {
    /// `value` on `axis` and zero on the other.
    #[inline]
    pub fn along(axis: Axis, value: T) -> Self {
        match axis {
            Axis::X => Xy::new(value, T::default()),
            Axis::Y => Xy::new(T::default(), value),
        }
    }
}

impl<T> Index<Axis> for Xy<T> {
    type Output = T;

    #[inline]
    fn index(&self, axis: Axis) -> &T {
        match axis {
            Axis::X => &self.x,
            Axis::Y => &self.y,
        }
    }
}

impl<T> IndexMut<Axis> for Xy<T> {
    #[inline]
    fn index_mut(&mut self, axis: Axis) -> &mut T {
        match axis {
            Axis::X => &mut self.x,
            Axis::Y => &mut self.y,
        }
    }
}

/// An axis-aligned box. y points down, so `min` is its top-left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    #[inline]
    pub fn new(corner: Point, size: Point) -> Rect {
        Rect { min: corner, max: corner + size }
    }

    pub fn from_px(x: f64, y: f64, w: f64, h: f64) -> Rect {
        Rect::new(Xy::new(x, y).map(to_units), Xy::new(w, h).map(to_units))
    }

    #[inline]
    pub fn size(&self) -> Point {
        self.max - self.min
    }

    /// The centre in pixels, which may fall between two units.
    #[inline]
    pub fn center_px(&self) -> Xy<f64> {
        (self.min + self.max).map(|twice| to_px(twice) / 2.0)
    }

    /// Boxes that only share an edge do not overlap.
    #[inline]
    pub fn overlaps(&self, other: &Rect) -> bool {
        self.overlaps_on(Axis::X, other) && self.overlaps_on(Axis::Y, other)
    }

    #[inline]
    pub fn overlaps_on(&self, axis: Axis, other: &Rect) -> bool {
        self.min[axis] < other.max[axis] && other.min[axis] < self.max[axis]
    }

    /// The length the two share on `axis`; negative when they are apart.
    #[inline]
    pub fn shared(&self, axis: Axis, other: &Rect) -> Units {
        self.max[axis].min(other.max[axis]) - self.min[axis].max(other.min[axis])
    }

    #[inline]
    pub fn contains(&self, other: &Rect) -> bool {
        self.min.x <= other.min.x && self.min.y <= other.min.y && other.max.x <= self.max.x && other.max.y <= self.max.y
    }

    /// How far this box can move on `axis` towards `sign` before it meets `other`; negative if `other` is not ahead.
    #[inline]
    pub fn gap(&self, axis: Axis, sign: Units, other: &Rect) -> Units {
        if sign > 0 { other.min[axis] - self.max[axis] } else { self.min[axis] - other.max[axis] }
    }

    /// How far ahead the leading edge is for a move towards `sign`: greater is further.
    #[inline]
    pub fn front(&self, axis: Axis, sign: Units) -> Units {
        if sign > 0 { self.max[axis] } else { -self.min[axis] }
    }

    #[inline]
    pub fn shifted(&self, offset: Point) -> Rect {
        Rect { min: self.min + offset, max: self.max + offset }
    }

    #[inline]
    pub fn moved(&self, axis: Axis, delta: Units) -> Rect {
        self.shifted(Point::along(axis, delta))
    }

    /// Its mirror image about y = 0 if `down` is -1, so that what was up is down.
    #[inline]
    pub fn upright(&self, down: Units) -> Rect {
        if down > 0 {
            return *self;
        }
        Rect { min: Point::new(self.min.x, -self.max.y), max: Point::new(self.max.x, -self.min.y) }
    }

    /// Everything this box covers while it moves by `delta`.
    #[inline]
    pub fn swept(&self, axis: Axis, delta: Units) -> Rect {
        Rect { min: self.min + Point::along(axis, delta.min(0)), max: self.max + Point::along(axis, delta.max(0)) }
    }

    #[inline]
    pub fn grown(&self, x: Units, y: Units) -> Rect {
        Rect { min: self.min - Point::new(x, y), max: self.max + Point::new(x, y) }
    }

    #[inline]
    pub fn union(&self, other: &Rect) -> Rect {
        Rect { min: self.min.zip(other.min, Units::min), max: self.max.zip(other.max, Units::max) }
    }

    /// Meaningful only for boxes that overlap or share an edge.
    #[inline]
    pub fn intersection(&self, other: &Rect) -> Rect {
        Rect { min: self.min.zip(other.min, Units::max), max: self.max.zip(other.max, Units::min) }
    }
}
