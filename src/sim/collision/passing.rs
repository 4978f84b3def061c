//! Whether two moving boxes meet during a tick.

use crate::base::geometry::{Axis, Point, Rect, Units, Xy};
use std::cmp::Ordering;

/// A box at the end of a tick, and the straight move that took it there.
#[derive(Clone, Copy, Debug)]
pub struct Path {
    pub end: Rect,
    pub travel: Point,
}

impl Path {
    fn at(&self, time: f64) -> Rect {
        self.end.shifted(self.travel.map(|length| (length as f64 * (time - 1.0)) as Units))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meeting {
    /// Whether they still overlap at the end. If not, one passed through the other.
    pub lasts: bool,
    /// Whether they overlapped from the start.
    pub from_start: bool,
    /// When they met, from 0 to 1.
    pub time: f64,
    /// The centre of the overlap, in pixels.
    pub center: Xy<f64>,
    /// The side of the first box that the second came from.
    pub side: Xy<i8>,
}

/// A share of the tick, kept as a fraction so that grazing a corner is decided exactly.
#[derive(Clone, Copy)]
struct Time(Units, Units);

impl Time {
    fn compare(self, other: Time) -> Ordering {
        (i128::from(self.0) * i128::from(other.1)).cmp(&(i128::from(other.0) * i128::from(self.1)))
    }

    fn value(self) -> f64 {
        self.0 as f64 / self.1 as f64
    }
}

#[inline]
pub fn meet(a: &Path, b: &Path) -> Option<Meeting> {
    let closing = a.travel - b.travel;
    let start = a.end.shifted(-closing);
    if !start.union(&a.end).overlaps(&b.end) {
        return None;
    }
    let (mut enter, mut leave, mut side) = (Time(0, 1), Time(1, 1), None);
    // Y comes last, so that it takes an exact corner.
    for axis in [Axis::X, Axis::Y].into_iter().filter(|&axis| closing[axis] != 0) {
        let (sign, length) = (closing[axis].signum(), closing[axis].abs());
        let (near, far) = (start.gap(axis, sign, &b.end), -start.gap(axis, -sign, &b.end));
        if Time(near, length).compare(enter).is_ge() {
            (enter, side) = (Time(near, length), Some(Xy::along(axis, sign as i8)));
        }
        if Time(far, length).compare(leave).is_lt() {
            leave = Time(far, length);
        }
    }
    if enter.compare(leave).is_ge() {
        return None;
    }
    let lasts = a.end.overlaps(&b.end);
    let middle = || (enter.value() + leave.value()) / 2.0;
    let overlap = if lasts { a.end.intersection(&b.end) } else { a.at(middle()).intersection(&b.at(middle())) };
    Some(Meeting {
        lasts,
        from_start: side.is_none(),
        time: enter.value(),
        center: overlap.center_px(),
        side: side.unwrap_or_else(|| shallowest_side(&start, &b.end)),
    })
}

/// For boxes that began inside each other: the side of `a` by which `b` would leave soonest.
pub(super) fn shallowest_side(a: &Rect, b: &Rect) -> Xy<i8> {
    let depth = |axis| -a.gap(axis, 1, b).max(a.gap(axis, -1, b));
    let offset = (b.min + b.max) - (a.min + a.max);
    let axis = if offset.x != 0 && (offset.y == 0 || depth(Axis::X) < depth(Axis::Y)) { Axis::X } else { Axis::Y };
    Xy::along(axis, if offset[axis] < 0 { -1 } else { 1 })
}
