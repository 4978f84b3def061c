//! The pauses in force, and who runs through them.

use super::{Pace, Slot, World};

#[derive(Clone, Debug, PartialEq)]
struct Pause {
    /// `None` for `world.paused = true`.
    name: Option<String>,
    /// Counts up from 1, so that a timer can tell the pauses that it began under from later ones.
    number: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Pauses {
    /// As scripts last set them, oldest first. They take hold when the next tick begins.
    asked: Vec<Pause>,
    in_force: Vec<Pause>,
    begun: u64,
    /// Whether any entity in this level has had `runs_frozen`.
    pub(super) any_runs_frozen: bool,
    /// Whether any entity in this level has had `runs_frozen`, or a list for `runs_paused`. Its pace then depends on
    /// which pauses are in force.
    any_is_choosy: bool,
}

impl Pauses {
    /// Beginning one that has begun does nothing, as does ending one that has not.
    pub fn set(&mut self, name: Option<String>, paused: bool) {
        if !paused {
            self.asked.retain(|pause| pause.name != name);
        } else if !self.asked.iter().any(|pause| pause.name == name) {
            self.begun += 1;
            self.asked.push(Pause { name, number: self.begun });
        }
    }

    /// Whether scripts have asked for any.
    #[inline]
    pub fn any(&self) -> bool {
        !self.asked.is_empty()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.asked.iter().filter_map(|pause| pause.name.as_deref())
    }

    /// The number of the newest that scripts have asked for, or 0.
    pub fn newest_asked(&self) -> u64 {
        self.asked.last().map_or(0, |pause| pause.number)
    }

    #[inline]
    pub fn newest_in_force(&self) -> u64 {
        self.in_force.last().map_or(0, |pause| pause.number)
    }

    #[inline]
    pub fn has_named_in_force(&self) -> bool {
        self.in_force.iter().any(|pause| pause.name.is_some())
    }
}

impl World {
    #[inline]
    pub(super) fn put_pauses_in_force(&mut self) {
        let pauses = &mut self.clock.pauses;
        if pauses.in_force != pauses.asked {
            pauses.in_force = pauses.asked.clone();
            if pauses.any_is_choosy {
                self.oldest_first().into_iter().for_each(|slot| self.choose_pace(slot));
            }
        }
    }

    pub(super) fn choose_pace(&mut self, slot: Slot) {
        let Some(relations) = self.relations(slot) else { return };
        let (names, runs_frozen) = (relations.runs_through.as_deref(), relations.runs_frozen);
        let is_listed =
            |pause: &Pause| names.zip(pause.name.as_ref()).is_some_and(|(names, name)| names.contains(name));
        let in_force = &self.clock.pauses.in_force;
        let pace = if self.is_asleep(slot) {
            Pace::Asleep
        } else if !relations.runs_paused && !in_force.iter().all(is_listed) {
            Pace::Played
        } else if runs_frozen {
            Pace::Always
        } else if relations.runs_paused || !in_force.is_empty() {
            Pace::Unpaused
        } else {
            Pace::Played
        };
        self.clock.pauses.any_is_choosy |= runs_frozen || names.is_some();
        self.clock.pauses.any_runs_frozen |= runs_frozen;
        self.set_pace(slot, pace);
    }
}
