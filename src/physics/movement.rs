//! Phases 3 and 4: every body moves along one axis, in an order that does not depend on age.

use super::crush::settle_crush;
use super::push::Traffic;
use super::solids::refresh_ground;
use super::{Arg, Handlers, Stage};
use crate::geometry::{Axis, MAX_PX, PX, Rect, Units, to_px, to_units};
use crate::world::{BodyFlags, BodyKind, DT, Handler, Id, Role, Slot, Solidity, World};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;

const LIMIT: Units = MAX_PX as Units * PX;

/// Lists that keep their memory from tick to tick.
#[derive(Default)]
pub struct Scratch {
    kinematic: Vec<Slot>,
    solids: Vec<Slot>,
    others: Vec<Slot>,
    due: Vec<(Id, Slot, Handler, Arg)>,
}

impl Scratch {
    fn sort_out(&mut self, world: &World) {
        for list in [&mut self.kinematic, &mut self.solids, &mut self.others] {
            list.clear();
        }
        for slot in world.roster(Role::Mover).iter().map(|mover| mover.slot).filter(|&slot| world.takes_part(slot)) {
            let body = world.body(slot);
            match body.kind {
                _ if body.is(BodyFlags::ATTACHED) => {}
                BodyKind::Kinematic => self.kinematic.push(slot),
                BodyKind::Dynamic if body.solid != Solidity::None => self.solids.push(slot),
                BodyKind::Dynamic => self.others.push(slot),
                BodyKind::Static => {}
            }
        }
    }
}

#[inline(always)]
pub fn move_bodies<H: Handlers>(stage: &mut Stage<H>, scratch: &mut Scratch, axis: Axis) {
    let mut traffic = Traffic::new(axis);
    scratch.sort_out(&stage.world.borrow());
    let mut attached = AttachedSolids::note(&stage.world.borrow(), axis);

    stage.move_kinematic(&mut traffic, &scratch.kinematic, &mut attached);
    stage.move_dynamic_solids(&mut traffic, scratch);
    for &slot in &scratch.others {
        stage.move_dynamic(&mut traffic, slot, &mut scratch.due);
    }
    // A solid attached to a dynamic body has only now arrived.
    let late = attached.moves(&stage.world.borrow(), axis);
    if !late.is_empty() {
        let mut world = stage.world.borrow_mut();
        traffic.drive(&mut world, &late);
        scratch.solids.iter().chain(&scratch.others).for_each(|&slot| traffic.carry(&mut world, slot));
    }

    if axis == Axis::X {
        take_stock(&mut stage.world.borrow_mut(), scratch);
    }
    scratch.due.sort_by_key(|&(id, ..)| id);
    for (_, slot, handler, arg) in scratch.due.drain(..) {
        if stage.is_alive(slot) {
            stage.tell(slot, handler, &[arg]);
        }
    }
}

/// How far a body's velocity takes it in this tick. Notes that velocity for its contacts.
#[inline]
pub fn distance_this_tick(world: &mut World, slot: Slot, axis: Axis) -> Units {
    let body = world.body_mut(slot);
    body.arrival[axis] = body.velocity[axis];
    to_units(body.velocity[axis] * DT).clamp(-4 * LIMIT, 4 * LIMIT)
}

/// Stops a body that has passed the limit of the world.
#[inline]
fn keep_within_limit(world: &mut World, slot: Slot, axis: Axis, handlers: &mut impl Handlers) {
    let mut corner = world.body(slot).rect.min;
    if corner[axis].abs() > LIMIT {
        let (entity, name, position) =
            (world.describe(slot), if axis == Axis::X { "x" } else { "y" }, to_px(corner[axis]));
        handlers.fault(format!("{entity} moved to {name} = {position:.0}, past the position limit of ±16,000,000 px"));
        corner[axis] = corner[axis].clamp(-LIMIT, LIMIT);
        world.teleport(slot, corner);
        world.body_mut(slot).velocity[axis] = 0.0;
    }
}

impl<H: Handlers> Stage<'_, H> {
    fn move_kinematic(&mut self, traffic: &mut Traffic, bodies: &[Slot], attached: &mut AttachedSolids) {
        let (world, axis) = (&mut *self.world.borrow_mut(), traffic.axis);
        let mut solids = Vec::new();
        for &slot in bodies {
            let distance = distance_this_tick(world, slot, axis);
            if distance != 0 {
                world.move_to(slot, world.body(slot).rect.moved(axis, distance));
                if world.body(slot).solid != Solidity::None {
                    solids.push((slot, distance));
                }
                keep_within_limit(world, slot, axis, self.handlers);
            }
        }
        solids.extend(attached.moves(world, axis));
        traffic.drive(world, &solids);
    }

    fn move_dynamic_solids(&mut self, traffic: &mut Traffic, scratch: &mut Scratch) {
        let (axis, solids) = (traffic.axis, &mut scratch.solids);
        carry_from_the_bottom_up(&mut self.world.borrow_mut(), traffic, solids);

        // The fastest go first, so that two meeting head-on do as their mirror images would.
        let world = self.world.borrow();
        let sign = |world: &World, slot| if world.body(slot).velocity[axis] > 0.0 { 1 } else { -1 };
        solids.sort_by_key(|&slot| {
            let (body, sign) = (world.body(slot), sign(&world, slot));
            (
                Reverse(body.velocity[axis].abs().to_bits()),
                sign,
                Reverse(body.rect.front(axis, sign)),
                body.rect.min[axis.other()],
            )
        });
        drop(world);

        let mut waiting: FxHashSet<Slot> = solids.iter().copied().collect();
        let mut pending: Vec<(Slot, bool)> = solids.iter().rev().map(|&slot| (slot, false)).collect();
        while let Some((slot, has_waited)) = pending.pop() {
            if has_waited {
                self.move_dynamic(traffic, slot, &mut scratch.due);
            } else if waiting.remove(&slot) {
                // It lets go first whichever solids ahead of it are going the same way.
                pending.push((slot, true));
                let world = self.world.borrow();
                let distance = to_units(world.body(slot).velocity[axis] * DT).clamp(-LIMIT, LIMIT);
                let leads =
                    |&(other, _): &(Slot, Units)| waiting.contains(&other) && sign(&world, other) == sign(&world, slot);
                pending.extend(
                    traffic
                        .plan(&world, slot, axis, distance)
                        .1
                        .into_iter()
                        .filter(leads)
                        .map(|(other, _)| (other, false)),
                );
            }
        }
        carry_from_the_bottom_up(&mut self.world.borrow_mut(), traffic, solids);
    }

    #[inline(always)]
    fn move_dynamic(&mut self, traffic: &mut Traffic, slot: Slot, due: &mut Vec<(Id, Slot, Handler, Arg)>) {
        let mut world = self.world.borrow_mut();
        let body = world.body(slot);
        if !world.identity(slot).alive || !body.is_dynamic() || body.is(BodyFlags::CRUSHED) {
            return;
        }
        traffic.carry(&mut world, slot);
        drop(world);
        let outcome = self.move_by_velocity(traffic, slot);
        let mut world = self.world.borrow_mut();
        keep_within_limit(&mut world, slot, traffic.axis, self.handlers);
        if let Some((handler, impact)) = outcome {
            due.push((world.identity(slot).id, slot, handler, Arg::Impact(impact)));
        }
        if world.body(slot).is(BodyFlags::PASSING) {
            forget_passed_solids(&mut world, slot);
        }
    }
}

fn carry_from_the_bottom_up(world: &mut World, traffic: &mut Traffic, solids: &mut [Slot]) {
    solids.sort_by_key(|&slot| (Reverse(world.body(slot).rect.max.y), world.body(slot).rect.min.x));
    for &slot in solids.iter() {
        traffic.carry(world, slot);
    }
}

/// Ends a body's leave to pass through the solids that it is now clear of.
#[cold]
fn forget_passed_solids(world: &mut World, slot: Slot) {
    let (rect, rising) = (world.body(slot).rect, world.body(slot).velocity.y < 0.0);
    let mut relations = std::mem::take(world.relations_mut(slot));
    let rect_of = |handle| world.find(handle).map(|other| world.body(other).rect);
    relations.passing.retain(|&other| rect_of(other).is_some_and(|other| other.overlaps(&rect)));
    let is_above = |other: Rect| rect.max.y <= other.min.y && other.overlaps_on(Axis::X, &rect);
    relations.dropping.retain(|&other| !rising && rect_of(other).is_some_and(is_above));
    relations.dropping_at.take_if(|height| rising || *height != rect.max.y);
    let any = !relations.passing.is_empty() || !relations.dropping.is_empty() || relations.dropping_at.is_some();
    *world.relations_mut(slot) = relations;
    world.body_mut(slot).flags.set(BodyFlags::PASSING, any);
}

/// After the last move: what each body now stands on, is crushed by and is in.
fn take_stock(world: &mut World, scratch: &mut Scratch) {
    for &slot in scratch.solids.iter().chain(&scratch.others) {
        refresh_ground(world, slot);
        if world.body(slot).is(BodyFlags::CRUSHED) {
            let id = world.identity(slot).id;
            scratch.due.extend(settle_crush(world, slot).map(|by| (id, slot, Handler::Crush, by)));
        }
    }
    if world.has_water() {
        let attached: Vec<Slot> = world.attached().filter(|&slot| world.takes_part(slot)).collect();
        for &slot in scratch.kinematic.iter().chain(&scratch.solids).chain(&scratch.others).chain(&attached) {
            let in_water = world.center_in_water(&world.body(slot).rect);
            if in_water != world.body(slot).is(BodyFlags::IN_WATER) {
                world.body_mut(slot).flags.toggle(BodyFlags::IN_WATER);
                scratch.due.push((world.identity(slot).id, slot, Handler::Water, Arg::Bool(in_water)));
            }
        }
    }
}

/// The solids that move with a parent, each with how much of its path has been acted on.
struct AttachedSolids(Vec<(Slot, Units)>);

impl AttachedSolids {
    fn note(world: &World, axis: Axis) -> Self {
        let mut solids: Vec<Slot> = Vec::new();
        if world.has_solid_entities() {
            solids.extend(world.attached().filter(|&slot| world.body(slot).solid != Solidity::None));
            world.sort_by_age(&mut solids);
        }
        AttachedSolids(solids.into_iter().map(|slot| (slot, travelled(world, slot, axis))).collect())
    }

    /// Those that have moved since the last call, and how far.
    fn moves(&mut self, world: &World, axis: Axis) -> Vec<(Slot, Units)> {
        let moves = self.0.iter_mut().map(|(slot, seen)| {
            let now = travelled(world, *slot, axis);
            (*slot, now - std::mem::replace(seen, now))
        });
        moves.filter(|&(_, distance)| distance != 0).collect()
    }
}

fn travelled(world: &World, slot: Slot, axis: Axis) -> Units {
    world.body(slot).rect.min[axis] - world.body(slot).start[axis]
}
