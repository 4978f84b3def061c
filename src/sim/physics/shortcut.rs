//! Most bodies, in most ticks, are in open air or on a level floor. Each remembers the opening around it, and while it
//! stays there the answers are known without looking at a solid. Debug builds check them against the long way.

use super::movement::{distance_at, distance_this_tick, is_past_limit};
use super::solids::Obstacles;
use crate::base::geometry::{Axis, Rect, Units};
use crate::sim::tiles::{Opening, TileId};
use crate::sim::world::{Body, BodyFlags, Motion, Slot, Surface, World};

const COMPLICATED: BodyFlags = BodyFlags::CRUSHED
    .union(BodyFlags::PASSING)
    .union(BodyFlags::ATTACHED)
    .union(BodyFlags::HAS_CHILDREN)
    .union(BodyFlags::YET_TO_LAND)
    .union(BodyFlags::UPSIDE_DOWN);

/// What a body's opening must be held against.
#[derive(Clone, Copy)]
pub struct Surroundings {
    terrain_version: u32,
    has_solid_entities: bool,
}

impl Surroundings {
    #[inline(always)]
    pub fn of(world: &World) -> Surroundings {
        Surroundings { terrain_version: world.terrain_version(), has_solid_entities: world.has_solid_entities() }
    }

    /// Whether tiles are all that `body` could meet in `area`.
    #[inline(always)]
    fn leave_only_tiles(self, body: &Body, area: &Rect) -> bool {
        let solid_may_be_near = || body.is(BodyFlags::NEAR_SOLID) || !body.bounds.contains(&area.grown(1, 1));
        !(body.is(COMPLICATED) || (self.has_solid_entities && solid_may_be_near()))
    }

    #[inline(always)]
    fn are_known_open(self, body: &Body, area: &Rect) -> bool {
        body.opening_version == self.terrain_version && body.opening.space.contains(area)
    }

    /// Whether `body` is known to be clear, without a look at the terrain.
    #[inline(always)]
    pub fn leave_clear(self, body: &Body) -> bool {
        self.leave_only_tiles(body, &body.rect) && self.are_known_open(body, &body.rect)
    }
}

/// Whether nothing that could block this body is where it is, and no solid entity is beside it.
pub fn is_clear(world: &mut World, slot: Slot) -> bool {
    let (around, body) = (Surroundings::of(world), world.body(slot));
    around.leave_clear(body) || (around.leave_only_tiles(body, &body.rect) && find_opening(world, slot, body.rect))
}

fn find_opening(world: &mut World, slot: Slot, area: Rect) -> bool {
    let body = world.body(slot);
    world.spend(world.terrain().cells_in(&area));
    if !world.may_work_on(slot) {
        return false;
    }
    let heading = if body.ground.is_some() { distance_at(body.velocity.x).signum() } else { 0 };
    let Some(opening) = world.terrain().opening(&area, heading) else { return false };
    let (version, body) = (world.terrain_version(), world.body_mut(slot));
    (body.opening, body.opening_version) = (opening, version);
    true
}

/// A move that meets nothing.
#[derive(Clone, Copy)]
struct Glide {
    distance: Units,
    floor: Option<TileId>,
    /// The floor takes its fall.
    is_held_up: bool,
}

/// Why a body cannot glide.
enum Hitch {
    /// Its move covers this area, which may or may not be open.
    Unexplored(Rect),
    MayMeetSomething,
}

impl Glide {
    #[inline(always)]
    fn of(body: &Body, motion: &Motion, axis: Axis, around: Surroundings) -> Result<Glide, Hitch> {
        let distance = distance_at(body.velocity[axis]);
        let check = |distance| {
            let area = body.rect.swept(axis, distance);
            if !body.is_dynamic() || !around.leave_only_tiles(body, &area) {
                return Err(Hitch::MayMeetSomething);
            }
            if around.are_known_open(body, &area) { Ok(()) } else { Err(Hitch::Unexplored(area)) }
        };
        match body.ground {
            Some(Surface::Entity(_)) => Err(Hitch::MayMeetSomething),
            Some(Surface::Tile(_)) if axis == Axis::X || distance >= 0 => {
                let (is_held_up, distance) = if axis == Axis::Y { (distance > 0, 0) } else { (false, distance) };
                check(distance)?;
                let Opening { space, floor } = body.opening;
                let rests = floor.is_some() && body.rect.max.y == space.rect().max.y && motion.passes_through == 0;
                if rests { Ok(Glide { distance, floor, is_held_up }) } else { Err(Hitch::MayMeetSomething) }
            }
            _ => check(distance).map(|()| Glide { distance, floor: None, is_held_up: false }),
        }
    }

    /// False if the body has then left its bounds.
    #[inline(always)]
    fn make(self, body: &mut Body, axis: Axis) -> bool {
        (body.ground, body.slope, body.arrival[axis]) = (self.floor.map(Surface::Tile), 0.0, body.velocity[axis]);
        if self.is_held_up {
            body.velocity.y = 0.0;
        }
        self.distance == 0 || {
            body.rect = body.rect.moved(axis, self.distance);
            body.is_within_bounds()
        }
    }

    fn check_against_the_long_way(self, world: &World, slot: Slot, axis: Axis) {
        // The check has a work limit of its own, so that a debug build reaches the phase's limit just where a release
        // build does.
        let (obstacles, bound, body) = (Obstacles::of(world, slot), world.begin_bound(), world.body(slot));
        let end = body.rect.moved(axis, self.distance);
        assert_eq!(end, obstacles.travel(&body.rect, axis, distance_at(body.velocity[axis])));
        let ground = || obstacles.first_hit(&end, Axis::Y, 1).map(|hit| hit.surface);
        assert!(self.floor.is_none_or(|floor| ground() == Some(Surface::Tile(floor))));
        assert_eq!(world.end_bound(bound), Ok(()));
    }
}

/// Makes the whole move of a dynamic body that is not solid, if it meets nothing new. Its ground is then up to date.
pub fn glide(world: &mut World, slot: Slot, axis: Axis) -> bool {
    if !world.identity(slot).alive || !world.body(slot).is_dynamic() {
        return false;
    }
    distance_this_tick(world.body_mut(slot), axis);
    let plan = |world: &World| Glide::of(world.body(slot), world.motion(slot), axis, Surroundings::of(world));
    let glide = match plan(world) {
        Err(Hitch::Unexplored(area)) if find_opening(world, slot, area) => plan(world),
        known => known,
    };
    let Ok(glide) = glide else { return false };
    if cfg!(debug_assertions) {
        glide.check_against_the_long_way(world, slot, axis);
    }
    if !glide.make(world.body_mut(slot), axis) {
        world.refit(slot);
    }
    true
}

/// Does as [`glide`] for the first of `slots`, for as long as they need nothing but their own components, and returns
/// the rest. That lets the loop keep the world's columns at hand.
#[inline(never)]
pub fn glide_in_bulk<'a>(world: &mut World, slots: &'a [Slot], axis: Axis) -> &'a [Slot] {
    // A loop for each axis, so that neither asks which it is.
    match axis {
        Axis::X => glide_along(world, slots, Axis::X),
        Axis::Y => glide_along(world, slots, Axis::Y),
    }
}

#[inline(always)]
fn glide_along<'a>(world: &mut World, mut slots: &'a [Slot], axis: Axis) -> &'a [Slot] {
    let (around, mut columns) = (Surroundings::of(world), world.motion_columns());
    while let [slot, rest @ ..] = slots {
        let (identity, body, motion) = columns.of(*slot);
        let Ok(glide) = Glide::of(body, motion, axis, around) else { break };
        if !identity.alive || is_past_limit(&body.rect.moved(axis, glide.distance), axis) {
            break;
        }
        if cfg!(debug_assertions) {
            glide.check_against_the_long_way(world, *slot, axis);
            columns = world.motion_columns();
        }
        if !glide.make(columns.of(*slot).1, axis) {
            world.refit(*slot);
            columns = world.motion_columns();
        }
        slots = rest;
    }
    slots
}
