//! What going back and searching ask of a game: snapshots, and a cheap look at what has happened.

use super::{Game, Snapshot};
use crate::sim::input::{InputFrame, Interest};
use crate::sim::physics::Scratch;
use crate::sim::world::{Happening, Slot};

impl Game {
    /// The whole game as it is, for this same `Game` to go back to. `None` if there can be none: then replay.
    pub fn snapshot(&self) -> Option<Snapshot> {
        self.script.snapshot()
    }

    /// About how much memory a snapshot would hold.
    pub fn snapshot_size(&self) -> usize {
        self.script.snapshot_size()
    }

    /// False, and no change, if the snapshot is of no more use: then replay.
    #[must_use]
    pub fn restore(&mut self, snapshot: &Snapshot) -> bool {
        // `Scratch` trusts a version number, which two branches of play can share, so it starts afresh.
        self.scratch = Scratch::default();
        self.script.restore(snapshot)
    }

    /// The level that `world.load` has asked for, while the game [stays](Game::stays_in_level).
    pub fn asked_level(&self) -> Option<String> {
        self.state().level.borrow().next.as_ref().map(|(name, _)| name.clone())
    }

    /// The touches, hits and deaths since the last call in this level.
    pub fn take_happenings(&mut self) -> Vec<Happening> {
        self.state().world.borrow_mut().take_happenings()
    }

    /// A hash of each name that is `true` in an entity's own fields, or with none, in `game`.
    pub fn flags_of(&self, entity: Option<Slot>) -> Vec<u64> {
        self.script.flags_of(entity)
    }

    pub fn interest(&self) -> Interest {
        self.state().interest.get()
    }

    pub fn last_input(&self) -> InputFrame {
        self.state().input.get()
    }
}
