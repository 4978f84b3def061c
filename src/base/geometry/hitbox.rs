//! What entities strike with and are struck on.

use super::{Point, Rect, Units, Xy};

/// A hitbox or a hurtbox as the game gave it, from its body's corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hitbox {
    Box(Rect),
    /// On an axis with no `center`, it keeps to the body's.
    Round {
        center: Xy<Option<Units>>,
        radius: Units,
    },
}

/// All that is within `radius` of `core`: a box has no radius, and a circle's core is a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub core: Rect,
    pub radius: Units,
}

impl Hitbox {
    /// From the corner of a body of `size`.
    #[inline]
    pub fn area(&self, size: Point) -> Area {
        match *self {
            Hitbox::Box(rect) => rect.into(),
            Hitbox::Round { center, radius } => {
                let center = Point::new(center.x.unwrap_or(size.x / 2), center.y.unwrap_or(size.y / 2));
                Area { core: Rect::new(center, Point::default()), radius }
            }
        }
    }
}

impl Area {
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.core.grown(self.radius, self.radius)
    }

    #[inline]
    pub fn shifted(&self, offset: Point) -> Area {
        Area { core: self.core.shifted(offset), ..*self }
    }
}

impl From<Rect> for Area {
    #[inline]
    fn from(core: Rect) -> Area {
        Area { core, radius: 0 }
    }
}
