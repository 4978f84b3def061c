//! Phases 3 and 4: every body moves along one axis, in an order that does not depend on age.

use super::crush::settle_crush;
use super::drive::{LONGEST_RELAY, attached_solids};
use super::one_ways::forget_passed_solids;
use super::push::{Among, Force, Traffic, bodies_ahead};
use super::shortcut::{glide, glide_in_bulk};
use super::solids::{rank, refresh_ground};
use super::{Arg, Handlers, Stage, hits, touches};
use crate::base::geometry::{Axis, MAX_PX, PX, Rect, Units, to_px, to_units};
use crate::sim::world::{Body, BodyFlags, BodyKind, DT, Handler, Id, Role, Slot, Solidity, World};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;

const LIMIT: Units = MAX_PX as Units * PX;

/// The lists that the phases work with, kept from tick to tick.
#[derive(Default)]
pub struct Scratch {
    kinematic: Vec<Slot>,
    /// The dynamic bodies that can move others: solids, and the parents of solids.
    solids: Vec<Slot>,
    others: Vec<Slot>,
    /// Those attached with `collide`.
    held: Vec<Slot>,
    /// The [`World::movers_version`] for which the lists above were made.
    version: u64,
    /// Those of `others` that could not use the shortcut on this axis, and were moved in full.
    eventful: Vec<Slot>,
    due: Vec<(Id, Slot, Handler, Arg)>,
    pub(super) touches: Vec<touches::Encounter>,
    pub(super) hits: Vec<hits::Encounter>,
}

impl Scratch {
    fn sort_out(&mut self, world: &World) {
        if std::mem::replace(&mut self.version, world.movers_version()) == world.movers_version() {
            return world.sort_by_age(&mut self.solids);
        }
        for list in [&mut self.kinematic, &mut self.solids, &mut self.others, &mut self.held] {
            list.clear();
        }
        for slot in world.roster(Role::Mover).iter().map(|mover| mover.slot) {
            let body = world.body(slot);
            match body.kind {
                // Like any attachment, it keeps up with a parent that runs while it is paused.
                _ if body.is(BodyFlags::HELD) => self.held.push(slot),
                _ if body.is(BodyFlags::ATTACHED) || !world.takes_part(slot) => {}
                BodyKind::Kinematic => self.kinematic.push(slot),
                BodyKind::Dynamic if bears_a_solid(world, slot) => self.solids.push(slot),
                BodyKind::Dynamic => self.others.push(slot),
                BodyKind::Static => {}
            }
        }
    }
}

/// Whether a body is solid or has a solid attached.
#[inline]
pub fn bears_a_solid(world: &World, slot: Slot) -> bool {
    let body = world.body(slot);
    body.solid != Solidity::None || (body.is(BodyFlags::HAS_CHILDREN) && !attached_solids(world, slot).is_empty())
}

#[inline(always)]
pub fn move_bodies<H: Handlers>(stage: &mut Stage<H>, scratch: &mut Scratch, axis: Axis) {
    stage.bounded(|stage| move_everything(stage, scratch, axis));
    scratch.due.sort_by_key(|&(id, ..)| id);
    for (_, slot, handler, arg) in std::mem::take(&mut scratch.due) {
        if stage.is_alive(slot) {
            stage.tell(slot, handler, &[arg]);
        }
    }
}

#[inline(always)]
fn move_everything<H: Handlers>(stage: &mut Stage<H>, scratch: &mut Scratch, axis: Axis) {
    let mut traffic = Traffic::new(axis);
    scratch.sort_out(&stage.world.borrow());
    for &solid in &scratch.solids {
        traffic.board(&stage.world.borrow(), solid);
        if traffic.board_belt(&stage.world.borrow(), solid) {
            traffic.conveyed.push(solid);
        }
    }

    stage.move_kinematic(&mut traffic, &scratch.kinematic);
    stage.move_dynamic_solids(&mut traffic, scratch);
    scratch.eventful.clear();
    let mut others = &scratch.others[..];
    while let Some(slot) = stage.glide_until_eventful(&mut others, axis) {
        scratch.eventful.push(slot);
        traffic.board_belt(&stage.world.borrow(), slot);
        stage.move_dynamic(&mut traffic, slot, &mut scratch.due);
    }
    if !scratch.held.is_empty() {
        traffic.move_held(&mut stage.world.borrow_mut(), &mut scratch.held, &mut scratch.eventful);
        scratch.eventful.retain(|slot| !scratch.solids.contains(slot));
    }

    if axis == Axis::X {
        take_stock(&mut stage.world.borrow_mut(), scratch);
    }
    if let Some(slot) = traffic.too_deep {
        let name = stage.world.borrow().describe(slot);
        stage.handlers.fault(format!(
            "{name} is past the limit of {LONGEST_RELAY} bodies in a row that push with a one-way or an attached solid"
        ));
    }
}

/// How far a body's velocity takes it in this tick. Notes that velocity for its contacts.
#[inline(always)]
pub fn distance_this_tick(body: &mut Body, axis: Axis) -> Units {
    body.arrival[axis] = body.velocity[axis];
    distance_at(body.velocity[axis])
}

/// How far a speed goes in a tick.
#[inline(always)]
pub fn distance_at(speed: f64) -> Units {
    to_units(speed * DT).clamp(-4 * LIMIT, 4 * LIMIT)
}

#[inline(always)]
pub fn is_past_limit(rect: &Rect, axis: Axis) -> bool {
    !(-LIMIT..=LIMIT).contains(&rect.min[axis])
}

/// Stops a body that has passed the limit of the world.
#[inline(always)]
fn keep_within_limit(world: &mut World, slot: Slot, axis: Axis, handlers: &mut impl Handlers) {
    if is_past_limit(&world.body(slot).rect, axis) {
        handlers.fault(stop_at_limit(world, slot, axis));
    }
}

#[cold]
fn stop_at_limit(world: &mut World, slot: Slot, axis: Axis) -> String {
    let mut corner = world.body(slot).rect.min;
    let (name, position) = (if axis == Axis::X { "x" } else { "y" }, to_px(corner[axis]));
    corner[axis] = corner[axis].clamp(-LIMIT, LIMIT);
    world.teleport(slot, corner);
    world.body_mut(slot).velocity[axis] = 0.0;
    format!("{} moved to {name} = {position:.0}, past the position limit of ±16,000,000 px", world.describe(slot))
}

impl<H: Handlers> Stage<'_, H> {
    /// Moves `bodies` by the shortcut up to the first that needs the long way, and returns that one.
    fn glide_until_eventful(&mut self, bodies: &mut &[Slot], axis: Axis) -> Option<Slot> {
        let world = &mut *self.world.borrow_mut();
        loop {
            *bodies = glide_in_bulk(world, bodies, axis);
            let &slot = bodies.split_off_first()?;
            let glided = glide(world, slot, axis);
            keep_within_limit(world, slot, axis, self.handlers);
            if !glided {
                return Some(slot);
            }
        }
    }

    #[inline(always)]
    fn move_kinematic(&mut self, traffic: &mut Traffic, bodies: &[Slot]) {
        let (world, axis) = (&mut *self.world.borrow_mut(), traffic.axis);
        let mut legs = Vec::new();
        for &slot in bodies {
            let distance = distance_this_tick(world.body_mut(slot), axis);
            if distance != 0 && world.may_work_on(slot) {
                if bears_a_solid(world, slot) {
                    let is_solid = world.body(slot).solid != Solidity::None;
                    for solid in attached_solids(world, slot).into_iter().chain(is_solid.then_some(slot)) {
                        legs.push((solid, [0, distance].map(|gone| world.body(solid).rect.moved(axis, gone))));
                    }
                }
                world.move_to(slot, world.body(slot).rect.moved(axis, distance));
                keep_within_limit(world, slot, axis, self.handlers);
            }
        }
        traffic.drive(world, axis, legs);
    }

    fn move_dynamic_solids(&mut self, traffic: &mut Traffic, scratch: &mut Scratch) {
        let (axis, solids) = (traffic.axis, &mut scratch.solids);
        traffic.carry_solids(&mut self.world.borrow_mut());

        // The fastest go first, so that two meeting head-on do as their mirror images would.
        let world = self.world.borrow();
        solids.sort_by_cached_key(|&slot| {
            let (body, sign) = (world.body(slot), heading(&world, slot, axis));
            // Conveyors can drive solids that have no heading, and so no front that is the same in a mirror.
            let ahead = if sign == 0 { body.own_way(axis, -1) } else { sign };
            let front = if sign == 0 && !traffic.belts.is_empty() { 0 } else { body.rect.front(axis, ahead) };
            (Reverse(body.velocity[axis].abs().to_bits()), body.own_way(axis, sign), Reverse(front), rank(&world, slot))
        });
        drop(world);

        let mut waiting: FxHashSet<Slot> = solids.iter().copied().collect();
        let mut pending: Vec<(Slot, bool)> = solids.iter().rev().map(|&slot| (slot, false)).collect();
        while let Some((slot, has_waited)) = pending.pop() {
            if has_waited {
                self.move_dynamic(traffic, slot, &mut scratch.due);
                traffic.carry_solids(&mut self.world.borrow_mut());
            } else if waiting.remove(&slot) {
                pending.push((slot, true));
                let leaders = leaders(&self.world.borrow(), traffic, slot, &waiting);
                pending.extend(leaders.into_iter().map(|leader| (leader, false)));
            }
        }
    }

    #[inline(never)]
    fn move_dynamic(&mut self, traffic: &mut Traffic, slot: Slot, due: &mut Vec<(Id, Slot, Handler, Arg)>) {
        let mut world = self.world.borrow_mut();
        if !world.identity(slot).alive || !world.body(slot).is_dynamic() || !world.may_work_on(slot) {
            return;
        }
        traffic.carry(&mut world, slot);
        if world.body(slot).is(BodyFlags::CRUSHED) {
            return;
        }
        drop(world);
        let outcome = self.move_by_velocity(traffic, slot);
        let mut world = self.world.borrow_mut();
        keep_within_limit(&mut world, slot, traffic.axis, self.handlers);
        if let Some((handler, impact)) = outcome {
            due.push((world.identity(slot).id, slot, handler, Arg::Impact(impact)));
        }
        if world.body(slot).is(BodyFlags::PASSING) {
            forget_passed_solids(&mut world, slot, traffic.axis);
        }
    }
}

fn heading(world: &World, slot: Slot, axis: Axis) -> Units {
    to_units(world.body(slot).velocity[axis] * DT).signum()
}

/// The solids in a solid's way that are going the same way and are still `waiting`, nearest first. They go before it.
fn leaders(world: &World, traffic: &Traffic, slot: Slot, waiting: &FxHashSet<Slot>) -> Vec<Slot> {
    let (axis, rect, sign) = (traffic.axis, world.body(slot).rect, heading(world, slot, traffic.axis));
    let distance = to_units(world.body(slot).velocity[axis] * DT).clamp(-LIMIT, LIMIT);
    let is_waiting = |other| waiting.contains(&other);
    if sign == 0
        || bodies_ahead(world, slot, &rect, &rect.swept(axis, distance), (axis, sign), Among::All, is_waiting)
            .is_empty()
    {
        return Vec::new();
    }
    let (_, reached) = traffic.plan(world, slot, axis, distance, Force::Outside);
    let others = reached.into_iter().map(|(other, _)| other);
    others.filter(|&other| is_waiting(other) && heading(world, other, axis) == sign).collect()
}

/// After the last move: what each body now stands on, is crushed by and is in.
fn take_stock(world: &mut World, scratch: &mut Scratch) {
    for &slot in scratch.solids.iter().chain(&scratch.eventful) {
        refresh_ground(world, slot);
        if world.body(slot).is(BodyFlags::CRUSHED) {
            let id = world.identity(slot).id;
            scratch.due.extend(settle_crush(world, slot).map(|by| (id, slot, Handler::Crush, by)));
        }
    }
    if world.has_water() {
        let bathers = world.roster(Role::StillBather).iter().map(|bather| bather.slot);
        let still: Vec<Slot> = bathers.filter(|&slot| world.takes_part(slot)).collect();
        for &slot in
            scratch.kinematic.iter().chain(&scratch.solids).chain(&scratch.others).chain(&scratch.held).chain(&still)
        {
            let in_water = world.center_in_water(&world.body(slot).rect);
            if in_water != world.body(slot).is(BodyFlags::IN_WATER) {
                world.body_mut(slot).flags.toggle(BodyFlags::IN_WATER);
                scratch.due.push((world.identity(slot).id, slot, Handler::Water, Arg::Bool(in_water)));
            }
        }
    }
}
