//! Riders: bodies that move with the solid they stand on.

use super::belts::belt_distance;
use super::movement::bears_a_solid;
use super::push::{Among, Force, Traffic, bodies_ahead};
use super::solids::{Meets, Obstacles, gives_way, rank, refresh_ground, shoves};
use crate::base::geometry::{Axis, Point, Units};
use crate::sim::world::{STEPS_FOR_A_SEARCH, Slot, Surface, World};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// How many places along one move are tried, at most, to find the top of a hill that it crosses.
const MOST_SOUNDINGS: Units = 64;

/// Through attachments, a rider can push what it stands on and be carried again. This ends such a circle.
const MOST_CARRIES: u8 = 4;

impl Traffic {
    /// Moves a grounded body along with its ground and any conveyor, by the part of their move that it has not made
    /// yet.
    #[inline]
    pub fn carry(&mut self, world: &mut World, rider: Slot) {
        match world.body(rider).ground {
            Some(Surface::Entity(ground)) => self.carry_on(world, rider, ground),
            Some(Surface::Tile(_)) if self.belt_of(rider) != 0 => {
                self.catch_up(world, rider, self.belt_of(rider));
            }
            _ => {}
        }
    }

    /// Notes how far the surface under a body is to take it, and returns whether it does at all.
    #[inline]
    pub fn board_belt(&mut self, world: &World, rider: Slot) -> bool {
        let distance = if self.axis == Axis::X { belt_distance(world, rider) } else { 0 };
        if distance != 0 {
            self.belts.insert(rider, distance);
        }
        distance != 0
    }

    #[inline]
    fn belt_of(&self, rider: Slot) -> Units {
        self.belts.get(&rider).copied().unwrap_or(0)
    }

    /// Carries the solids whose ground has moved, and those on top of them: from the bottom up, and in each storey
    /// those on the fastest surface first, and of those the leading one.
    pub fn carry_solids(&mut self, world: &mut World) {
        let (mut queue, mut carries) = (BinaryHeap::new(), FxHashMap::<Slot, u8>::default());
        loop {
            let (grounds, conveyed) = (std::mem::take(&mut self.shifted), std::mem::take(&mut self.conveyed));
            let grounds = grounds.into_iter().filter(|&ground| world.may_work_on(ground));
            for &rider in grounds.filter_map(|ground| self.riders.get(&ground)).flatten().chain(&conveyed) {
                world.spend(STEPS_FOR_A_SEARCH);
                let (rect, belt) = (world.body(rider).rect, self.belt_of(rider));
                let sign = (self.ground_has_moved(world, rider) + belt).signum();
                let front = if sign == 0 { Units::MIN } else { rect.front(self.axis, sign) };
                queue.push((world.body(rider).feet(), belt.abs(), front, Reverse(rank(world, rider)), rider));
            }
            let Some((.., rider)) = queue.pop() else { return };
            let count = carries.entry(rider).or_default();
            if *count < MOST_CARRIES {
                let before = world.body(rider).rect;
                self.carry(world, rider);
                *count += u8::from(world.body(rider).rect != before);
            }
        }
    }

    /// Notes that a solid has just come to stand on its ground, so the ground's earlier moves in this phase do not
    /// carry it.
    pub fn board(&mut self, world: &World, rider: Slot) {
        let Some(Surface::Entity(ground)) = world.body(rider).ground else { return };
        let moved = self.ground_has_moved(world, rider);
        if moved != 0 || self.tally.contains_key(&rider) {
            let tally = self.tally.entry(rider).or_default();
            (tally.carried, tally.pushed) = (moved, 0);
        }
        self.riders.entry(ground).or_default().insert(rider);
    }

    pub(super) fn note_move(&mut self, solid: Slot, offset: Point) {
        self.tally.entry(solid).or_default().moved += offset[self.axis];
        self.shifted.push(solid);
    }

    fn ground_has_moved(&self, world: &World, rider: Slot) -> Units {
        let Some(Surface::Entity(ground)) = world.body(rider).ground else { return 0 };
        self.tally.get(&ground).map_or(0, |tally| tally.moved)
    }

    /// Moves a rider by what it still lacks of `whole`. False if it is not one to be carried.
    fn catch_up(&mut self, world: &mut World, rider: Slot, whole: Units) -> bool {
        if world.body(rider).rises() || !gives_way(world, rider) {
            return false;
        }
        let tally = self.tally.entry(rider).or_default();
        let due = whole - std::mem::replace(&mut tally.carried, whole);
        let already = tally.pushed.clamp(due.min(0), due.max(0));
        tally.pushed -= already;
        self.advance(world, rider, self.axis, due - already, Force::Outside);
        true
    }

    fn carry_on(&mut self, world: &mut World, rider: Slot, ground: Slot) {
        let (moved, belt) = (self.tally.get(&ground).map(|tally| tally.moved), self.belt_of(rider));
        if (moved.is_none() && belt == 0) || !self.catch_up(world, rider, moved.unwrap_or(0) + belt) {
            return;
        }
        let (rect, down, below) = (world.body(rider).rect, world.body(rider).down(), world.body(ground).rect);
        let gap = rect.gap(Axis::Y, down, &below);
        if self.axis == Axis::Y && gap != 0 {
            // Something else has caught it.
            refresh_ground(world, rider);
            if bears_a_solid(world, rider) {
                self.board(world, rider);
            }
        } else if gap > 0 && rect.overlaps_on(Axis::X, &below) && gives_way(world, rider) {
            // A crate that went down a slope takes its rider down too.
            self.advance(world, rider, Axis::Y, gap * down, Force::Outside);
        }
    }

    /// Raises what is on top of a solid by as much as slopes are about to raise the solid.
    pub(super) fn lift_load(&mut self, world: &mut World, slot: Slot, delta: Units) {
        let (from, up) = (world.body(slot).rect, -world.body(slot).down());
        if !world.may_work_on(slot) || !Obstacles::of(world, slot).any_incline(&from.swept(Axis::X, delta)) {
            return;
        }
        // The box rests on a crest for its whole width, so looking once a width misses none.
        let soundings = (delta.abs() / from.size().x + 1).min(MOST_SOUNDINGS);
        let stops =
            (1..=soundings).map(|n| self.travel(world, slot, Meets::Unyielding, Axis::X, delta * n / soundings));
        let path = stops.fold(from, |path, stop| path.union(&stop));
        for (body, _) in
            bodies_ahead(world, slot, &from, &path, (Axis::Y, up), Among::All, |body| shoves(world, slot, body))
        {
            let needed = -path.gap(Axis::Y, up, &world.body(body).rect);
            if needed > 0 && gives_way(world, body) {
                self.push(world, body, Axis::Y, needed * up);
            }
        }
    }
}
