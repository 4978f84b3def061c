//! The phases of a tick. They call scripts through [`Handlers`], and hold no borrow of the world while they do.

mod belts;
mod carry;
mod crush;
mod damage;
mod drive;
mod forces;
mod held;
mod hits;
mod lifecycle;
mod movement;
mod newcomers;
mod one_ways;
mod own_move;
mod push;
mod queries;
mod shortcut;
mod solids;
mod touches;

use crate::base::geometry::Xy;
use crate::sim::world::{DT, Handler, Slot, Surface, World};
use std::cell::RefCell;

pub use damage::{kill, spare, take_damage};
pub use forces::apply_forces;
pub use held::{attach, detach};
pub use hits::HitRule;
pub use lifecycle::{post_update, put_to_sleep, remove_destroyed, update};
pub use movement::{Scratch, move_bodies};
pub use newcomers::ground_newcomers;
pub use one_ways::drop_through;
pub use queries::{probe, raycast, resize, solid_at};
pub use solids::refresh_ground;
pub use touches::TouchRule;

/// A move cut short.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact {
    pub direction: Xy<i8>,
    /// The velocity before it.
    pub velocity: Xy<f64>,
    pub surface: Surface,
}

/// A touch or a hit, as one of its two sides sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Contact {
    pub center: Xy<f64>,
    /// The side that the other came from.
    pub side: Xy<i8>,
    /// The other's velocity relative to this one's, before solids stopped either.
    pub velocity: Xy<f64>,
    /// Seconds since it began.
    pub time: f64,
}

impl Contact {
    fn for_other_side(self) -> Contact {
        Contact { side: -self.side, velocity: Xy::default() - self.velocity, ..self }
    }
}

/// What a handler is given after `self`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arg {
    Nil,
    Bool(bool),
    Integer(i64),
    Number(f64),
    /// A number that scripts see as an integer when it is whole.
    Count(f64),
    Entity(Slot),
    Impact(Impact),
    Contact(Contact),
    /// Whatever the script that asked for this passed as its source.
    Source,
}

/// The game's scripts, as the phases see them. Any call may change anything in the world.
pub trait Handlers {
    /// Runs a handler that the entity has. False only if the handler returned false.
    fn call(&mut self, slot: Slot, handler: Handler, args: &[Arg]) -> bool;

    /// Runs `on_update` or `on_post_update` for each entity that `next` gives, until it gives none.
    fn update_each(&mut self, world: &RefCell<World>, handler: Handler, next: impl FnMut(&World) -> Option<Slot>) {
        update_one_by_one(self, world, handler, next);
    }

    fn run_timers(&mut self, slot: Slot);

    /// Reports a limit that an entity has run into.
    fn fault(&mut self, message: String);
}

/// [`Handlers::update_each`], by way of [`Handlers::call`].
pub fn update_one_by_one(
    handlers: &mut (impl Handlers + ?Sized),
    world: &RefCell<World>,
    handler: Handler,
    mut next: impl FnMut(&World) -> Option<Slot>,
) {
    for slot in std::iter::from_fn(|| next(&world.borrow())) {
        handlers.call(slot, handler, &[Arg::Number(DT)]);
    }
}

/// A world with the scripts that act on it.
pub struct Stage<'a, H> {
    pub world: &'a RefCell<World>,
    pub handlers: &'a mut H,
}

impl<H: Handlers> Stage<'_, H> {
    #[inline]
    fn has(&self, slot: Slot, handler: Handler) -> bool {
        self.world.borrow().identity(slot).handlers.has(handler)
    }

    #[inline]
    fn is_alive(&self, slot: Slot) -> bool {
        self.world.borrow().identity(slot).alive
    }

    /// Runs a handler if the entity has it. False only if the handler returned false.
    #[inline]
    pub fn tell(&mut self, slot: Slot, handler: Handler, args: &[Arg]) -> bool {
        !self.has(slot, handler) || self.handlers.call(slot, handler, args)
    }

    /// Runs a phase, and reports it if that is too much work to finish.
    #[inline(always)]
    fn bounded(&mut self, phase: impl FnOnce(&mut Self)) {
        let bound = self.world.borrow().begin_bound();
        phase(self);
        let outcome = self.world.borrow().end_bound(bound);
        outcome.unwrap_or_else(|message| self.handlers.fault(message));
    }

    /// Delivers the touches, then the hits.
    pub fn touch_and_hit(&mut self, scratch: &mut Scratch) {
        touches::deliver(self, &mut scratch.touches);
        hits::deliver(self, &mut scratch.hits);
    }
}

#[cfg(test)]
mod tests;
