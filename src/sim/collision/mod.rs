//! Pure geometry of moving boxes: values in, values out.

mod clearing;
mod incline;
mod passing;
mod ray;
mod swing;

use crate::base::geometry::{Axis, Rect, Shape, Units};

pub use clearing::Clearing;
pub use incline::follow_inclines;
pub use passing::{Meeting, Path, meet};
pub use ray::{Entry, Ray, RayHits};
pub use swing::{Swing, meet_areas};

/// How far `body` can move on `axis` towards `sign` before `shape` stops it; `None` if it never would.
///
/// A zero gap blocks, so a body at rest does not sink. A shape that the body is already inside does not, so it can
/// leave. Sideways, only an incline's upright side counts: its surface is for [`follow_inclines`].
/// `down` is the way that the body falls, and so the only way in which a one-way stops it.
#[inline]
pub fn gap_to(body: &Rect, axis: Axis, sign: Units, shape: &Shape, down: Units) -> Option<Units> {
    if shape.is_one_way() && (axis == Axis::X || sign == -down) {
        return None;
    }
    let face = shape.face(body, down);
    let gap = body.gap(axis, sign, &face);
    (gap >= 0 && body.overlaps_on(axis.other(), &face)).then_some(gap)
}

/// The signed moves on `axis` that take `body` just clear of `faces`: up or left, then down or right.
pub fn ways_clear(body: &Rect, axis: Axis, faces: impl Iterator<Item = Rect>) -> Option<[Units; 2]> {
    let all = faces.reduce(|all, face| all.union(&face))?;
    Some([all.min[axis] - body.max[axis], all.max[axis] - body.min[axis]])
}

#[cfg(test)]
mod tests;
