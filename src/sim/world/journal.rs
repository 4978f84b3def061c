//! The last few touches and hits, for the report of a failed scene.

use super::{ClassId, Id, Slot, World};
use std::collections::VecDeque;

const KEPT: usize = 8;

#[derive(Default)]
pub struct Journal(VecDeque<Event>);

/// A tick, a verb, and its subject and object.
type Event = (u64, &'static str, [(ClassId, Id); 2]);

impl World {
    pub fn note(&mut self, subject: Slot, verb: &'static str, object: Slot) {
        let parties = [subject, object].map(|slot| (self.identity(slot).class, self.identity(slot).id));
        if self.journal.0.len() == KEPT {
            self.journal.0.pop_front();
        }
        self.journal.0.push_back((self.clock.tick, verb, parties));
    }

    /// Oldest first, such as `tick 12: player #1 touched coin #4`.
    pub fn recent_events(&self) -> Vec<String> {
        let name = |(class, id)| format!("{} #{id}", self.classes.type_name(self.classes.get(class).ancestry[0]));
        self.journal
            .0
            .iter()
            .map(|&(tick, verb, [a, b])| format!("tick {tick}: {} {verb} {}", name(a), name(b)))
            .collect()
    }
}
