//! Moving a dynamic body, and pushing those in its way.

use super::solids::{Meets, Obstacles, gives_way, is_loose_solid, rank, shoves};
use crate::base::geometry::{Axis, Rect, Units};
use crate::sim::world::{BodyFlags, STEPS_FOR_A_SEARCH, Slot, Solidity, World};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// What solids and the bodies they move have done so far on one axis in one tick.
pub struct Traffic {
    pub axis: Axis,
    pub(super) tally: FxHashMap<Slot, Tally>,
    /// By solid: the solids that stand on it, or did earlier in this phase.
    pub(super) riders: FxHashMap<Slot, FxHashSet<Slot>>,
    /// Solids that have moved, and whose riders are yet to follow.
    pub(super) shifted: Vec<Slot>,
    /// How far `surface_vx` takes each body that stands on such a surface.
    pub(super) belts: FxHashMap<Slot, Units>,
    /// The solids that are in `belts`, until they have been carried.
    pub(super) conveyed: Vec<Slot>,
    /// Bodies known to be stuck in a direction. It saves searching a stack again for each body in it.
    jammed: FxHashSet<(Slot, Units, Force)>,
    /// While the solids that nothing stops push what they ran into: where each was, and where it is.
    pub(super) driven: FxHashMap<Slot, [Rect; 2]>,
    /// Where the bodies that they have pushed were before.
    pub(super) origins: FxHashMap<Slot, Rect>,
    /// How many bodies are in the middle of pushing with such solids, and the first that was one too many.
    pub(super) relay: usize,
    pub(super) too_deep: Option<Slot>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    /// How far this solid has moved.
    pub moved: Units,
    /// How far this body has been carried by its ground so far.
    pub carried: Units,
    /// How far it was pushed, and not yet counted as carried.
    pub pushed: Units,
}

/// What is behind a push.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Force {
    /// A dynamic solid's own velocity. It passes from solid to solid.
    Own,
    /// A lift or a ram. It also passes through a body that is not solid to the crate beyond, rather than crush it.
    Outside,
}

/// A body that a move reaches, and how far the mover goes before this one starts to move.
type Reached = (Slot, Units);

impl Traffic {
    pub fn new(axis: Axis) -> Traffic {
        let (tally, riders, shifted, belts, conveyed, jammed, driven, origins) = Default::default();
        Traffic { axis, tally, riders, shifted, belts, conveyed, jammed, driven, origins, relay: 0, too_deep: None }
    }

    /// To be called when anything has moved or changed.
    #[inline]
    pub fn forget_jams(&mut self) {
        if !self.jammed.is_empty() {
            self.jammed.clear();
        }
    }

    /// Moves a dynamic body by up to `delta`, pushing others if it is solid. Returns how far it went.
    #[inline]
    pub fn advance(&mut self, world: &mut World, slot: Slot, axis: Axis, delta: Units, force: Force) -> Units {
        match world.body(slot).solid {
            _ if delta == 0 => 0,
            Solidity::Full => self.shove(world, slot, axis, delta, force),
            Solidity::None | Solidity::OneWay => self.step(world, slot, axis, delta),
        }
    }

    /// Pushes a body by up to `delta`, and with it whatever is in its way.
    pub(super) fn push(&mut self, world: &mut World, slot: Slot, axis: Axis, delta: Units) {
        let moved = self.shove(world, slot, axis, delta, Force::Outside);
        self.note_push(slot, axis, moved);
    }

    fn shove(&mut self, world: &mut World, slot: Slot, axis: Axis, delta: Units, force: Force) -> Units {
        let (sign, start) = (delta.signum(), world.body(slot).rect.min[axis]);
        let (distance, reached) = self.plan(world, slot, axis, delta, force);
        let goals: Vec<(Slot, Units)> = (reached.iter().skip(1).filter(|(_, slack)| *slack < distance))
            .map(|&(body, slack)| (body, world.body(body).rect.min[axis] + (distance - slack) * sign))
            .collect();
        // A body may be moved out of turn, by a solid attached to one ahead of it, so each aims for a place.
        let remainder =
            |world: &World, body, goal: Units| ((goal - world.body(body).rect.min[axis]) * sign).max(0) * sign;
        for (body, goal) in goals.into_iter().rev() {
            if gives_way(world, body) {
                let moved = self.step(world, body, axis, remainder(world, body, goal));
                self.note_push(body, axis, moved);
            }
        }
        if gives_way(world, slot) {
            self.step(world, slot, axis, remainder(world, slot, start + delta));
        }
        let moved = world.body(slot).rect.min[axis] - start;
        if moved.abs() < delta.abs() && axis == self.axis {
            self.jammed.insert((slot, sign, force));
        }
        moved.clamp(delta.min(0), delta.max(0))
    }

    /// How far a body that pushes can go, and whom it reaches: itself first, and each body before those ahead of it.
    ///
    /// It is a shortest-path search over the gaps between bodies, so a wall of crates is looked at once, however
    /// many routes lead to each.
    pub fn plan(&self, world: &World, mover: Slot, axis: Axis, delta: Units, force: Force) -> (Units, Vec<Reached>) {
        let (sign, mut distance) = (delta.signum(), delta.abs());
        let meets = if force == Force::Own { Meets::Unyielding } else { Meets::Immovable };
        let mut reached: Vec<Reached> = Vec::new();
        let mut seen = FxHashSet::default();
        let mut queue = BinaryHeap::from([Reverse((0, rank(world, mover), mover))]);
        while let Some(Reverse((slack, _, slot))) = queue.pop().filter(|next| next.0.0 < distance) {
            if !seen.insert(slot) {
                continue;
            }
            reached.push((slot, slack));
            let rect = world.body(slot).rect;
            let is_jammed = slot != mover && axis == self.axis && self.jammed.contains(&(slot, sign, force));
            let end = if is_jammed { rect } else { self.travel(world, slot, meets, axis, (distance - slack) * sign) };
            distance = slack + (end.min[axis] - rect.min[axis]).abs();
            if end != rect {
                let pushes = |body| {
                    (shoves(world, slot, body) && gives_way(world, body))
                        || (force == Force::Outside && is_loose_solid(world, body, slot))
                };
                let among = if world.body(slot).solid == Solidity::Full { Among::All } else { Among::Solids };
                let ahead = bodies_ahead(world, slot, &rect, &rect.union(&end), (axis, sign), among, pushes);
                queue.extend(ahead.into_iter().map(|(body, gap)| Reverse((slack + gap, rank(world, body), body))));
            }
        }
        reached.sort_unstable_by_key(|&(slot, _)| {
            (slot != mover, world.body(slot).rect.front(axis, sign), rank(world, slot))
        });
        (distance, reached)
    }

    /// Moves one body as far as nothing at all is in its way.
    #[inline]
    fn step(&mut self, world: &mut World, slot: Slot, axis: Axis, delta: Units) -> Units {
        if world.body(slot).solid == Solidity::Full && axis == Axis::X {
            self.lift_load(world, slot, delta);
        }
        let (from, to) = (world.body(slot).rect, self.travel(world, slot, Meets::All, axis, delta));
        self.displace(world, slot, to);
        to.min[axis] - from.min[axis]
    }

    /// Puts a dynamic body where it has been found to fit, and lets it and its attachments act on their riders.
    #[inline]
    pub fn displace(&mut self, world: &mut World, slot: Slot, to: Rect) {
        let offset = to.min - world.body(slot).rect.min;
        if offset == Default::default() || !world.may_work_on(slot) {
            return;
        }
        if !self.driven.is_empty() {
            self.origins.entry(slot).or_insert(world.body(slot).rect);
        }
        world.move_to(slot, to);
        self.forget_jams();
        if world.body(slot).solid != Solidity::None || world.body(slot).is(BodyFlags::HAS_CHILDREN) {
            self.follow_through(world, slot, offset);
        }
    }

    #[inline]
    pub(super) fn travel(&self, world: &World, slot: Slot, meets: Meets, axis: Axis, delta: Units) -> Rect {
        let (obstacles, rect) = (Obstacles::of(world, slot).only(meets), world.body(slot).rect);
        if self.driven.is_empty() {
            return obstacles.travel(&rect, axis, delta);
        }
        let adjust = |other, shape| self.as_met(other, shape, (slot, &rect), axis, delta.signum());
        Obstacles { adjust: Some(&adjust), ..obstacles }.travel(&rect, axis, delta)
    }

    fn note_push(&mut self, body: Slot, axis: Axis, distance: Units) {
        if axis == self.axis && distance != 0 {
            self.tally.entry(body).or_default().pushed += distance;
        }
    }
}

/// Which dynamic bodies a search looks at. It passes over a crowd of the rest in one step.
#[derive(Clone, Copy, PartialEq)]
pub enum Among {
    All,
    Solids,
}

/// The `wanted` dynamic bodies that lie ahead of `mover`, at `from`, within `path`: farthest first, each with its gap.
pub fn bodies_ahead(
    world: &World,
    mover: Slot,
    from: &Rect,
    path: &Rect,
    (axis, sign): (Axis, Units),
    among: Among,
    wanted: impl Fn(Slot) -> bool,
) -> Vec<(Slot, Units)> {
    let mut bodies = Vec::new();
    if !world.may_work_on(mover) {
        return bodies;
    }
    world.each_near(
        path,
        |tag| tag.dynamic && (tag.solid || among == Among::All),
        |body| {
            let rect = world.body(body).rect;
            let gap = from.gap(axis, sign, &rect);
            if gap >= 0 && rect.overlaps(path) && wanted(body) {
                bodies.push((body, gap));
            }
        },
    );
    world.spend(bodies.len() * STEPS_FOR_A_SEARCH);
    bodies.sort_unstable_by_key(|&(body, gap)| (Reverse(gap), rank(world, body)));
    bodies
}
