//! Bodies inside solids: moving them out, or pinning them where they are.

use super::Arg;
use super::solids::{Meets, Obstacles, blocks, can_crush, rank, refresh_ground, shape_of};
use crate::base::geometry::{Axis, Point, Rect, Units, Xy};
use crate::sim::collision::{Clearing, ways_clear};
use crate::sim::world::{BodyFlags, Crush, STEPS_FOR_A_FIND, Slot, Surface, World};
use std::cell::RefCell;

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

/// Updates a pinned body after this tick's moves. If `on_crush` is to be called, returns its argument.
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
    inside.retain(|&slot| {
        loosen(world, slot) && Obstacles::of(world, slot).only(Meets::Solids).hold(&world.body(slot).rect)
    });
    if inside.is_empty() {
        return;
    }
    // Of two crates inside each other the higher one moves, and so ends up on top.
    inside.sort_by_key(|&slot| (world.body(slot).head(), rank(world, slot)));
    // One that leaves may make room for one that could not.
    let mut any_left = true;
    while std::mem::take(&mut any_left) {
        inside.retain(|&slot| {
            let leaves = move_out(world, slot);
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

/// The solid that a body is inside and should leave.
#[inline]
fn loose_holder(world: &mut World, slot: Slot) -> Option<Surface> {
    loosen(world, slot).then(|| Obstacles::of(world, slot).only(Meets::Solids).holder(&world.body(slot).rect))?
}

/// Frees a pinned body to try to leave. False if a crusher holds it.
#[inline]
fn loosen(world: &mut World, slot: Slot) -> bool {
    if world.body(slot).is(BodyFlags::CRUSHED) {
        let crush = world.relations(slot).and_then(|relations| relations.crush);
        if crush.is_some_and(|crush| is_still_held(world, slot, crush)) {
            return false;
        }
        world.release(slot);
    }
    true
}

/// Moves a body out of any solids that it is in. False if there is no way out.
#[cold]
pub fn move_out(world: &mut World, slot: Slot) -> bool {
    let (obstacles, rect) = (Obstacles::of(world, slot).only(Meets::Solids), world.body(slot).rect);
    let Some(holders) = Holders::of(&obstacles, &rect) else { return true };
    let way =
        straight_way_out(&obstacles, &rect, holders.all).or_else(|| way_out_of_corner(&obstacles, &rect, holders));
    let Some(offset) = way.filter(|_| world.may_work_on(slot)) else { return false };
    world.move_to(slot, rect.shifted(offset));
    refresh_ground(world, slot);
    true
}

/// The solids that a body is inside.
struct Holders {
    /// A box around them.
    all: Rect,
    /// How far a diagonal way out may go: less than the body's size, so that it cannot cross another solid.
    most: Point,
    /// The moves within that which just clear one of them.
    shifts: Xy<Vec<Units>>,
}

impl Holders {
    fn of(obstacles: &Obstacles, rect: &Rect) -> Option<Holders> {
        let (cell, size) = (obstacles.world.terrain().cell_size(), rect.size());
        let most = Point::new(cell.x.min(size.x - 1), cell.y.min(size.y - 1));
        let (mut all, mut shifts) = (None::<Rect>, Xy::<Vec<Units>>::default());
        obstacles.each(rect, |shape, _| {
            if shape.holds(rect) {
                let face = shape.against(rect);
                all = Some(all.map_or(face, |all| all.union(&face)));
                for axis in [Axis::X, Axis::Y] {
                    let ways = ways_clear(rect, axis, std::iter::once(face)).into_iter().flatten();
                    ways.filter(|shift| shift.abs() <= most[axis]).for_each(|shift| shifts[axis].push(shift));
                }
            }
        });
        Some(Holders { all: all?, most, shifts })
    }
}

/// The shortest move, of at most a tile, that leaves the solids around `rect` and crosses no other.
fn straight_way_out(obstacles: &Obstacles, rect: &Rect, holders: Rect) -> Option<Point> {
    let [north, south] = ways_clear(rect, Axis::Y, std::iter::once(holders))?;
    let [up, down] = if obstacles.down() > 0 { [north, south] } else { [south, north] };
    let [left, right] = ways_clear(rect, Axis::X, std::iter::once(holders))?;
    let is_open = |&(axis, delta): &(Axis, Units)| {
        delta.abs() <= obstacles.world.terrain().cell_size()[axis]
            && !obstacles.hold(&rect.moved(axis, delta))
            && obstacles.first_hit(rect, axis, delta).is_none()
    };
    let ways = [(Axis::Y, up), (Axis::X, left), (Axis::X, right), (Axis::Y, down)];
    ways.into_iter().filter(is_open).min_by_key(|(_, delta)| delta.abs()).map(|(axis, delta)| Point::along(axis, delta))
}

/// For a body sunk in both a floor and a wall: the shortest diagonal move that clears them.
fn way_out_of_corner(obstacles: &Obstacles, rect: &Rect, Holders { most, mut shifts, .. }: Holders) -> Option<Point> {
    if shifts.x.is_empty() || shifts.y.is_empty() {
        return None;
    }
    // Worked out upright, so that of two ways as short an upside-down body too takes the one towards its head.
    let down = obstacles.down();
    shifts.y.iter_mut().for_each(|shift| *shift *= down);
    let (world, clearing) = (obstacles.world, RefCell::new(Clearing::new(rect.upright(down), most)));
    obstacles.each_that(
        &rect.grown(most.x, most.y),
        |other| clearing.borrow().is_narrowed_by(&world.body(other).rect.upright(down)),
        |shape, _| clearing.borrow_mut().avoid(&shape.upright(down)),
    );
    let way = clearing.into_inner().shortest(shifts, |looks| {
        world.spend(looks * STEPS_FOR_A_FIND);
        world.may_work_on(obstacles.mover)
    });
    way.map(|way| Point::new(way.x, way.y * down))
}
