//! Bodies inside solids: moving them out, or pinning them where they are.

use super::Arg;
use super::solids::{Meets, Obstacles, blocks, can_crush, rank, refresh_ground, shape_of};
use crate::base::geometry::{Axis, Point, Rect, Units};
use crate::sim::collision::ways_clear;
use crate::sim::world::{BodyFlags, Crush, Slot, Surface, World};
use std::collections::BTreeSet;

/// Pins a body where it is. A moving solid `holds` it until that solid has left.
pub fn pin(world: &mut World, slot: Slot, by: Surface, holds: bool) {
    let by = if let Surface::Entity(other) = by { Some(world.handle(other)) } else { None };
    world.body_mut(slot).flags.insert(BodyFlags::CRUSHED);
    world.relations_mut(slot).crush = Some(Crush { by, holds, new: true });
}

fn is_still_held(world: &World, slot: Slot, crush: Crush) -> bool {
    let inside = |other| blocks(world, other, slot) && shape_of(world, other).holds(&world.body(slot).rect);
    crush.holds && crush.by.and_then(|by| world.find(by)).is_some_and(inside)
}

/// The argument of the `on_crush` that a pinned body is due at the end of this tick's moves, if it is due one.
pub fn settle_crush(world: &mut World, slot: Slot) -> Option<Arg> {
    let crush = world.relations(slot)?.crush?;
    let held = is_still_held(world, slot, crush);
    world.relations_mut(slot).crush = Some(Crush { new: false, ..crush });
    if crush.holds && !held {
        world.release(slot);
        // A crusher that has left may leave the body inside another, which then has it.
        if let Some(holder) = Obstacles::of(world, slot).only(Meets::Solids).holder(&world.body(slot).rect) {
            let holds = matches!(holder, Surface::Entity(other) if can_crush(world, other));
            pin(world, slot, holder, holds);
            return settle_crush(world, slot);
        }
    }
    (held || crush.new).then(|| crush.by.and_then(|by| world.find(by)).map_or(Arg::Nil, Arg::Entity))
}

/// Moves a dynamic body out of any solids it is in, or pins it if there is no way out.
#[inline]
pub fn leave_solids(world: &mut World, slot: Slot) {
    if let Some(holder) = loose_holder(world, slot)
        && !move_out(world, slot)
    {
        pin(world, slot, holder, false);
    }
}

/// [`leave_solids`] for bodies that may be inside each other.
pub fn part_solids(world: &mut World, solids: Vec<Slot>) {
    let mut inside: Vec<Slot> = solids.clone();
    inside.retain(|&slot| loose_holder(world, slot).is_some());
    if inside.is_empty() {
        return;
    }
    // Of two crates inside each other the higher one moves, and so ends up on top.
    inside.sort_by_key(|&slot| (world.body(slot).rect.min.y, rank(world, slot)));
    // One that leaves may make room for one that could not.
    let mut any_left = true;
    while std::mem::take(&mut any_left) {
        inside.retain(|&slot| {
            let leaves = loose_holder(world, slot).is_none() || move_out(world, slot);
            any_left |= leaves;
            !leaves
        });
    }
    // Those that left took their attached solids along, perhaps onto a body that was clear.
    for slot in solids {
        if let Some(holder) = loose_holder(world, slot) {
            pin(world, slot, holder, false);
        }
    }
}

/// The solid that a body is inside and should leave. Frees a pinned body to try, unless a crusher holds it.
#[inline]
fn loose_holder(world: &mut World, slot: Slot) -> Option<Surface> {
    if world.body(slot).is(BodyFlags::CRUSHED) {
        let crush = world.relations(slot).and_then(|relations| relations.crush);
        if crush.is_some_and(|crush| is_still_held(world, slot, crush)) {
            return None;
        }
        world.release(slot);
    }
    Obstacles::of(world, slot).only(Meets::Solids).holder(&world.body(slot).rect)
}

/// False if there is no way out.
#[cold]
fn move_out(world: &mut World, slot: Slot) -> bool {
    let (obstacles, rect) = (Obstacles::of(world, slot).only(Meets::Solids), world.body(slot).rect);
    let mut holders = Vec::new();
    obstacles.each(&rect, |shape, _| holders.extend(shape.holds(&rect).then(|| shape.against(&rect))));
    let way = straight_way_out(&obstacles, &rect, &holders).or_else(|| way_out_of_corner(&obstacles, &rect, &holders));
    let Some(offset) = way else { return false };
    world.move_to(slot, rect.shifted(offset));
    refresh_ground(world, slot);
    true
}

/// The shortest move, of at most a tile, that leaves the solids around `rect` and crosses no other.
fn straight_way_out(obstacles: &Obstacles, rect: &Rect, holders: &[Rect]) -> Option<Point> {
    let [up, down] = ways_clear(rect, Axis::Y, holders.iter().copied())?;
    let [left, right] = ways_clear(rect, Axis::X, holders.iter().copied())?;
    let is_open = |&(axis, delta): &(Axis, Units)| {
        delta.abs() <= obstacles.world.terrain().cell_size()[axis]
            && obstacles.first_hit(rect, axis, delta).is_none()
            && obstacles.holder(&rect.moved(axis, delta)).is_none()
    };
    let ways = [(Axis::Y, up), (Axis::X, left), (Axis::X, right), (Axis::Y, down)];
    ways.into_iter().filter(is_open).min_by_key(|(_, delta)| delta.abs()).map(|(axis, delta)| Point::along(axis, delta))
}

/// For a body sunk in both a floor and a wall: the shortest diagonal move that clears them. It is shorter than the
/// body on each axis, so it cannot cross another solid.
fn way_out_of_corner(obstacles: &Obstacles, rect: &Rect, holders: &[Rect]) -> Option<Point> {
    let shifts = |axis: Axis| {
        let most = obstacles.world.terrain().cell_size()[axis].min(rect.size()[axis] - 1);
        let ways = holders.iter().filter_map(|&holder| ways_clear(rect, axis, std::iter::once(holder))).flatten();
        ways.filter(|shift| shift.abs() <= most).collect::<BTreeSet<Units>>()
    };
    let (across, down) = (shifts(Axis::X), shifts(Axis::Y));
    let ways = down.iter().flat_map(|&y| across.iter().map(move |&x| Point::new(x, y)));
    ways.filter(|&way| obstacles.holder(&rect.shifted(way)).is_none()).min_by_key(|way| way.x.abs() + way.y.abs())
}
