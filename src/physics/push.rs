//! Solids that move: what they push, carry and crush.

use super::crush::pin;
use super::solids::{Meets, Obstacles, blocks, gives_way, shoves};
use crate::geometry::{Axis, Rect, Shape, Units};
use crate::world::{Slot, Solidity, Surface, World};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// What solids and the bodies they move have done so far on one axis in one tick.
pub struct Traffic {
    pub axis: Axis,
    tally: FxHashMap<Slot, Tally>,
    /// Solids known to be unable to go further towards a sign, which spares a stack asking again at each storey.
    jammed: FxHashSet<(Slot, Units)>,
    /// While the solids that ignore obstacles push what they ran into: how far each has just gone.
    driven: FxHashMap<Slot, Units>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    /// How far this solid has moved.
    moved: Units,
    /// How much of its ground's move this body has had.
    carried: Units,
    /// How far it was pushed, and not yet counted as carried.
    pushed: Units,
}

/// A body that a move reaches, and how far the mover goes before this one starts to move.
type Reached = (Slot, Units);

impl Traffic {
    pub fn new(axis: Axis) -> Traffic {
        Traffic { axis, tally: FxHashMap::default(), jammed: FxHashSet::default(), driven: FxHashMap::default() }
    }

    /// Lets solids that have already moved through everything, each by its distance, push what was in their way.
    /// They count as moving at once, so none is hindered by where another was.
    pub fn drive(&mut self, world: &mut World, solids: &[(Slot, Units)]) {
        self.driven.extend(solids.iter().copied());
        for &(solid, distance) in solids {
            self.tally.entry(solid).or_default().moved += distance;
            self.clear_path(world, solid, self.axis, distance);
        }
        self.driven.clear();
        self.jammed.clear();
    }

    /// Pushes the bodies that `solid` went through on its last move, and crushes those that cannot give way.
    fn clear_path(&mut self, world: &mut World, solid: Slot, axis: Axis, distance: Units) {
        let (sign, one_way) = (distance.signum(), world.body(solid).solid == Solidity::OneWay);
        if one_way && (axis == Axis::X || sign > 0) {
            return;
        }
        let (to, from) = (world.body(solid).rect, world.body(solid).rect.moved(axis, -distance));
        let mut bodies = bodies_ahead(world, &from, &from.union(&to), axis, sign, |body| blocks(world, solid, body));
        bodies.sort_by_key(|&(body, gap)| (Reverse(gap), world.identity(body).id));
        let shortfall = |world: &World, body| {
            let rect = world.body(body).rect;
            if rect.overlaps_on(axis.other(), &to) { -to.gap(axis, sign, &rect) } else { 0 }
        };
        for (body, _) in bodies {
            let needed = shortfall(world, body);
            if needed > 0 {
                let moved = self.advance(world, body, axis, needed * sign);
                self.note_push(body, axis, moved);
            }
            if !one_way && shortfall(world, body) > 0 {
                pin(world, body, Surface::Entity(solid), true);
            }
        }
    }

    /// Moves a grounded body by as much of its ground's move as it has not had yet.
    #[inline]
    pub fn carry(&mut self, world: &mut World, rider: Slot) {
        if let Some(Surface::Entity(ground)) = world.body(rider).ground {
            self.carry_on(world, rider, ground);
        }
    }

    fn carry_on(&mut self, world: &mut World, rider: Slot, ground: Slot) {
        let Some(moved) = self.tally.get(&ground).map(|tally| tally.moved) else { return };
        if world.body(rider).velocity.y < 0.0 || !gives_way(world, rider) {
            return;
        }
        let tally = self.tally.entry(rider).or_default();
        let due = moved - std::mem::replace(&mut tally.carried, moved);
        let already = tally.pushed.clamp(due.min(0), due.max(0));
        tally.pushed -= already;
        self.advance(world, rider, self.axis, due - already);

        // A crate that went down a slope takes its rider down too.
        let (rect, below) = (world.body(rider).rect, world.body(ground).rect);
        if self.axis == Axis::X && due != 0 && rect.overlaps_on(Axis::X, &below) {
            self.advance(world, rider, Axis::Y, rect.gap(Axis::Y, 1, &below).max(0));
        }
    }

    /// Moves a dynamic body by up to `delta`, pushing others if it is solid. Returns how far it went.
    #[inline]
    pub fn advance(&mut self, world: &mut World, slot: Slot, axis: Axis, delta: Units) -> Units {
        if delta == 0 {
            return 0;
        }
        if world.body(slot).solid != Solidity::Full {
            return self.step(world, slot, axis, delta);
        }
        let sign = delta.signum();
        let (distance, reached) = self.plan(world, slot, axis, delta);
        for &(body, slack) in reached.iter().skip(1).filter(|(_, slack)| *slack < distance).rev() {
            let moved = self.step(world, body, axis, (distance - slack) * sign);
            self.note_push(body, axis, moved);
        }
        let moved = self.step(world, slot, axis, delta);
        if moved != delta && axis == self.axis {
            self.jammed.insert((slot, sign));
        }
        moved
    }

    /// How far a dynamic solid can go, and whom it reaches: itself first, and each body before those ahead of it.
    ///
    /// It is a shortest-path search over the gaps between bodies, so a wall of crates is looked at once, however
    /// many routes lead to each.
    pub fn plan(&self, world: &World, mover: Slot, axis: Axis, delta: Units) -> (Units, Vec<Reached>) {
        let (sign, mut distance) = (delta.signum(), delta.abs());
        let mut reached: Vec<Reached> = Vec::new();
        let mut seen = FxHashSet::default();
        let mut queue = BinaryHeap::from([Reverse((0, mover))]);
        while let Some(Reverse((slack, slot))) = queue.pop().filter(|next| next.0.0 < distance) {
            if !seen.insert(slot) {
                continue;
            }
            reached.push((slot, slack));
            let rect = world.body(slot).rect;
            let is_jammed = slot != mover && axis == self.axis && self.jammed.contains(&(slot, sign));
            let end = if is_jammed {
                rect
            } else {
                self.travel(world, slot, Meets::Unyielding, axis, (distance - slack) * sign)
            };
            distance = slack + (end.min[axis] - rect.min[axis]).abs();
            if world.body(slot).solid == Solidity::Full && end != rect {
                let ahead = bodies_ahead(world, &rect, &rect.union(&end), axis, sign, |body| shoves(world, slot, body));
                queue.extend(ahead.into_iter().map(|(body, gap)| Reverse((slack + gap, body))));
            }
        }
        let place = |slot| (slot != mover, world.body(slot).rect.front(axis, sign), world.identity(slot).id);
        reached.sort_unstable_by_key(|&(slot, _)| place(slot));
        (distance, reached)
    }

    /// Moves one body as far as nothing at all is in its way.
    #[inline]
    fn step(&mut self, world: &mut World, slot: Slot, axis: Axis, delta: Units) -> Units {
        let (from, solid) = (world.body(slot).rect, world.body(slot).solid);
        if solid == Solidity::Full && axis == Axis::X {
            self.lift_load(world, slot, delta);
        }
        let to = self.travel(world, slot, Meets::All, axis, delta);
        world.move_to(slot, to);
        let moved = to.min[axis] - from.min[axis];
        if solid != Solidity::None && to != from {
            if axis == self.axis {
                self.tally.entry(slot).or_default().moved += moved;
            }
            self.jammed.clear();
            if solid == Solidity::OneWay && to.min.y < from.min.y {
                self.clear_path(world, slot, Axis::Y, to.min.y - from.min.y);
            }
        }
        moved
    }

    /// Raises what is on top of a solid by as much as a slope is about to raise the solid.
    fn lift_load(&mut self, world: &mut World, slot: Slot, delta: Units) {
        let from = world.body(slot).rect;
        let to = self.travel(world, slot, Meets::Unyielding, Axis::X, delta);
        let rise = from.min.y - to.min.y;
        if rise > 0 {
            let path = from.union(&to);
            for (body, _) in bodies_ahead(world, &from, &path, Axis::Y, -1, |body| shoves(world, slot, body)) {
                let needed = (world.body(body).rect.max.y - path.min.y).max(0);
                self.advance(world, body, Axis::Y, -needed);
            }
        }
    }

    #[inline]
    fn travel(&self, world: &World, slot: Slot, meets: Meets, axis: Axis, delta: Units) -> Rect {
        let (obstacles, rect) = (Obstacles::of(world, slot).only(meets), world.body(slot).rect);
        if self.driven.is_empty() || axis != self.axis {
            return obstacles.travel(&rect, axis, delta);
        }
        // A driven solid may have landed on or beyond the body. It still counts as on the side that it came from.
        let sign = delta.signum();
        let adjust = |other, shape: Shape| {
            let Some(&distance) = self.driven.get(&other) else { return Some(shape) };
            let before = shape.rect.moved(axis, -distance);
            if rect.gap(axis, sign, &before) >= 0 {
                let overshoot = rect.gap(axis, sign, &shape.rect).min(0);
                Some(Shape { rect: shape.rect.moved(axis, -overshoot * sign), ..shape })
            } else {
                (before.gap(axis, sign, &rect) < 0 || !rect.overlaps_on(axis.other(), &before)).then_some(shape)
            }
        };
        Obstacles { adjust: Some(&adjust), ..obstacles }.travel(&rect, axis, delta)
    }

    fn note_push(&mut self, body: Slot, axis: Axis, distance: Units) {
        if axis == self.axis && distance != 0 {
            self.tally.entry(body).or_default().pushed += distance;
        }
    }
}

/// The `wanted` bodies that can give way and lie ahead of `from` within `path`, oldest first, each with its gap.
fn bodies_ahead(
    world: &World,
    from: &Rect,
    path: &Rect,
    axis: Axis,
    sign: Units,
    wanted: impl Fn(Slot) -> bool,
) -> Vec<(Slot, Units)> {
    let mut bodies = Vec::new();
    world.each_near(
        path,
        |tag| tag.dynamic,
        |body| {
            let rect = world.body(body).rect;
            let gap = from.gap(axis, sign, &rect);
            if gap >= 0 && rect.overlaps(path) && gives_way(world, body) && wanted(body) {
                bodies.push((body, gap));
            }
        },
    );
    bodies.sort_unstable_by_key(|&(body, _)| world.identity(body).id);
    bodies
}
