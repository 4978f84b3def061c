//! How far a light gets in each direction.
//!
//! Directions are points spread evenly along the four sides of a square about the light, and distances are measured
//! straight out towards that side. That takes no angle and no square root. `gpu/lamp.glsl` reads them as this does.

use crate::base::geometry::Xy;
use crate::draw::list::Edge;

const PER_SIDE: usize = 256;
pub const DIRECTIONS: usize = 4 * PER_SIDE;
/// Where no wall is in the way.
const FAR: f32 = 1e9;

/// The distance to the first wall in each direction, clockwise from the top-right corner.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Shadow([f32; DIRECTIONS]);

/// A point as it is when the square's `side` is turned to the right.
#[inline]
fn facing(side: usize, Xy { x, y }: Xy<f32>) -> Xy<f32> {
    [Xy::new(x, y), Xy::new(y, -x), Xy::new(-x, -y), Xy::new(-y, x)][side]
}

/// Where along the right side a point lies, counted in directions, each of which is at a whole number.
#[inline]
fn along_side(point: Xy<f32>) -> f32 {
    (point.y / point.x + 1.0) * (PER_SIDE as f32 / 2.0) - 0.5
}

/// Whether the box with the corners `a` and `b` comes within `radius` of the origin.
#[inline]
pub fn is_within(radius: f32, a: Xy<f32>, b: Xy<f32>) -> bool {
    let gap = a.zip(b, |a, b| a.min(b).max(-a.max(b)).max(0.0));
    gap.x * gap.x + gap.y * gap.y < radius * radius
}

impl Shadow {
    /// Distances come out multiplied by `scale`. None if no wall within `radius` faces the light.
    pub fn cast<'a>(center: Xy<f32>, radius: f32, walls: impl Iterator<Item = &'a Edge>, scale: f32) -> Option<Shadow> {
        // One over the distance changes evenly along a wall.
        let mut nearness = None;
        for wall in walls {
            let [a, b] = wall.map(|end| end - center);
            let cross = a.x * b.y - a.y * b.x;
            // A wall blocks only from outside, so a light set in one shines out of it.
            if cross >= 0.0 || !is_within(radius, a, b) {
                continue;
            }
            let nearness = nearness.get_or_insert_with(|| vec![1.0 / FAR; DIRECTIONS]);
            for (side, nearness) in nearness.chunks_exact_mut(PER_SIDE).enumerate() {
                block(nearness, facing(side, a), facing(side, b), cross);
            }
        }
        nearness.map(|nearness| Shadow(std::array::from_fn(|direction| scale / nearness[direction])))
    }

    /// How much of the light reaches `offset` from it, from 0 to 1, if it goes `1 / hardness` into a wall.
    #[inline]
    pub fn passes(&self, offset: Xy<f32>, hardness: f32) -> f32 {
        let side = match offset.x.abs() >= offset.y.abs() {
            true => 2 * usize::from(offset.x < 0.0),
            false => 2 * usize::from(offset.y < 0.0) + 1,
        };
        let point = facing(side, offset);
        let direction = along_side(Xy::new(point.x.max(1e-6), point.y)) + (side * PER_SIDE + DIRECTIONS) as f32;
        let first = direction as i32;
        let depths = [first, first + 1].map(|direction| (point.x - self.0[direction as usize % DIRECTIONS]) * hardness);
        match depths {
            [a, b] if (a <= 0.0) & (b <= 0.0) => 1.0,
            [a, b] if (a >= 1.0) & (b >= 1.0) => 0.0,
            _ => {
                let [a, b] = depths.map(|depth| (1.0 - depth).clamp(0.0, 1.0));
                a + (b - a) * (direction - first as f32)
            }
        }
    }
}

/// Puts the wall from `a` to `b` in the way of those directions of the right side that meet it.
#[inline]
fn block(nearness: &mut [f32], a: Xy<f32>, b: Xy<f32>, cross: f32) {
    if (a.x <= 0.0 && b.x <= 0.0) || (a.y > a.x && b.y > b.x) || (-a.y > a.x && -b.y > b.x) {
        return;
    }
    let after = |end: Xy<f32>| (along_side(end) + 1.0).clamp(0.0, PER_SIDE as f32) as i32;
    let (first, end) = (if b.x > 0.0 { after(b) } else { 0 }, if a.x > 0.0 { after(a) } else { PER_SIDE as i32 });
    let (along, step) = ((b - a).map(|px| px / cross), 2.0 / PER_SIDE as f32);
    for (direction, nearest) in (first..).zip(&mut nearness[first as usize..end.max(first) as usize]) {
        let here = along.y - along.x * ((direction as f32 + 0.5) * step - 1.0);
        *nearest = if here > *nearest { here } else { *nearest };
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::draw::spans::edges_round;

    proptest! {
        #![proptest_config(crate::proptests::repeatable())]

        #[test]
        fn a_box_darkens_what_is_behind_it_on_every_side(angle in 0.0..7.0f64, distance in 15.0..60.0f64) {
            let towards = |angle: f64, length: f64| Xy::new(angle.cos() * length, angle.sin() * length);
            let corners = [(-8.0, -8.0), (8.0, -8.0), (8.0, 8.0), (-8.0, 8.0)];
            let corners = corners.map(|(x, y)| towards(angle, distance) + Xy::new(x, y));
            let shadow = Shadow::cast(Xy::default(), 100.0, edges_round(&corners).collect::<Vec<_>>().iter(), 1.0).unwrap();
            let passes = |angle, length| shadow.passes(towards(angle, length).map(|px| px as f32), 1.0);
            prop_assert_eq!(passes(angle, distance + 20.0), 0.0);
            prop_assert_eq!(passes(angle, distance - 12.0), 1.0);
            for turn in [1.2, 3.0, -1.2] {
                prop_assert_eq!(passes(angle + turn, 90.0), 1.0);
            }
        }
    }
}
