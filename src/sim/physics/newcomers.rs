//! Bodies that begin on the ground.

use super::forces::velocity_after_forces;
use super::solids::{Meets, Obstacles, stand_on};
use super::{Handlers, Stage};
use crate::base::geometry::{Axis, Form};
use crate::sim::world::{BodyFlags, Slot, World};

/// Grounds the bodies that join in this tick and would land without moving, so that no script sees them fall first.
/// It waits for the tick, rather than the spawn, because what they stand on may be spawned after them.
pub fn ground_newcomers<H: Handlers>(stage: &mut Stage<H>) {
    let mut bodies = stage.world.borrow_mut().take_joining_movers();
    if stage.world.borrow().rules.api < 2 || bodies.is_empty() {
        return;
    }
    stage.bounded(|stage| {
        let world = &mut *stage.world.borrow_mut();
        let settles = |&slot: &Slot| {
            let body = world.body(slot);
            world.identity(slot).alive
                && body.is_dynamic()
                && !body.rises()
                && velocity_after_forces(world, slot).y * body.down() as f64 > 0.0
        };
        bodies.retain(settles);
        bodies.iter().for_each(|&slot| lift_onto_slope(world, slot));
        for slot in bodies {
            let (obstacles, rect) = (Obstacles::of(world, slot), world.body(slot).rect);
            let ground = obstacles.first_hit(&rect, Axis::Y, obstacles.down());
            if ground.is_some() && !obstacles.only(Meets::Solids).hold(&rect) {
                stand_on(world, slot, ground);
                world.body_mut(slot).flags.insert(BodyFlags::YET_TO_LAND);
            }
        }
    });
}

/// A box rests on its uphill corner, so one whose middle was put on a slope is a little way inside it.
fn lift_onto_slope(world: &mut World, slot: Slot) {
    let (obstacles, rect) = (Obstacles::of(world, slot).only(Meets::Solids), world.body(slot).rect);
    let (down, mut depth) = (obstacles.down(), 0);
    obstacles.each(&rect, |shape, _| {
        let (shape, rect) = (shape.upright(down), rect.upright(down));
        if matches!(shape.form, Form::Slope { .. }) && shape.holds(&rect) {
            depth = depth.max(rect.max.y - shape.against(&rect).min.y);
        }
    });
    let lifted = rect.moved(Axis::Y, -depth * down);
    if (1..=world.terrain().cell_size().y).contains(&depth)
        && obstacles.first_hit(&rect, Axis::Y, -depth * down).is_none()
        && !obstacles.hold(&lifted)
        && world.may_work_on(slot)
    {
        world.move_to(slot, lifted);
    }
}
