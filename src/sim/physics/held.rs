//! Attachments that collide. Each is a dynamic body with no velocity, which makes for its offset once all others have
//! moved, and so is stopped, pushed and crushed as they are.

use super::crush::move_out;
use super::one_ways::forget_passed_solids;
use super::push::{Force, Traffic};
use super::solids::{Meets, Obstacles, gives_way, rank};
use crate::base::geometry::Axis;
use crate::sim::world::{Attachment, BodyFlags, Slot, Surface, World};

/// Up or down first, as in a tick, and again in case a ledge was in the way.
const WAY_TO_OFFSET: [Axis; 3] = [Axis::Y, Axis::X, Axis::Y];

/// Fails if that would make a loop. A body that is already held by that parent goes to its new offset in the next moves.
pub fn attach(world: &mut World, child: Slot, attachment: Attachment) -> Result<(), String> {
    let was_held = world.attachment(child).is_some_and(|old| old.collides && old.parent == attachment.parent);
    world.attach(child, attachment)?;
    if attachment.collides && !was_held {
        world.strayed.push(world.handle(child));
    }
    seat_outside_phases(world)
}

/// Detaches a child. If its parent has just been teleported, a held body is first brought to a place where it fits.
pub fn detach(world: &mut World, child: Slot) -> Result<(), String> {
    let seated = seat_outside_phases(world);
    world.detach(child);
    seated
}

fn seat_outside_phases(world: &mut World) -> Result<(), String> {
    let bound = world.begin_bound();
    seat_strayed(world);
    world.end_bound(bound)
}

/// Puts held bodies that a teleport has taken along on the same side of any wall as their parents.
#[inline]
pub fn seat_strayed(world: &mut World) {
    if world.strayed.is_empty() {
        return;
    }
    let mut strayed: Vec<Slot> = world.strayed.iter().filter_map(|&handle| world.find(handle)).collect();
    strayed.retain(|&slot| world.body(slot).is(BodyFlags::HELD));
    // Seating one takes along those that it holds, so their turn comes after.
    let families = std::iter::successors(Some(strayed), |parents| {
        Some(parents.iter().flat_map(|&parent| world.children(parent)).copied().collect::<Vec<_>>())
            .filter(|children| !children.is_empty())
    });
    let mut held: Vec<Slot> = families.flatten().filter(|&slot| world.body(slot).is(BodyFlags::HELD)).collect();
    sort_parents_first(world, &mut held);
    held.dedup();
    held.into_iter().for_each(|slot| seat(world, slot));
    world.strayed.clear();
}

fn sort_parents_first(world: &World, held: &mut [Slot]) {
    held.sort_by_cached_key(|&slot| (world.lineage(slot).count(), rank(world, slot)));
}

/// Puts a held body on its parent, and takes it from there towards its offset. With no room there, it stays.
fn seat(world: &mut World, slot: Slot) {
    let (Some(parent), Some(goal)) = (world.parent(slot), world.place_on_parent(slot)) else { return };
    let was = world.body(slot).rect;
    world.put(slot, world.body(parent).resized(was.size()).min);
    let mut rect = was;
    if move_out(world, slot) && world.body(slot).rect.overlaps(&world.body(parent).rect) {
        let obstacles = Obstacles::of(world, slot).only(Meets::Solids);
        let towards_goal = |rect, axis| obstacles.travel(&rect, axis, goal.min[axis] - rect.min[axis]);
        rect = WAY_TO_OFFSET.into_iter().fold(world.body(slot).rect, towards_goal);
    }
    world.put(slot, rect.min);
    world.begin_path(slot);
}

impl Traffic {
    /// Moves the `held` bodies. `eventful` has the bodies that may be riding them, and gains all that they disturb.
    #[inline(never)]
    pub(super) fn move_held(&mut self, world: &mut World, held: &mut [Slot], eventful: &mut Vec<Slot>) {
        // Bodies that are not solid have had their turn, and from here on are carried as solids are.
        for &rider in eventful.iter() {
            match world.body(rider).ground {
                Some(Surface::Entity(_)) if self.axis == Axis::Y => self.board(world, rider),
                Some(Surface::Entity(ground)) => drop(self.riders.entry(ground).or_default().insert(rider)),
                _ => {}
            }
        }
        sort_parents_first(world, held);
        // A slope that its parent has just climbed calls for a move on y too.
        let axes = if self.axis == Axis::Y { &WAY_TO_OFFSET[..1] } else { &WAY_TO_OFFSET };
        for (slot, &axis) in held.iter().flat_map(|&slot| axes.iter().map(move |axis| (slot, axis))) {
            let is_free = world.body(slot).is(BodyFlags::HELD) && gives_way(world, slot) && world.may_work_on(slot);
            if let Some(goal) = world.place_on_parent(slot).filter(|_| is_free) {
                self.advance(world, slot, axis, goal.min[axis] - world.body(slot).rect.min[axis], Force::Own);
                self.carry_solids(world);
                if world.body(slot).is(BodyFlags::PASSING) {
                    forget_passed_solids(world, slot, axis);
                }
            }
        }
        eventful.extend(self.tally.keys().chain(&*held).filter(|&&slot| world.body(slot).is_dynamic()));
        eventful.sort_unstable();
        eventful.dedup();
    }
}
