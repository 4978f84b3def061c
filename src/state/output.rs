//! What a game gives out. It prints, plays and closes nothing itself.

use crate::base::{Data, Problem};
use crate::saves::{Saves, Write};
use crate::sim::input::InputFrame;
use crate::sim::world::Id;
use crate::sound::{Sounds, Volumes};

const MOST_PRINTED: usize = 16 << 20;
const CUT_SHORT: &str = "(output over the limit of 16 MiB is left out)\n";

#[derive(Clone, Default)]
pub struct Output {
    /// Whole lines.
    pub printed: String,
    /// Each is given once in a game.
    pub warnings: Vec<Problem>,
    /// Like warnings, for what is no mistake.
    pub hints: Vec<Problem>,
    pub sounds: Sounds,
    pub writes: Vec<Write>,
    /// The last level that started.
    pub start: Option<Box<Start>>,
    /// Whether `world.quit` was called.
    pub quit: bool,
}

/// All that reaches a level from the play before it, but for the files. A new game given this plays the same.
#[derive(Clone, Debug, PartialEq)]
pub struct Start {
    /// `None` before the first level.
    pub level: Option<String>,
    pub args: Data,
    pub game: Data,
    pub seed: i64,
    /// In the order that they took their bits.
    pub groups: Vec<String>,
    pub next_id: Id,
    /// What `on_spawn` sees held.
    pub input: InputFrame,
    /// With the remembered bindings.
    pub saves: Saves,
    /// The writes of its first handlers that the disk refused, numbered from the start.
    pub refusals: Vec<Write>,
    /// Of the sound buses.
    pub volumes: Volumes,
    /// See [`crate::sim::world::Rules`].
    pub as_first_release: bool,
}

impl Output {
    pub fn print(&mut self, line: &str) {
        if self.printed.len() + line.len() < MOST_PRINTED {
            self.printed.extend([line, "\n"]);
        } else if !self.printed.ends_with(CUT_SHORT) {
            self.printed.push_str(CUT_SHORT);
        }
    }
}
