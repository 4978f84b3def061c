//! Where riders and attachments are drawn, so that they do not tremble on what carries them.

use super::{Screen, snap};
use crate::base::geometry::{Axis, Xy, to_px};
use crate::sim::world::{BodyFlags, BodyKind, Slot, Surface, World};

/// How far down a stack of carriers to look. A stack may be very tall, and attachments can make it a loop.
const MOST_CARRIERS: usize = 64;

/// What to add to an entity's position, less than a pixel, to put it a whole number of pixels from what carries it.
/// The two then round alike, and step to the next pixel in the same frame.
pub fn nudge(world: &World, slot: Slot, screen: Screen) -> Xy<f64> {
    if screen.is_smooth || carrier_of(world, slot).is_none() {
        return Xy::default();
    }
    let (mut nudge, mut follows, mut rider) = (Xy::<f64>::default(), Xy::new(true, true), slot);
    for _ in 0..MOST_CARRIERS {
        let Some(carrier) = carrier_of(world, rider) else { break };
        let (above, below) = (world.body(rider), world.body(carrier));
        for axis in [Axis::X, Axis::Y] {
            // A rider that a wall holds still while its carrier moves is rounded with the wall, not with the carrier.
            follows[axis] &= above.start[axis] != above.rect.min[axis] || below.start[axis] == below.rect.min[axis];
            if follows[axis] {
                let offset = to_px(above.rect.min[axis] - below.rect.min[axis]);
                nudge[axis] += snap(offset) - offset;
            }
        }
        rider = carrier;
    }
    nudge.map(f64::fract)
}

fn carrier_of(world: &World, slot: Slot) -> Option<Slot> {
    let carrier = match world.body(slot).ground {
        Some(Surface::Entity(ground)) => ground,
        _ if world.body(slot).is(BodyFlags::ATTACHED | BodyFlags::HELD) => return world.parent(slot),
        _ => return None,
    };
    let body = world.body(carrier);
    (body.kind != BodyKind::Static || body.is(BodyFlags::ATTACHED)).then_some(carrier)
}
