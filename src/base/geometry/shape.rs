//! The outlines of solids.

use super::{Rect, Units};

/// What part of its box a solid fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    Block,
    /// Stops only what falls onto it: onto its top, or for a body that is upside down, its bottom.
    OneWay,
    /// A line between these heights above the bottom of the box, which stops only what falls onto it.
    OneWaySlope {
        left: Units,
        right: Units,
    },
    /// A floor, filled from the bottom of the box up to these heights at its left and right sides.
    Slope {
        left: Units,
        right: Units,
    },
    /// A sloping ceiling, filled from the top of the box down to these depths.
    Overhang {
        left: Units,
        right: Units,
    },
}

/// The outline of a solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub rect: Rect,
    pub form: Form,
}

impl Shape {
    #[inline]
    pub fn is_inclined(&self) -> bool {
        !matches!(self.form, Form::Block | Form::OneWay)
    }

    #[inline]
    pub fn is_one_way(&self) -> bool {
        matches!(self.form, Form::OneWay | Form::OneWaySlope { .. })
    }

    /// See [`Rect::upright`].
    #[inline]
    pub fn upright(&self, down: Units) -> Shape {
        let height = self.rect.size().y;
        let form = match self.form {
            _ if down > 0 => return *self,
            Form::Slope { left, right } => Form::Overhang { left, right },
            Form::Overhang { left, right } => Form::Slope { left, right },
            Form::OneWaySlope { left, right } => Form::OneWaySlope { left: height - left, right: height - right },
            level => level,
        };
        Shape { rect: self.rect.upright(down), form }
    }

    /// The box that this shape amounts to for `body`: an incline counts at its thickest under or over the body.
    #[inline]
    pub fn against(&self, body: &Rect) -> Rect {
        self.face(body, 1)
    }

    /// [`Shape::against`] for a body that falls towards `down`.
    #[inline]
    pub fn face(&self, body: &Rect, down: Units) -> Rect {
        let mut rect = self.rect;
        match self.form {
            Form::Block | Form::OneWay => {}
            Form::OneWaySlope { left, right } if down < 0 => {
                let height = rect.size().y;
                rect.max.y = rect.min.y + self.thickness(height - left, height - right, body);
            }
            Form::Slope { left, right } | Form::OneWaySlope { left, right } => {
                rect.min.y = rect.max.y - self.thickness(left, right, body)
            }
            Form::Overhang { left, right } => rect.max.y = rect.min.y + self.thickness(left, right, body),
        }
        rect
    }

    /// Measured from the thin end and rounded up, so a mirrored incline gives the same answer.
    fn thickness(&self, left: Units, right: Units, body: &Rect) -> Units {
        let width = self.rect.size().x;
        let run = if right > left { body.max.x - self.rect.min.x } else { self.rect.max.x - body.min.x };
        let rise = run.clamp(0, width) as u128 * right.abs_diff(left) as u128;
        left.min(right) + rise.div_ceil(width as u128) as Units
    }

    /// Whether `body` is inside it. Nothing is ever inside a one-way.
    #[inline]
    pub fn holds(&self, body: &Rect) -> bool {
        !self.is_one_way() && self.against(body).overlaps(body)
    }

    /// The rise per pixel to the right of the surface that `body` rests on; 0 once its corner is over the crest.
    pub fn rise_under(&self, body: &Rect) -> f64 {
        let (Form::Slope { left, right } | Form::OneWaySlope { left, right }) = self.form else { return 0.0 };
        let on_incline = if right > left { body.max.x <= self.rect.max.x } else { body.min.x >= self.rect.min.x };
        if on_incline { (right - left) as f64 / self.rect.size().x as f64 } else { 0.0 }
    }
}
