//! Time: the world's clocks, each entity's own, and its alarms.

use super::pauses::Pauses;
use super::{Components, Handle, Identity, Role, Slot, World};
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

/// Which ticks an entity takes part in, and so which clock it keeps to. It may change as pauses come and go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pace {
    /// It takes part in no tick.
    Asleep,
    #[default]
    Played,
    /// It also takes part in paused ticks.
    Unpaused,
    /// It also takes part in ticks frozen by hit-stop.
    Always,
}

/// Counts from the start of the level.
#[derive(Clone, Debug)]
pub struct Clock {
    /// Every tick.
    pub tick: u64,
    /// Ticks that were not frozen.
    pub thawed: u64,
    /// Ticks that were neither frozen nor paused.
    pub played: u64,
    pub pauses: Pauses,
    /// Ticks of hit-stop still to come.
    pub frozen: u64,
    /// How many ticks run for each step, a step being a sixtieth of a second.
    pub time_scale: f64,
    /// The part of a tick that the steps so far have left over.
    owed: f64,
    /// Whether scripts have timers that belong to no entity.
    pub has_world_timers: bool,
    /// The lowest pace that takes part in this tick.
    pub(super) least_pace: Pace,
    /// By pace. An entry whose entity has gone or has reset its alarm is skipped when it comes due.
    alarms: [BinaryHeap<Reverse<(u64, Handle)>>; 4],
}

impl Default for Clock {
    fn default() -> Clock {
        let (tick, thawed, played, pauses, frozen, owed, has_world_timers, least_pace, alarms) = Default::default();
        Clock { tick, thawed, played, pauses, frozen, time_scale: 1.0, owed, has_world_timers, least_pace, alarms }
    }
}

impl Clock {
    /// Whether a pause or hit-stop holds this tick.
    #[inline]
    pub fn is_paused(&self) -> bool {
        self.least_pace > Pace::Played
    }

    #[inline]
    pub fn is_frozen(&self) -> bool {
        self.least_pace == Pace::Always
    }

    #[inline]
    fn time_for(&self, pace: Pace) -> u64 {
        [0, self.played, self.thawed, self.tick][pace as usize]
    }

    /// How many ticks the next step has.
    pub fn take_step(&mut self) -> u32 {
        // The 1e-9 is for rounding: ten steps of 0.1 add up to a little less than 1.
        let ticks = (self.owed + self.time_scale + 1e-9) as u32;
        self.owed = (self.owed + self.time_scale - f64::from(ticks)).max(0.0);
        ticks
    }

    pub fn is_slowed(&self) -> bool {
        self.time_scale > 0.0 && self.time_scale < 1.0
    }

    /// How far through the last tick to show the picture, at `progress` through the last step.
    pub fn progress_of_tick(&self, progress: f32) -> f32 {
        match self.time_scale {
            1.0 => progress,
            scale if self.is_slowed() => (self.owed as f32 + progress * scale as f32).min(1.0),
            _ => 1.0,
        }
    }
}

impl World {
    /// Moves the clocks on. False if this tick is frozen, and nothing is to happen in it.
    pub fn begin_tick(&mut self) -> bool {
        let is_frozen = self.clock.frozen > 0;
        if is_frozen && !self.clock.pauses.any_runs_frozen {
            (self.clock.tick, self.clock.frozen) = (self.clock.tick + 1, self.clock.frozen - 1);
            return false;
        }
        self.put_pauses_in_force();
        let clock = &mut self.clock;
        let least = if is_frozen {
            Pace::Always
        } else if clock.pauses.any() {
            Pace::Unpaused
        } else {
            Pace::Played
        };
        if std::mem::replace(&mut clock.least_pace, least) != least || self.first_newcomer != self.next_id {
            self.movers_version += 1;
        }
        clock.tick += 1;
        clock.frozen -= u64::from(is_frozen);
        clock.thawed += u64::from(!is_frozen);
        clock.played += u64::from(least == Pace::Played);
        self.first_joiner = std::mem::replace(&mut self.first_newcomer, self.next_id);
        true
    }

    /// The movers for which this tick is the first, oldest first.
    pub fn take_joining_movers(&mut self) -> Vec<Slot> {
        let mut woken = std::mem::take(&mut self.rooms.joining);
        woken.sort_unstable();
        let movers = self.roster(Role::Mover);
        let before = |id| movers.partition_point(|mover| mover.id < id);
        let spawned = &movers[before(self.first_joiner)..before(self.first_newcomer)];
        woken.iter().chain(spawned).filter_map(|&handle| self.find(handle)).collect()
    }

    /// Whether an entity takes part in this tick's phases.
    #[inline]
    pub fn takes_part(&self, slot: Slot) -> bool {
        self.test_of_taking_part()(self.identity(slot))
    }

    /// [`World::takes_part`], with no borrow of the world.
    #[inline]
    pub fn test_of_taking_part(&self) -> impl Fn(&Identity) -> bool + use<> {
        let (first_newcomer, least_pace) = (self.first_newcomer, self.clock.least_pace);
        move |identity| identity.alive && identity.id < first_newcomer && identity.pace >= least_pace
    }

    /// Whether an entity's own clock has moved on in this tick.
    #[inline]
    pub fn time_passes_for(&self, slot: Slot) -> bool {
        self.identity(slot).pace >= self.clock.least_pace
    }

    /// The time in ticks on an entity's own clock, which stops while a pause holds it.
    #[inline]
    pub fn now(&self, slot: Slot) -> u64 {
        self.own_time((self, slot))
    }

    #[inline]
    fn own_time(&self, entity: impl Components) -> u64 {
        let offset = entity.extras().0.as_ref().map_or(0, |relations| relations.clock_offset);
        self.clock.time_for(entity.identity().pace).wrapping_sub(offset)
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
        let (handle, pace) = (self.handle(slot), self.identity(slot).pace);
        let relations = self.relations_mut(slot);
        if relations.alarm.is_none_or(|alarm| due < alarm) {
            relations.alarm = Some(due);
            let due = due.wrapping_add(relations.clock_offset);
            if pace != Pace::Asleep {
                self.clock.alarms[pace as usize].push(Reverse((due, handle)));
            }
        }
    }

    /// Clears the alarms that are due and returns their entities, oldest first.
    pub fn take_due_alarms(&mut self) -> Vec<Handle> {
        let mut due = Vec::new();
        for pace in [Pace::Played, Pace::Unpaused, Pace::Always] {
            let (now, queue) = (self.clock.time_for(pace), pace as usize);
            while let Some(&Reverse((_, handle))) = self.clock.alarms[queue].peek().filter(|next| next.0.0 <= now) {
                self.clock.alarms[queue].pop();
                let Some(slot) = self.find(handle).filter(|&slot| !self.is_asleep(slot)) else { continue };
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
        for queue in 0..self.clock.alarms.len() {
            if self.clock.alarms[queue].len() > 4 * self.storage.rows() {
                let mut alarms = std::mem::take(&mut self.clock.alarms[queue]);
                alarms.retain(|alarm| self.find(alarm.0.1).is_some());
                self.clock.alarms[queue] = alarms;
            }
        }
    }

    pub(super) fn set_pace(&mut self, slot: Slot, pace: Pace) {
        if self.identity(slot).pace != pace {
            let offset = self.clock.time_for(pace).wrapping_sub(self.now(slot));
            self.identity_mut(slot).pace = pace;
            self.change_clip_clock(slot);
            self.movers_version += 1;
            self.relations_mut(slot).clock_offset = offset;
            if let Some(due) = self.relations_mut(slot).alarm.take() {
                self.set_alarm(slot, due);
            }
        }
    }
}
