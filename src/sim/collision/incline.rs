//! Sideways moves among slopes and overhangs.

use crate::base::geometry::{Axis, Point, Rect, Shape, Units};

/// Moves `body` sideways by up to `delta`, over slopes and under overhangs, and returns where it stops.
/// A body that `sticks` also follows the ground down. It rises or sinks by at most `reach`, so `shapes` need only
/// hold what is that near.
///
/// The move is cut wherever a side of the body passes a side of a shape. Between two cuts the same shapes are over
/// and under it and each is a straight line, so the room between them has no dip that checking the end could miss.
/// `go_on` is asked at each cut, and may end the move there.
pub fn follow_inclines(
    body: Rect,
    delta: Units,
    sticks: bool,
    reach: Units,
    shapes: &[Shape],
    go_on: impl Fn() -> bool,
) -> Rect {
    let (sign, mut left, mut at) = (delta.signum(), delta.abs(), body);
    while left > 0 && go_on() {
        let Some(lane) = Lane::ahead_of(at, sign, sticks, shapes) else { break };
        let run = left.min(next_cut(&at, sign, shapes));
        let place = |distance| lane.place(distance * sign).filter(|end| (end.min.y - body.min.y).abs() <= reach);
        match place(run) {
            Some(end) => (at, left) = (end, left - run),
            None => return place(last_true(run, |distance| place(distance).is_some())).unwrap_or(at),
        }
    }
    at
}

/// What lies over and under a body until the next cut.
struct Lane<'a> {
    body: Rect,
    floors: Vec<&'a Shape>,
    ceilings: Vec<&'a Shape>,
    on_ground: bool,
}

impl<'a> Lane<'a> {
    /// `None` if a wall is right ahead.
    fn ahead_of(body: Rect, sign: Units, sticks: bool, shapes: &'a [Shape]) -> Option<Lane<'a>> {
        let mut lane = Lane { body, floors: Vec::new(), ceilings: Vec::new(), on_ground: false };
        let span = body.swept(Axis::X, sign);
        for shape in shapes.iter().filter(|shape| span.overlaps_on(Axis::X, &shape.rect)) {
            let face = shape.against(&body);
            if face.min.y >= body.max.y {
                lane.on_ground |= sticks && face.min.y == body.max.y;
                lane.floors.push(shape);
            } else if shape.is_one_way() {
                continue;
            } else if face.max.y <= body.min.y {
                lane.ceilings.push(shape);
            } else if !body.overlaps_on(Axis::X, &face) {
                return None;
            }
        }
        Some(lane)
    }

    /// Where the body is after `delta`, or `None` if it does not fit there.
    fn place(&self, delta: Units) -> Option<Rect> {
        let level = self.body.moved(Axis::X, delta);
        let down = self.floors.iter().map(|floor| floor.against(&level).min.y - level.max.y).min();
        let up = self.ceilings.iter().map(|ceiling| ceiling.against(&level).max.y - level.min.y).max();
        let (up, down) = (up.unwrap_or(Units::MIN), down.unwrap_or(Units::MAX));
        (up <= down).then(|| level.shifted(Point::new(0, if self.on_ground { down } else { 0.clamp(up, down) })))
    }
}

fn next_cut(body: &Rect, sign: Units, shapes: &[Shape]) -> Units {
    let sides = shapes.iter().flat_map(|shape| [shape.rect.min.x, shape.rect.max.x]);
    let distances = sides.flat_map(|side| [(side - body.min.x) * sign, (side - body.max.x) * sign]);
    distances.filter(|&distance| distance > 0).min().unwrap_or(Units::MAX)
}

/// The last distance that `holds`, given that 0 does and `failing` does not.
fn last_true(mut failing: Units, holds: impl Fn(Units) -> bool) -> Units {
    let mut passing = 0;
    while failing - passing > 1 {
        let middle = passing + (failing - passing) / 2;
        if holds(middle) { passing = middle } else { failing = middle }
    }
    passing
}
