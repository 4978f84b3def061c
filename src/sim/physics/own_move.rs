//! A dynamic body's move by its own velocity, with its soft corners and `on_pre_solid`.

use super::movement::{bears_a_solid, distance_this_tick};
use super::push::{Force, Traffic};
use super::solids::{Hit, Meets, Obstacles, blocks, gives_way, refresh_ground, shape_of, stand_on};
use super::{Arg, Handlers, Impact, Stage};
use crate::base::geometry::{Axis, Rect, Units, Xy};
use crate::sim::collision::{gap_to, ways_clear};
use crate::sim::world::{BodyFlags, Handler, Id, Slot, Solidity, Surface, World};

/// The handler that a move calls for, such as `on_land`. It is run once every body has moved.
pub type Outcome = (Handler, Impact);

impl<H: Handlers> Stage<'_, H> {
    #[inline]
    pub(super) fn move_by_velocity(&mut self, traffic: &mut Traffic, slot: Slot) -> Option<Outcome> {
        let (axis, cell) = (traffic.axis, self.world);
        let mut world = cell.borrow_mut();
        let mut left = distance_this_tick(world.body_mut(slot), axis);
        let (sign, body) = (left.signum(), world.body_mut(slot));
        let was_grounded = body.ground.is_some() && !body.is(BodyFlags::YET_TO_LAND);
        body.flags.remove(BodyFlags::YET_TO_LAND);
        // Solids made by this move's own handlers are not asked about, or the asking might never end.
        let (mut asked, unasked_from) = (Vec::new(), world.next_id);
        let hit = loop {
            let Some(hit) = go(&mut world, traffic, slot, &mut left) else { break None };
            if let Some(aside) = soft_corner(&world, slot, &world.body(slot).rect, axis, sign) {
                traffic.displace(&mut world, slot, aside);
                continue;
            }
            let Some(other) = to_ask_about(&world, slot, &hit, unasked_from).filter(|other| !asked.contains(other))
            else {
                break Some(hit);
            };
            let rect = world.body(slot).rect;
            drop(world);
            let direction = Xy::along(axis, sign).map(Arg::Integer);
            let stops = self.handlers.call(slot, Handler::PreSolid, &[Arg::Entity(other), direction.x, direction.y]);
            world = cell.borrow_mut();
            traffic.forget_jams();
            asked.push(other);
            if !stops {
                let handle = world.handle(other);
                world.relations_mut(slot).passing.push(handle);
                world.body_mut(slot).flags.insert(BodyFlags::PASSING);
            }
            if world.body(slot).rect != rect || !world.identity(slot).alive || !world.body(slot).is_dynamic() {
                return None;
            }
            // Stop at this same solid. Looking again would let a handler that lowers its priority pass the bump on to
            // another.
            if stops && still_in_the_way(&world, slot, other, &hit) {
                break Some(hit);
            }
        };
        if axis == Axis::Y {
            find_ground(&mut world, traffic, slot, sign, hit);
        }
        finish(&mut world, slot, axis, sign, hit?, was_grounded)
    }
}

fn still_in_the_way(world: &World, slot: Slot, other: Slot, hit: &Hit) -> bool {
    blocks(world, other, slot) && shape_of(world, other) == hit.shape
}

/// Moves as far as possible, takes that off `left`, and returns what cut the move short.
#[inline]
fn go(world: &mut World, traffic: &mut Traffic, slot: Slot, left: &mut Units) -> Option<Hit> {
    let (axis, sign, body) = (traffic.axis, left.signum(), world.body(slot));
    if *left == 0 || !gives_way(world, slot) || !world.may_work_on(slot) {
        return None;
    }
    // Falling is the commonest move, and one look both measures it and names the ground.
    if axis == Axis::Y {
        let hit = Obstacles::of(world, slot).first_hit(&body.rect, axis, *left);
        if body.solid != Solidity::Full
            || hit.is_none_or(|hit| sign == body.down() && bears_weight(world, slot, hit.surface))
        {
            let moved = hit.map_or(*left, |hit| hit.gap * sign);
            traffic.displace(world, slot, body.rect.moved(axis, moved));
            *left -= moved;
            return hit;
        }
    }
    *left -= traffic.advance(world, slot, axis, *left, Force::Own);
    if *left == 0 { None } else { Obstacles::of(world, slot).stopper(&world.body(slot).rect, axis, sign) }
}

/// Whether a falling solid lands on `below` without trying to push it down. Weight alone does not sink the solid
/// that it already stands on, or one that is rising, such as a raft, or anything that is held.
fn bears_weight(world: &World, faller: Slot, below: Surface) -> bool {
    let Surface::Entity(other) = below else { return true };
    if world.body(other).is(BodyFlags::HELD) {
        return true;
    }
    let is_rising = world.body(other).velocity.y * (world.body(faller).down() as f64) < 0.0;
    let holds_up = world.body(faller).ground == Some(below) || is_rising;
    holds_up && world.body(other).solid != Solidity::None && world.motion(faller).gravity.unwrap_or(world.gravity) > 0.0
}

#[inline]
fn to_ask_about(world: &World, slot: Slot, hit: &Hit, unasked_from: Id) -> Option<Slot> {
    let Surface::Entity(other) = hit.surface else { return None };
    let asks = world.identity(slot).handlers.has(Handler::PreSolid) && world.body(other).solid != Solidity::None;
    (asks && world.identity(other).id < unasked_from).then_some(other)
}

#[inline]
fn find_ground(world: &mut World, traffic: &mut Traffic, slot: Slot, sign: Units, hit: Option<Hit>) {
    if sign == 0 {
        refresh_ground(world, slot);
    } else {
        stand_on(world, slot, hit.filter(|_| sign == world.body(slot).down()));
    }
    // Only a solid is carried again after its own move.
    if matches!(world.body(slot).ground, Some(Surface::Entity(_))) && bears_a_solid(world, slot) {
        traffic.board(world, slot);
    }
}

#[inline]
fn finish(world: &mut World, slot: Slot, axis: Axis, sign: Units, hit: Hit, was_grounded: bool) -> Option<Outcome> {
    let body = world.body_mut(slot);
    let impact = Impact { direction: Xy::along(axis, sign as i8), velocity: body.velocity, surface: hit.surface };
    body.velocity[axis] = 0.0;
    match axis {
        Axis::X => Some((Handler::Wall, impact)),
        Axis::Y if sign != body.down() => Some((Handler::Ceiling, impact)),
        Axis::Y => (!was_grounded).then_some((Handler::Land, impact)),
    }
}

/// Where a body that has just been stopped can slip to, so as to clear the corner that stopped it and go on.
#[inline]
pub fn soft_corner(world: &World, slot: Slot, rect: &Rect, axis: Axis, sign: Units) -> Option<Rect> {
    let allowed = match axis {
        Axis::X => world.motion(slot).soft_ledge,
        Axis::Y if sign != world.body(slot).down() => world.motion(slot).soft_ceiling,
        Axis::Y => 0,
    };
    if allowed == 0 {
        return None;
    }
    let (obstacles, across) = (Obstacles::of(world, slot), axis.other());
    let mut faces = Vec::new();
    obstacles.only(Meets::Solids).each(&rect.swept(axis, sign), |shape, _| {
        faces.extend((gap_to(rect, axis, sign, &shape, obstacles.down()) == Some(0)).then(|| shape.against(rect)));
    });
    let mut ways = ways_clear(rect, across, faces.into_iter())?.to_vec();
    if axis == Axis::X {
        ways.retain(|shift| shift.signum() != obstacles.down());
    }
    // Under the very middle of a post it goes the way it is heading, or else facing.
    let body = world.body(slot);
    let heading = if body.velocity.x == 0.0 { body.facing() } else { body.velocity.x.signum() as Units };
    ways.sort_by_key(|&shift| (shift.abs(), shift.signum() != heading));
    ways.into_iter().filter(|shift| shift.abs() <= allowed).find_map(|shift| {
        let aside = rect.moved(across, shift);
        let has_room = obstacles.travel(rect, across, shift) == aside && obstacles.travel(&aside, axis, sign) != aside;
        has_room.then_some(aside)
    })
}
