//! Shapes, as runs of whole pixels.

use std::ops::Range;

use super::list::Edge;
use super::surface::{Area, first_pixel_from};
use crate::base::geometry::Xy;

/// A corner sharper than this, as the cosine of the turn, is cut off: its point would reach out 4 widths.
const SHARPEST_TURN: f64 = -0.875;

fn run(y: i32, left: i32, right: i32) -> Area {
    Area { min: Xy::new(left, y), max: Xy::new(right, y + 1) }
}

/// One pixel wide, with both ends.
pub fn line(from: Xy<i32>, to: Xy<i32>, mut cover: impl FnMut(Area)) {
    let along = (to - from).map(i64::from);
    let steps = along.x.abs().max(along.y.abs());
    let (mut first, mut last) = (from, from);
    let mut end_run = |a: Xy<i32>, b: Xy<i32>| {
        cover(Area { min: a.zip(b, i32::min), max: a.zip(b, i32::max) + Xy::new(1, 1) });
    };
    for step in 1..=steps {
        let at = from + along.map(|length| (2 * length * step + steps).div_euclid(2 * steps) as i32);
        if at.x != first.x && at.y != first.y {
            end_run(std::mem::replace(&mut first, at), last);
        }
        last = at;
    }
    end_run(first, last);
}

/// The pixels of `rows` whose centres are within `radius`, and not within `hole`.
pub fn circle(center: Xy<f64>, radius: f64, hole: f64, rows: Range<i32>, mut cover: impl FnMut(Area)) {
    let top = ((center.y - radius).floor() as i32).max(rows.start);
    for y in top..((center.y + radius).ceil() as i32).min(rows.end) {
        let chord = |radius: f64| {
            let rise = f64::from(y) + 0.5 - center.y;
            let half = (radius * radius - rise * rise).max(0.0).sqrt().round();
            ((center.x - half) as i32, (center.x + half) as i32)
        };
        let ((left, right), (hole_left, hole_right)) = (chord(radius), chord(hole));
        if hole_left == hole_right {
            cover(run(y, left, right));
        } else {
            cover(run(y, left, hole_left));
            cover(run(y, hole_right, right));
        }
    }
}

/// The pixels of `rows` whose centres the edges wind round.
pub fn polygon(edges: &[[Xy<f64>; 2]], rows: Range<i32>, mut cover: impl FnMut(Area)) {
    // A row, a column, and which way the edge goes there.
    let mut crossings = Vec::new();
    for &[a, b] in edges {
        let (top, bottom, winding) = if a.y < b.y { (a, b, 1) } else { (b, a, -1) };
        let lean = (bottom.x - top.x) / (bottom.y - top.y);
        let crossed = first_pixel_from(top.y).max(rows.start)..first_pixel_from(bottom.y).min(rows.end);
        crossings.extend(crossed.map(|y| (y, first_pixel_from(top.x + (f64::from(y) + 0.5 - top.y) * lean), winding)));
    }
    crossings.sort_unstable();
    let (mut wound, mut left) = (0, 0);
    for (y, x, winding) in crossings {
        if wound == 0 {
            left = x;
        }
        wound += winding;
        if wound == 0 {
            cover(run(y, left, x));
        }
    }
}

pub fn edges_round(corners: &[Xy<f64>]) -> impl Iterator<Item = Edge> {
    let next = corners.iter().cycle().skip(1);
    corners.iter().zip(next).map(|(a, b)| [a, b].map(|corner| corner.map(|px| px as f32)))
}

/// The edges of a line of `width` through the pixels at `points`: from the first to the second if there are two, and
/// otherwise all the way round. Its pieces all wind the same way, so where they overlap it is still drawn once.
pub fn stroke(points: &[Xy<f64>], width: f64) -> Vec<Edge> {
    let mut centers: Vec<_> = points.iter().map(|&point| point + Xy::new(0.5, 0.5)).collect();
    centers.dedup();
    centers.pop_if({
        let first = Some(centers[0]).filter(|_| centers.len() > 1);
        move |last| Some(*last) == first
    });
    let times = |v: Xy<f64>, factor: f64| v.map(|px| px * factor);
    let heading = |from: Xy<f64>, to: Xy<f64>| {
        let length = libm::hypot(to.x - from.x, to.y - from.y);
        if length > 0.0 { times(to - from, 1.0 / length) } else { Xy::new(1.0, 0.0) }
    };
    let left_of = |heading: Xy<f64>| times(Xy::new(heading.y, -heading.x), width / 2.0);
    let band = |from: Xy<f64>, to: Xy<f64>, side: Xy<f64>| [from + side, to + side, to - side, from - side];
    if let [from, to] | [from @ to] = centers[..] {
        let ahead = heading(from, to);
        return edges_round(&band(from - times(ahead, 0.5), to + times(ahead, 0.5), left_of(ahead))).collect();
    }
    let mut edges = Vec::new();
    for index in 0..centers.len() {
        let [from, corner, to] = [0, 1, 2].map(|ahead| centers[(index + ahead) % centers.len()]);
        let (before, after) = (heading(from, corner), heading(corner, to));
        edges.extend(edges_round(&band(from, corner, left_of(before))));
        // The wedge that two bands leave open on the outside of a turn.
        let turns_right = before.x * after.y > before.y * after.x;
        let (a, b) = if turns_right { (left_of(before), left_of(after)) } else { (-left_of(after), -left_of(before)) };
        let cosine = before.x * after.x + before.y * after.y;
        let point = times(a + b, if cosine > SHARPEST_TURN { 1.0 / (1.0 + cosine) } else { 0.5 });
        edges.extend(edges_round(&[corner, corner + a, corner + point, corner + b]));
    }
    edges
}
