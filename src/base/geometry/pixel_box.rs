//! Boxes that need not be exact, in half the memory.

use super::{PX, Rect, Units, Xy};

/// A box whose sides are on whole pixels. They are clamped to an `i32`, which is far beyond where a body may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PixelBox {
    min: Xy<i32>,
    max: Xy<i32>,
}

#[inline]
fn floor(units: Units) -> i32 {
    units.div_euclid(PX).clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

#[inline]
fn ceil(units: Units) -> i32 {
    floor(units.saturating_add(PX - 1))
}

impl PixelBox {
    /// The smallest that holds `rect`.
    #[inline]
    pub fn around(rect: &Rect) -> PixelBox {
        PixelBox { min: rect.min.map(floor), max: rect.max.map(ceil) }
    }

    /// The largest that `rect` holds.
    pub fn within(rect: &Rect) -> PixelBox {
        PixelBox { min: rect.min.map(ceil), max: rect.max.map(floor) }
    }

    #[inline]
    pub fn rect(self) -> Rect {
        let units = |px| Units::from(px) * PX;
        Rect { min: self.min.map(units), max: self.max.map(units) }
    }

    #[inline]
    pub fn contains(self, rect: &Rect) -> bool {
        self.rect().contains(rect)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_rounds_outwards_or_inwards_on_both_sides_of_zero() {
        let rect = Rect::from_px(-2.5, 3.0, 5.75, 1.5);
        assert_eq!(PixelBox::around(&rect).rect(), Rect::from_px(-3.0, 3.0, 7.0, 2.0));
        assert_eq!(PixelBox::within(&rect).rect(), Rect::from_px(-2.0, 3.0, 5.0, 1.0));
    }
}
