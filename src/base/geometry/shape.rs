//! The outlines of solids.

use super::{Rect, Units};

/// What part of its box a solid fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    Block,
    /// Stops only what comes down onto its top.
    OneWay,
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
        matches!(self.form, Form::Slope { .. } | Form::Overhang { .. })
    }

    /// The box that this shape amounts to for `body`: an incline counts at its thickest under or over the body.
    #[inline]
    pub fn against(&self, body: &Rect) -> Rect {
        let mut rect = self.rect;
        match self.form {
            Form::Block | Form::OneWay => {}
            Form::Slope { left, right } => rect.min.y = rect.max.y - self.thickness(left, right, body),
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
        self.form != Form::OneWay && self.against(body).overlaps(body)
    }

    /// The rise per pixel to the right of the surface that `body` rests on; 0 once its corner is over the crest.
    pub fn rise_under(&self, body: &Rect) -> f64 {
        let Form::Slope { left, right } = self.form else { return 0.0 };
        let on_incline = if right > left { body.max.x <= self.rect.max.x } else { body.min.x >= self.rect.min.x };
        if on_incline { (right - left) as f64 / self.rect.size().x as f64 } else { 0.0 }
    }
}
