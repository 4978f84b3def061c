//! Health, and its end.

use super::{Arg, Handlers, Stage};
use crate::sim::world::{Combat, Handler, Slot, World, ticks_in};

/// Returns whether the damage landed.
pub fn take_damage<H: Handlers>(stage: &mut Stage<H>, slot: Slot, amount: f64, source: Arg) -> bool {
    stage.is_alive(slot) && stage.land_damage(slot, amount, source)
}

/// Takes an entity's health to 0 and runs `on_death`, past any invulnerability. The dead and the dying are left alone.
pub fn kill<H: Handlers>(stage: &mut Stage<H>, slot: Slot, source: Arg) {
    let mut world = stage.world.borrow_mut();
    if world.identity(slot).alive && !world.combat(slot).has_died {
        let health = world.combat(slot).health.map(|_| 0.0);
        world.set_health(slot, health);
        drop(world);
        stage.die(slot, source);
    }
}

/// Keeps `striker` from hitting `target` for a while; 0 seconds ends that.
pub fn spare(world: &mut World, striker: Slot, target: Slot, seconds: f64) {
    let (now, id) = (world.now(striker), world.identity(target).id);
    let spared = &mut world.relations_mut(striker).spared;
    // Only when it is full, or sparing a crowd would look at all of it for each one.
    if spared.len() == spared.capacity() {
        spared.retain(|_, until| *until > now);
        spared.reserve(spared.len());
    }
    spared.insert(id, now + ticks_in(seconds));
}

fn can_be_hurt(world: &World, slot: Slot) -> bool {
    world.combat(slot).health.is_some_and(|health| health > 0.0) && !world.is_invulnerable((world, slot))
}

impl<H: Handlers> Stage<'_, H> {
    /// Also lands on a target that the other half of its pair has just destroyed, since a pair is delivered whole.
    pub(super) fn land_damage(&mut self, slot: Slot, amount: f64, source: Arg) -> bool {
        let args = [Arg::Count(amount), source];
        let can_be_hurt = |stage: &Self| can_be_hurt(&stage.world.borrow(), slot);
        if !can_be_hurt(self) || !self.tell(slot, Handler::PreDamage, &args) || !can_be_hurt(self) {
            return false;
        }
        let mut world = self.world.borrow_mut();
        let Combat { health, invulnerability, deaths, .. } = **world.combat(slot);
        world.set_health(slot, health.map(|health| health - amount));
        world.set_invulnerable(slot, invulnerability);
        drop(world);
        self.tell(slot, Handler::Damage, &args);
        // `on_damage` may have dealt the last blow itself, and one death is enough.
        let is_dying = |combat: &Combat| combat.health == Some(0.0) && combat.deaths == deaths;
        if is_dying(self.world.borrow().combat(slot)) {
            self.die(slot, source);
        }
        true
    }

    fn die(&mut self, slot: Slot, source: Arg) {
        let mut world = self.world.borrow_mut();
        let id = world.identity(slot).id;
        world.note_death(id);
        let combat = world.combat_mut(slot);
        (combat.deaths, combat.has_died) = (combat.deaths.wrapping_add(1), combat.health.is_some());
        if world.identity(slot).handlers.has(Handler::Death) {
            drop(world);
            self.handlers.call(slot, Handler::Death, &[source]);
        } else {
            world.destroy(slot);
        }
    }
}
