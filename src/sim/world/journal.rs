//! The last few touches and hits, for the report of a failed scene, and all of them for the solver.

use super::{ClassId, Id, Slot, World};
use std::collections::VecDeque;

const KEPT: usize = 8;

#[derive(Clone, Default)]
pub struct Journal {
    recent: VecDeque<Event>,
    /// For the solver. `None`, and not collected, until it first asks for them in a level.
    happenings: Option<Vec<Happening>>,
}

#[derive(Clone, Copy, Debug)]
pub enum Happening {
    /// The first touched or struck the second.
    Met([(ClassId, Id); 2]),
    Died(Id),
}

/// A tick, a verb, and its subject and object.
type Event = (u64, &'static str, [(ClassId, Id); 2]);

impl World {
    pub fn note(&mut self, subject: Slot, verb: &'static str, object: Slot) {
        let parties = [subject, object].map(|slot| (self.identity(slot).class, self.identity(slot).id));
        if self.journal.recent.len() == KEPT {
            self.journal.recent.pop_front();
        }
        self.journal.recent.push_back((self.clock.tick, verb, parties));
        self.journal.happenings.iter_mut().for_each(|all| all.push(Happening::Met(parties)));
    }

    pub fn note_death(&mut self, id: Id) {
        self.journal.happenings.iter_mut().for_each(|all| all.push(Happening::Died(id)));
    }

    /// Those since the last call.
    pub fn take_happenings(&mut self) -> Vec<Happening> {
        self.journal.happenings.replace(Vec::new()).unwrap_or_default()
    }

    /// Oldest first, such as `tick 12: player #1 touched coin #4`.
    pub fn recent_events(&self) -> Vec<String> {
        let name = |(class, id)| format!("{} #{id}", self.classes.type_name(self.classes.get(class).ancestry[0]));
        self.journal
            .recent
            .iter()
            .map(|&(tick, verb, [a, b])| format!("tick {tick}: {} {verb} {}", name(a), name(b)))
            .collect()
    }
}
