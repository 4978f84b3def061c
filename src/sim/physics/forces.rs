//! Phase 2: bodies leave the solids they are in, and forces change their velocities.

use super::crush::{leave_solids, part_solids};
use super::held::seat_strayed;
use super::movement::bears_a_solid;
use super::shortcut::{Surroundings, is_clear};
use super::solids::refresh_ground;
use super::{Handlers, Stage};
use crate::base::geometry::Xy;
use crate::sim::world::{Body, BodyFlags, DT, Handle, Motion, Role, STEPS_FOR_A_FIND, Slot, Surface, World};

pub fn apply_forces<H: Handlers>(stage: &mut Stage<H>) {
    stage.bounded(|stage| act_on_movers(&mut stage.world.borrow_mut()));
}

#[inline(never)]
fn act_on_movers(world: &mut World) {
    seat_strayed(world);
    if world.has_solid_entities() {
        let is_dynamic_solid = |&slot: &Slot| bears_a_solid(world, slot) && world.body(slot).is_dynamic();
        let movers = world.roster(Role::Mover).iter().map(|mover| mover.slot);
        let solids = movers.filter(is_dynamic_solid).filter(|&slot| world.takes_part(slot)).collect();
        part_solids(world, solids);
    }
    let mut riders = Vec::new();
    let mut next = 0;
    loop {
        next += act_in_bulk(world, next);
        let Some(&Handle { slot, .. }) = world.roster(Role::Mover).get(next) else { break };
        next += 1;
        if world.takes_part(slot) && world.body(slot).is_dynamic() {
            if !is_clear(world, slot) && !bears_a_solid(world, slot) {
                leave_solids(world, slot);
            }
            if let Some(Surface::Entity(_)) = world.body(slot).ground {
                riders.push(slot);
            }
            let velocity = velocity_after_forces(world, slot);
            let body = world.body_mut(slot);
            (body.velocity, body.arrival) = (velocity, velocity);
        }
        // A body attached in this tick is still on the roster. It is skipped, since its parent begins the path of the
        // whole family.
        if !world.body(slot).is(BodyFlags::ATTACHED) {
            world.begin_path(slot);
        }
    }
    // Their ground may have been teleported or changed since, and must not carry them from afar.
    riders.into_iter().for_each(|rider| refresh_ground(world, rider));
}

/// Acts on the movers from the `first` on, for as long as they need nothing but their own components. Returns how many.
#[inline(never)]
fn act_in_bulk(world: &mut World, first: usize) -> usize {
    let (around, takes_part) = (Surroundings::of(world), world.test_of_taking_part());
    let (gravity, has_water) = (world.gravity, world.has_water());
    let (movers, mut columns) = world.roster_and_columns(Role::Mover);
    let acted_on = movers[first..].iter().take_while(|mover| {
        let (identity, body, motion) = columns.of(mover.slot);
        if body.is(BodyFlags::ATTACHED | BodyFlags::HAS_CHILDREN) {
            return false;
        }
        if body.is_dynamic() && takes_part(identity) {
            if !around.leave_clear(body) || matches!(body.ground, Some(Surface::Entity(_))) {
                return false;
            }
            body.velocity = if motion.is_plain() && !body.is(FALLS_ODDLY) {
                // Adding zero turns -0 into 0, as the full sums do.
                body.velocity + Xy::new(0.0, (gravity + 0.0) * DT)
            } else if has_water && feels_water(motion) {
                return false;
            } else {
                accelerated(body, motion, motion.gravity.unwrap_or(gravity), motion.drag)
            };
            body.arrival = body.velocity;
        }
        body.start = body.rect.min;
        true
    });
    acted_on.count()
}

const FALLS_ODDLY: BodyFlags = BodyFlags::CRUSHED.union(BodyFlags::HELD).union(BodyFlags::UPSIDE_DOWN);

fn feels_water(motion: &Motion) -> bool {
    motion.buoyancy != 0.0 || motion.water_drag != 0.0
}

pub fn velocity_after_forces(world: &World, slot: Slot) -> Xy<f64> {
    let (body, motion) = (world.body(slot), world.motion(slot));
    let mut gravity = motion.gravity.unwrap_or(world.gravity);
    let mut drag = motion.drag;
    if world.has_water() && feels_water(motion) && world.may_work_on(slot) {
        world.spend(world.terrain().cells_in(&body.rect) * STEPS_FOR_A_FIND);
        let depth = world.terrain().depth_in_water(&body.rect);
        if depth > 0 {
            gravity -= gravity * motion.buoyancy * (depth as f64 / body.rect.size().y as f64);
            drag = drag.map(|drag| drag + motion.water_drag);
        }
    }
    accelerated(body, motion, gravity, drag)
}

#[inline(always)]
fn accelerated(body: &Body, motion: &Motion, gravity: f64, drag: Xy<f64>) -> Xy<f64> {
    let kept = drag.map(|drag| (1.0 - drag * DT).max(0.0));
    let vx = (body.velocity.x + motion.acceleration.x * DT) * kept.x;
    let vx = vx.clamp(-motion.max_vx, motion.max_vx);
    let vy = |gravity| (body.velocity.y + (motion.acceleration.y + gravity) * DT) * kept.y;
    if !body.is(FALLS_ODDLY) {
        Xy::new(vx, vy(gravity).min(motion.max_fall))
    } else if body.is(BodyFlags::CRUSHED | BodyFlags::HELD) {
        Xy::default()
    } else {
        Xy::new(vx, vy(-gravity).max(-motion.max_fall))
    }
}
