//! Snapshots of the game that is being played, so that going on from the past need not replay its whole level.
//!
//! No script can tell that one was taken, so they are spaced by the clock.

use crate::game::{Game, Snapshot};
use std::time::Duration;

/// One is taken whenever ticks have cost this much for each MB of it, which keeps copying under 2% of their time.
const GAP_PER_MB: Duration = Duration::from_millis(15);
/// Copying more would be felt as a hitch.
const LARGEST: usize = 16 << 20;
/// Replaying from a snapshot freezes the window. A replay longer than this is left to a second game, which runs a
/// little in each frame.
const LONGEST_REPLAY: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Snapshots {
    /// With their positions, in order.
    kept: Vec<(usize, Snapshot)>,
    /// What ticks have cost: in all, with their number, and since the last snapshot.
    spent: (Duration, u32),
    spent_lately: Duration,
    last_megabytes: u32,
}

impl Snapshots {
    /// `game` has come to `position` by a tick that cost `time`. Returns whether a snapshot was taken.
    pub fn follow(&mut self, game: &Game, position: usize, time: Duration) -> bool {
        self.spent = (self.spent.0 + time, self.spent.1.saturating_add(1));
        self.spent_lately += time;
        let is_due = self.spent_lately >= GAP_PER_MB * self.last_megabytes.max(1);
        if is_due {
            self.take(game, position);
        }
        is_due
    }

    pub fn take(&mut self, game: &Game, position: usize) {
        self.kept.retain(|&(at, _)| at < position);
        self.kept.extend((game.snapshot_size() <= LARGEST).then(|| Some((position, game.snapshot()?))).flatten());
        (self.spent_lately, self.last_megabytes) = (Duration::ZERO, (game.snapshot_size() >> 20) as u32);
    }

    pub fn bytes(&self) -> usize {
        self.kept.iter().map(|(_, snapshot)| snapshot.bytes()).sum()
    }

    /// Drops those before `first`, and more until they fit in `room`. Recent play keeps the most.
    pub fn thin(&mut self, first: usize, room: usize) {
        self.kept.retain(|&(position, _)| position >= first);
        while self.bytes() > room {
            let at = |index: usize| self.kept.get(index).map(|&(position, _)| position as f64);
            let newest = at(self.kept.len() - 1).unwrap_or_default();
            // What dropping a snapshot costs: the gap that it would leave, which matters less the older it is.
            let loss = |index: usize| {
                let before = index.checked_sub(1).and_then(at).unwrap_or(first as f64);
                at(index + 1).map_or(f64::INFINITY, |after| (after - before) / (newest - before).sqrt())
            };
            self.kept.remove((0..self.kept.len()).min_by(|&a, &b| loss(a).total_cmp(&loss(b))).unwrap_or_default());
        }
    }

    /// Takes `game` back to the last snapshot up to `position`, if that is near, and returns where it then is.
    pub fn go_back(&mut self, game: &mut Game, position: usize) -> Option<usize> {
        let index = self.kept.partition_point(|&(at, _)| at <= position).checked_sub(1)?;
        let (at, snapshot) = &self.kept[index];
        if self.spent.0.mul_f64((position - at) as f64 / f64::from(self.spent.1.max(1))) > LONGEST_REPLAY {
            return None;
        }
        if game.restore(snapshot) {
            return Some(*at);
        }
        self.kept.drain(..=index);
        None
    }
}
