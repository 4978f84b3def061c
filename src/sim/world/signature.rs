//! A digest of the entities that is cheap enough to take in every tick.
//!
//! Movers are read afresh each time. What changes seldom is kept as a running sum, so idle entities cost nothing.

use super::{BodyFlags, BodyKind, Components, Role, Slot, World};
use crate::base::geometry::Point;

/// An entity's share of the world's running sum.
#[derive(Clone, Copy, Debug, Default)]
pub struct Signature(u32);

/// Recordings store digests made with this, so it must never change.
#[inline]
pub fn mix(hash: u64, word: u64) -> u64 {
    let product = (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 32
}

#[inline]
fn place(corner: Point) -> u64 {
    corner.x as u64 ^ (corner.y as u64).rotate_left(32)
}

impl World {
    /// How many slots there are, in use or not.
    pub fn rows(&self) -> usize {
        self.storage.rows()
    }

    /// Changes when an entity comes or goes, when its health or state does, or when a static one is moved.
    pub fn signature_of_all(&self) -> u64 {
        mix(self.signatures.into(), self.next_id)
    }

    /// A digest of the tick's number, the entities' ids, places, health and states, and the velocities of movers.
    pub fn quick_hash(&self) -> u64 {
        let movers = self.roster(Role::Mover).iter().map(|mover| {
            let body = self.body(mover.slot);
            let velocity = body.velocity.map(f64::to_bits);
            mix(mix(place(body.rect.min), mover.id.rotate_left(53)), velocity.x ^ velocity.y.rotate_left(23))
        });
        let sums = [movers.fold(0, u64::wrapping_add), self.signatures.into()];
        sums.into_iter().chain([self.next_id, self.clock.tick]).fold(0, mix)
    }

    /// To be called when an entity's health or state changes, or its place if it is static.
    pub(super) fn sign(&mut self, slot: Slot) {
        if self.assembling != Some(slot) {
            let new = self.signature_of(slot);
            let old = std::mem::replace(&mut self.signature_mut(slot).0, new);
            self.signatures = self.signatures.wrapping_add(new).wrapping_sub(old);
        }
    }

    /// Takes a removed entity out of the sum.
    pub(super) fn unsign(&mut self, entity: impl Components) {
        self.signatures = self.signatures.wrapping_sub(entity.signature().0);
    }

    fn signature_of(&self, slot: Slot) -> u32 {
        let body = self.body(slot);
        let is_still = body.kind == BodyKind::Static && !body.is(BodyFlags::ATTACHED);
        let place = if is_still { place(body.rect.min) } else { 0 };
        let health = self.combat(slot).health.map_or(1, f64::to_bits);
        let state = self.class(slot).state.iter().flat_map(|name| name.bytes()).map(u64::from);
        [self.identity(slot).id, place, health].into_iter().chain(state).fold(0, mix) as u32
    }

    /// Whether the running sum has been told of every change.
    #[cfg(test)]
    pub fn signatures_are_whole(&self) -> bool {
        self.occupied().map(|slot| self.signature_of(slot)).fold(0, u32::wrapping_add) == self.signatures
    }
}
