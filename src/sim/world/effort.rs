//! A bound on the work of a phase or a query. It is counted rather than timed, so every machine stops at the same place.
//!
//! Work grows faster than the number of bodies when they are heaped, huge or pushing each other. Searches therefore
//! [`World::spend`] steps, and once none is left they find nothing and nothing moves, which soon ends every loop.

use super::{Role, Slot, World};
use std::cell::Cell;

/// The limit. Looking at one cell, or at one box in the broad phase, is a step.
const MOST_STEPS: i64 = 200_000_000;
/// Added to the limit for each mover, so that a crowd does not reach it by its size alone.
const STEPS_FOR_EACH_MOVER: i64 = 2_000;
/// What it takes to weigh up a solid that a search has found, and to start a search.
pub const STEPS_FOR_A_FIND: usize = 6;
pub const STEPS_FOR_A_SEARCH: usize = 40;

#[derive(Clone)]
pub struct Effort {
    steps_left: Cell<i64>,
    /// The first body that was refused a search.
    refused: Cell<Option<Slot>>,
}

impl Default for Effort {
    fn default() -> Effort {
        Effort { steps_left: Cell::new(i64::MAX), refused: Cell::new(None) }
    }
}

/// The bound that was in force before another: a handler may make a query in the middle of a phase.
#[must_use]
pub struct OuterBound(i64, Option<Slot>);

impl World {
    /// Bounds the work from here to [`World::end_bound`].
    pub fn begin_bound(&self) -> OuterBound {
        let steps = MOST_STEPS + STEPS_FOR_EACH_MOVER * self.roster(Role::Mover).len() as i64;
        let steps = if self.rules.as_first_release { i64::MAX } else { steps };
        OuterBound(self.effort.steps_left.replace(steps), self.effort.refused.take())
    }

    /// Fails if some of the work was left undone.
    pub fn end_bound(&self, outer: OuterBound) -> Result<(), String> {
        self.effort.steps_left.set(outer.0);
        self.effort.refused.replace(outer.1).map_or(Ok(()), |slot| {
            Err(format!(
                "the collisions around {} are over the limit of 200,000,000 steps of work: \
                 too many bodies overlap or push each other there, or one covers too many tiles",
                self.describe(slot)
            ))
        })
    }

    #[inline]
    pub fn spend(&self, steps: usize) {
        self.effort.steps_left.set(self.effort.steps_left.get() - steps as i64);
    }

    #[inline]
    pub fn has_steps_left(&self) -> bool {
        self.effort.steps_left.get() > 0
    }

    /// Whether there are steps left to work on `slot`. If not, the bound will fail and name the first such body.
    #[inline]
    pub fn may_work_on(&self, slot: Slot) -> bool {
        if !self.has_steps_left() {
            self.effort.refused.set(self.effort.refused.get().or(Some(slot)));
        }
        self.has_steps_left()
    }
}
