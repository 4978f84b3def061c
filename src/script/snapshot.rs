//! A copy of a game's Lua and its state, between two calls.

use super::{Script, raw};
use crate::state::State;

pub struct Snapshot {
    lua: raw::Snapshot,
    state: State,
    bytes: usize,
}

impl Snapshot {
    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

impl Script {
    /// About how much memory a snapshot would hold.
    pub fn snapshot_size(&self) -> usize {
        self.vm.snapshot_size() + self.state().world.borrow().size_of_copy()
    }

    pub fn snapshot(&self) -> Option<Snapshot> {
        self.host.forget_handles();
        Some(Snapshot { lua: self.vm.snapshot()?, state: self.state().clone(), bytes: self.snapshot_size() })
    }

    pub fn restore(&self, snapshot: &Snapshot) -> bool {
        self.host.forget_handles();
        let is_restored = self.vm.restore(&snapshot.lua);
        if is_restored {
            self.state().replace(snapshot.state.clone());
            self.tell_of_profile();
        }
        is_restored
    }
}
