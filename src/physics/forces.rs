//! Phase 2: bodies leave the solids they are in, and forces change their velocities.

use super::crush::leave_solids;
use super::solids::refresh_ground;
use crate::geometry::Xy;
use crate::world::{BodyFlags, DT, Role, Slot, Solidity, Surface, World};

pub fn apply_forces(world: &mut World) {
    if world.has_solid_entities() {
        let is_dynamic_solid = |&slot: &Slot| world.body(slot).solid != Solidity::None && world.body(slot).is_dynamic();
        let movers = world.roster(Role::Mover).iter().map(|mover| mover.slot);
        let mut solids: Vec<Slot> = movers.filter(is_dynamic_solid).filter(|&slot| world.takes_part(slot)).collect();
        // Of two crates inside each other the higher one moves, and so ends up on top.
        solids.sort_by_key(|&slot| (world.body(slot).rect.min.y, world.body(slot).rect.min.x));
        for slot in solids {
            leave_solids(world, slot);
        }
    }
    for index in 0..world.roster(Role::Mover).len() {
        let slot = world.roster(Role::Mover)[index].slot;
        if world.takes_part(slot) && world.body(slot).is_dynamic() {
            if world.body(slot).solid == Solidity::None {
                leave_solids(world, slot);
            }
            // Its ground may have been teleported or changed since, and must not carry it from afar.
            if let Some(Surface::Entity(_)) = world.body(slot).ground {
                refresh_ground(world, slot);
            }
            accelerate(world, slot);
        }
        world.begin_path(slot);
    }
}

#[inline]
fn accelerate(world: &mut World, slot: Slot) {
    let (body, motion) = (world.body(slot), world.motion(slot));
    let mut gravity = motion.gravity.unwrap_or(world.gravity);
    let mut drag = motion.drag;
    if world.has_water() && (motion.buoyancy != 0.0 || motion.water_drag != 0.0) {
        let depth = world.terrain().depth_in_water(&body.rect);
        if depth > 0 {
            gravity -= gravity * motion.buoyancy * (depth as f64 / body.rect.size().y as f64);
            drag = drag.map(|drag| drag + motion.water_drag);
        }
    }
    let kept = drag.map(|drag| (1.0 - drag * DT).max(0.0));
    let vx = (body.velocity.x + motion.acceleration.x * DT) * kept.x;
    let vy = (body.velocity.y + (motion.acceleration.y + gravity) * DT) * kept.y;
    let capped = Xy::new(vx.clamp(-motion.max_vx, motion.max_vx), vy.min(motion.max_fall));
    let velocity = if body.is(BodyFlags::CRUSHED) { Xy::default() } else { capped };
    let body = world.body_mut(slot);
    (body.velocity, body.arrival) = (velocity, velocity);
}
