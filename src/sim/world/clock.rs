//! Time: the world's clocks, each entity's own, and its alarms.

use super::{Components, Handle, Role, Slot, World};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub const TICKS_PER_SECOND: f64 = 60.0;

/// Seconds in a tick.
pub const DT: f64 = 1.0 / TICKS_PER_SECOND;

/// Longer than any game runs, and safe to add to a clock.
const FOREVER: u64 = 1 << 52;

/// The whole number of ticks nearest to a duration.
pub fn ticks_in(seconds: f64) -> u64 {
    ((seconds * TICKS_PER_SECOND).round() as u64).min(FOREVER)
}

/// Counts from the start of the level.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    /// Every tick.
    pub tick: u64,
    /// Ticks that were not frozen: the time of entities with `runs_paused`.
    pub awake: u64,
    /// Ticks that were neither frozen nor paused: the time of all others.
    pub played: u64,
    /// As scripts last set it. It takes hold when the next tick begins.
    pub paused: bool,
    /// Ticks of hit-stop still to come.
    pub frozen: u64,
    pub(super) tick_is_paused: bool,
    /// By `runs_paused`. An entry whose entity has gone or has reset its alarm is skipped when it comes due.
    alarms: [BinaryHeap<Reverse<(u64, Handle)>>; 2],
}

impl Clock {
    /// Whether a pause holds this tick.
    #[inline]
    pub fn is_paused(&self) -> bool {
        self.tick_is_paused
    }

    #[inline]
    fn time_for(&self, runs_paused: bool) -> u64 {
        if runs_paused { self.awake } else { self.played }
    }
}

impl World {
    /// Moves the clocks on. False if this tick is frozen, and nothing is to happen in it.
    pub fn begin_tick(&mut self) -> bool {
        let clock = &mut self.clock;
        clock.tick += 1;
        if clock.frozen > 0 {
            clock.frozen -= 1;
            return false;
        }
        if clock.tick_is_paused != clock.paused || self.first_newcomer != self.next_id {
            self.movers_version += 1;
        }
        clock.tick_is_paused = clock.paused;
        clock.awake += 1;
        clock.played += u64::from(!clock.paused);
        self.first_joiner = std::mem::replace(&mut self.first_newcomer, self.next_id);
        true
    }

    /// The movers for which this tick is the first, oldest first.
    pub fn joining_movers(&self) -> &[Handle] {
        let movers = self.roster(Role::Mover);
        let before = |id| movers.partition_point(|mover| mover.id < id);
        &movers[before(self.first_joiner)..before(self.first_newcomer)]
    }

    /// Whether an entity takes part in this tick's phases.
    #[inline]
    pub fn takes_part(&self, slot: Slot) -> bool {
        let identity = self.identity(slot);
        identity.alive && identity.id < self.first_newcomer && (!self.clock.tick_is_paused || identity.runs_paused)
    }

    /// The time in ticks on an entity's own clock, which stops while a pause holds it.
    #[inline]
    pub fn now(&self, slot: Slot) -> u64 {
        self.own_time((self, slot))
    }

    #[inline]
    fn own_time(&self, entity: impl Components) -> u64 {
        let offset = entity.extras().0.as_ref().map_or(0, |relations| relations.clock_offset);
        self.clock.time_for(entity.identity().runs_paused).wrapping_sub(offset)
    }

    #[inline]
    pub fn is_invulnerable(&self, entity: impl Components) -> bool {
        self.own_time(entity) < entity.combat().safe_until
    }

    pub fn set_invulnerable(&mut self, slot: Slot, seconds: f64) {
        self.combat_mut(slot).safe_until = self.now(slot) + ticks_in(seconds);
    }

    /// Has the entity's timers looked at no later than `due` on its own clock.
    pub fn set_alarm(&mut self, slot: Slot, due: u64) {
        let (handle, runs_paused) = (self.handle(slot), self.identity(slot).runs_paused);
        let relations = self.relations_mut(slot);
        if relations.alarm.is_none_or(|alarm| due < alarm) {
            relations.alarm = Some(due);
            let due = due.wrapping_add(relations.clock_offset);
            self.clock.alarms[usize::from(runs_paused)].push(Reverse((due, handle)));
        }
    }

    /// Clears the alarms that are due and returns their entities, oldest first.
    pub fn take_due_alarms(&mut self) -> Vec<Handle> {
        let mut due = Vec::new();
        for runs_paused in [false, true] {
            let (now, queue) = (self.clock.time_for(runs_paused), usize::from(runs_paused));
            while let Some(&Reverse((_, handle))) = self.clock.alarms[queue].peek().filter(|next| next.0.0 <= now) {
                self.clock.alarms[queue].pop();
                let Some(slot) = self.find(handle) else { continue };
                let own_time = self.now(slot);
                if self.relations_mut(slot).alarm.take_if(|alarm| *alarm <= own_time).is_some() {
                    due.push(handle);
                }
            }
        }
        due.sort_unstable();
        due
    }

    /// Long timers of short-lived entities would otherwise pile up.
    pub(super) fn drop_orphaned_alarms(&mut self) {
        for queue in 0..2 {
            if self.clock.alarms[queue].len() > 4 * self.storage.rows() {
                let mut alarms = std::mem::take(&mut self.clock.alarms[queue]);
                alarms.retain(|alarm| self.find(alarm.0.1).is_some());
                self.clock.alarms[queue] = alarms;
            }
        }
    }

    pub(super) fn set_runs_paused(&mut self, slot: Slot, runs_paused: bool) {
        if self.identity(slot).runs_paused != runs_paused {
            let offset = self.clock.time_for(runs_paused).wrapping_sub(self.now(slot));
            self.identity_mut(slot).runs_paused = runs_paused;
            self.movers_version += 1;
            self.relations_mut(slot).clock_offset = offset;
            if let Some(due) = self.relations_mut(slot).alarm.take() {
                self.set_alarm(slot, due);
            }
        }
    }
}
