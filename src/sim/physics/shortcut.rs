//! Most bodies, in most ticks, are in open air or on a level floor. Each remembers the opening around it, and while it
//! stays there the answers are known without looking at a solid. Debug builds check them against the long way.

use super::movement::distance_this_tick;
use super::solids::Obstacles;
use crate::base::geometry::{Axis, Rect};
use crate::sim::tiles::TileId;
use crate::sim::world::{BodyFlags, Slot, Surface, World};

const COMPLICATED: BodyFlags = BodyFlags::CRUSHED
    .union(BodyFlags::PASSING)
    .union(BodyFlags::ATTACHED)
    .union(BodyFlags::HAS_CHILDREN)
    .union(BodyFlags::YET_TO_LAND)
    .union(BodyFlags::UPSIDE_DOWN);

/// Whether nothing that could block this body is in `area`, and no solid entity is beside it.
#[inline(always)]
pub fn is_clear(world: &mut World, slot: Slot, area: &Rect) -> bool {
    let body = world.body(slot);
    let solid_may_be_near = || body.is(BodyFlags::NEAR_SOLID) || !body.bounds.contains(&area.grown(1, 1));
    if body.is(COMPLICATED) || (world.has_solid_entities() && solid_may_be_near()) {
        return false;
    }
    (body.opening_version == world.terrain_version() && body.opening.space.contains(area))
        || find_opening(world, slot, area)
}

#[inline(never)]
fn find_opening(world: &mut World, slot: Slot, area: &Rect) -> bool {
    world.spend(world.terrain().cells_in(area));
    if !world.may_work_on(slot) {
        return false;
    }
    let (Some(opening), version) = (world.terrain().opening(area), world.terrain_version()) else { return false };
    let body = world.body_mut(slot);
    (body.opening, body.opening_version) = (opening, version);
    true
}

/// The floor of its opening, for a body that [`is_clear`] and rests on it.
#[inline(always)]
fn floor_under(world: &World, slot: Slot) -> Option<TileId> {
    let body = world.body(slot);
    body.opening
        .floor
        .filter(|_| body.rect.max.y == body.opening.space.rect().max.y && world.motion(slot).passes_through == 0)
}

/// Makes the whole move of a dynamic body that is not solid, if it meets nothing new. Its ground is then up to date.
#[inline(always)]
pub fn glide(world: &mut World, slot: Slot, axis: Axis) -> bool {
    let distance = distance_this_tick(world, slot, axis);
    let (rect, ground) = (world.body(slot).rect, world.body(slot).ground);
    let rests = match ground {
        Some(Surface::Entity(_)) => return false,
        Some(Surface::Tile(_)) => axis == Axis::X || distance >= 0,
        None => false,
    };
    let distance_gone = if rests && axis == Axis::Y { 0 } else { distance };
    if !is_clear(world, slot, &rect.swept(axis, distance_gone)) {
        return false;
    }
    let floor = if rests { floor_under(world, slot).map(Surface::Tile) } else { None };
    if rests && floor.is_none() {
        return false;
    }
    let end = rect.moved(axis, distance_gone);
    if cfg!(debug_assertions) {
        // Under a bound of its own, so that a debug build counts the phase's work as any other does.
        let (obstacles, bound) = (Obstacles::of(world, slot), world.begin_bound());
        assert_eq!(end, obstacles.travel(&rect, axis, distance));
        assert!(!rests || floor == obstacles.first_hit(&end, Axis::Y, 1).map(|hit| hit.surface));
        assert_eq!(world.end_bound(bound), Ok(()));
    }

    let body = world.body_mut(slot);
    (body.ground, body.slope) = (floor, 0.0);
    if distance_gone != distance {
        body.velocity.y = 0.0;
    } else if distance != 0 {
        world.move_to(slot, end);
    }
    true
}
