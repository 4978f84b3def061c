//! Bodies inside solids: moving them out, or pinning them where they are.

use super::Arg;
use super::solids::{Meets, Obstacles, blocks, refresh_ground, shape_of};
use crate::collision::ways_clear;
use crate::geometry::{Axis, Point, Rect, Units};
use crate::world::{BodyFlags, Crush, Slot, Surface, World};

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
            let holds = matches!(holder, Surface::Entity(_));
            pin(world, slot, holder, holds);
            return settle_crush(world, slot);
        }
    }
    (held || crush.new).then(|| crush.by.and_then(|by| world.find(by)).map_or(Arg::Nil, Arg::Entity))
}

/// Moves a dynamic body out of any solids it is in, or pins it if there is no way out.
#[inline]
pub fn leave_solids(world: &mut World, slot: Slot) {
    if world.body(slot).is(BodyFlags::CRUSHED) {
        if world
            .relations(slot)
            .and_then(|relations| relations.crush)
            .is_some_and(|crush| is_still_held(world, slot, crush))
        {
            return;
        }
        world.release(slot);
    }
    let (obstacles, rect) = (Obstacles::of(world, slot).only(Meets::Solids), world.body(slot).rect);
    let Some(holder) = obstacles.holder(&rect) else { return };
    match way_out(&obstacles, &rect) {
        Some(offset) => {
            world.move_to(slot, rect.shifted(offset));
            refresh_ground(world, slot);
        }
        None => pin(world, slot, holder, false),
    }
}

/// The shortest move, of at most a tile, that leaves the solids around `rect` and crosses no other.
#[cold]
fn way_out(obstacles: &Obstacles, rect: &Rect) -> Option<Point> {
    let mut holders = Vec::new();
    obstacles.each(rect, |shape, _| holders.extend(shape.holds(rect).then(|| shape.against(rect))));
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
