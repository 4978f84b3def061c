//! `surface_vx`: ground that carries what stands on it without moving itself.

use super::movement::distance_at;
use super::solids::Obstacles;
use crate::base::geometry::{Axis, Units};
use crate::sim::collision::gap_to;
use crate::sim::world::{Slot, Solidity, Surface, World};
use smallvec::SmallVec;

/// How far the surface that a body stands on takes it in this tick.
#[inline]
pub fn belt_distance(world: &World, slot: Slot) -> Units {
    let speed = match world.body(slot).ground {
        _ if world.rules.api < 2 => return 0,
        Some(Surface::Entity(ground)) if world.body(ground).solid != Solidity::None && world.takes_part(ground) => {
            world.motion(ground).surface_vx
        }
        Some(Surface::Tile(_)) if world.terrain().has_belts() && !world.clock.is_paused() => {
            speed_of_tiles(world, slot)
        }
        _ => return 0,
    };
    distance_at(speed)
}

/// The speed that most of a body's underside rests on; of equals the faster, then the one to the right.
/// Its `ground` will not do: of the tiles wholly under a wide body, that is always the leftmost.
#[inline(never)]
fn speed_of_tiles(world: &World, slot: Slot) -> f64 {
    let (rect, down) = (world.body(slot).rect, world.body(slot).down());
    let mut shares = SmallVec::<[(f64, Units); 4]>::new();
    Obstacles::of(world, slot).each(&rect.swept(Axis::Y, down), |shape, surface| {
        if let (Surface::Tile(tile), Some(0)) = (surface, gap_to(&rect, Axis::Y, down, &shape, down)) {
            let (speed, length) = (world.terrain().surface_vx(tile), rect.shared(Axis::X, &shape.rect));
            world.spend(shares.len());
            match shares.iter_mut().find(|(known, _)| *known == speed) {
                Some((_, total)) => *total += length,
                None => shares.push((speed, length)),
            }
        }
    });
    let most = shares.into_iter().max_by_key(|&(speed, length)| (length, speed.abs().to_bits(), speed > 0.0));
    most.map_or(0.0, |(speed, _)| speed)
}
