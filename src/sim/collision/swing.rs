//! Whether a hitbox meets a hurtbox during a tick, when either is round or the hitbox swings.

use super::passing::{Meeting, Path, meet, shallowest_side};
use crate::base::geometry::{Area, Axis, PX, Point, Rect, Units, Xy, to_px};

/// An arc is followed as this many straight moves, which on half a circle stray by 0.5% of its radius.
const CHORDS: usize = 16;
/// A swing is an arc if its ends are as far from the pivot, to within what rounding each to whole pixels does.
const SAME_RADIUS: f64 = 1.5 * PX as f64;

/// A hitbox that has moved on its own body in this tick. Places are as at the tick's end.
pub struct Swing {
    /// The offset from the hitbox's place now to its place before the swing.
    pub back: Point,
    pub pivot: Point,
}

type Vector = Xy<f64>;

fn vector(point: Point) -> Vector {
    point.map(|length| length as f64)
}

fn dot(a: Vector, b: Vector) -> f64 {
    a.x * b.x + a.y * b.y
}

fn length(of: Vector) -> f64 {
    dot(of, of).sqrt()
}

fn share(travel: Point, share: f64) -> Point {
    travel.map(|length| (length as f64 * share) as Units)
}

/// [`meet`] for two areas, each at the end of the tick and with the straight move that took it there.
#[inline]
pub fn meet_areas(a: (Area, Point), b: (Area, Point)) -> Option<Meeting> {
    if a.0.radius == 0 && b.0.radius == 0 {
        meet(&Path { end: a.0.core, travel: a.1 }, &Path { end: b.0.core, travel: b.1 })
    } else {
        meet_round(a, b)
    }
}

impl Swing {
    /// [`meet_areas`], with the swing added to the move of `a`.
    pub fn meet(&self, (a, a_travel): (Area, Point), (b, b_travel): (Area, Point)) -> Option<Meeting> {
        let stops = self.stops(&a.core);
        let chords = (stops.len() - 1) as f64;
        let mut meetings = stops.windows(2).enumerate().filter_map(|(index, ends)| {
            let [from, to] = [index, index + 1].map(|index| index as f64 / chords - 1.0);
            let leg = |area: Area, travel, [start, end]: [Point; 2]| {
                let (start, end) = (start + share(travel, from), end + share(travel, to));
                (area.shifted(end), end - start)
            };
            let meeting = meet_areas(leg(a, a_travel, [ends[0], ends[1]]), leg(b, b_travel, Default::default()))?;
            let (lasts, from_start) = (meeting.lasts && to == 0.0, meeting.from_start && index == 0);
            Some(Meeting { lasts, from_start, time: (index as f64 + meeting.time) / chords, ..meeting })
        });
        let first = meetings.next()?;
        let last = meetings.next_back().filter(|last| last.lasts);
        Some(last.map_or(first, |last| Meeting { lasts: true, center: last.center, ..first }))
    }

    /// The points that the hitbox passed through, measured from where it is now: the short way round its pivot, or else
    /// a straight line.
    fn stops(&self, core: &Rect) -> Vec<Point> {
        let end = vector(core.min + core.max).map(|twice| twice / 2.0) - vector(self.pivot);
        let start = end + vector(self.back);
        if (length(start) - length(end)).abs() > SAME_RADIUS || length(start + end) <= SAME_RADIUS {
            return vec![self.back, Point::default()];
        }
        let mut arc = [start; CHORDS + 1];
        arc[CHORDS] = end;
        // Halving needs no sine, and so comes out the same in a mirror.
        for half in std::iter::successors(Some(CHORDS / 2), |&half| (half > 1).then_some(half / 2)) {
            for middle in (half..CHORDS).step_by(2 * half) {
                let (before, after) = (arc[middle - half], arc[middle + half]);
                let scale = (length(before) + length(after)) / 2.0 / length(before + after).max(1.0);
                arc[middle] = (before + after).map(|part| part * scale);
            }
        }
        arc.map(|stop| (stop - end).map(|part| part as Units)).to_vec()
    }
}

/// The shortest way from one box to another.
fn way_between(a: &Rect, b: &Rect) -> Point {
    let way = |axis| a.gap(axis, 1, b).max(0) - a.gap(axis, -1, b).max(0);
    Point::new(way(Axis::X), way(Axis::Y))
}

#[inline(never)]
fn meet_round((a, a_travel): (Area, Point), (b, b_travel): (Area, Point)) -> Option<Meeting> {
    let (closing, reach) = (a_travel - b_travel, a.radius + b.radius);
    if !a.bounds().union(&a.bounds().shifted(-closing)).overlaps(&b.bounds()) {
        return None;
    }
    let way_at = |time: f64| way_between(&a.core.shifted(share(closing, time - 1.0)), &b.core);
    let squared = |length: Units| i128::from(length).pow(2);
    let distance_at = |time| squared(way_at(time).x) + squared(way_at(time).y);
    let overlap_at = |time| distance_at(time) < squared(reach);
    let (lasts, from_start) = (overlap_at(1.0), overlap_at(0.0));
    // The distance falls and then rises, so halving finds first where it is least, and then where they met.
    let is_closing = |time| dot(vector(way_at(time)), vector(closing)) > 0.0;
    let nearest = if lasts { 1.0 } else { first_time(1.0, |time| !is_closing(time)) };
    if !overlap_at(nearest) {
        return None;
    }
    let time = if from_start { 0.0 } else { first_time(nearest, overlap_at) };
    let way = way_at(time);
    let axis = if way.x.abs() > way.y.abs() { Axis::X } else { Axis::Y };
    let side = match way[axis].signum() {
        0 => shallowest_side(&a.bounds().shifted(-closing), &b.bounds()),
        sign => Xy::along(axis, sign as i8),
    };
    let [a, b] = [(a, a_travel), (b, b_travel)].map(|(area, travel)| area.shifted(share(travel, nearest - 1.0)));
    Some(Meeting { lasts, from_start, time, center: middle_of_overlap(&a, &b), side })
}

/// The first time up to `last` that `holds`, given that it then goes on holding.
fn first_time(mut last: f64, holds: impl Fn(f64) -> bool) -> f64 {
    let mut early = 0.0;
    if holds(early) {
        return early;
    }
    for _ in 0..40 {
        let middle = (early + last) / 2.0;
        if holds(middle) { last = middle } else { early = middle }
    }
    last
}

/// On the shortest line between their cores, in pixels.
fn middle_of_overlap(a: &Area, b: &Area) -> Xy<f64> {
    let way = way_between(&a.core, &b.core);
    let apart = length(vector(way));
    let along = ((a.radius as f64).min(apart) + (apart - b.radius as f64).max(0.0)) / 2.0 / apart.max(1.0);
    a.core.intersection(&b.core.shifted(-way)).center_px() + way.map(|length| to_px(length) * along)
}
