//! What a game gives out. It prints, plays and closes nothing itself.

use crate::base::{Data, Problem};
use crate::saves::{Saves, Write};
use crate::sim::input::InputFrame;
use crate::sim::world::Id;
use crate::sound::{Sounds, Volumes};
use serde::{Deserialize, Serialize};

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
    pub effects: Vec<Effect>,
    /// The last level that started.
    pub start: Option<Box<Start>>,
    /// The first call of `pause_here`, whose message is the caller's locals.
    pub pause: Option<Box<Problem>>,
    /// Whether `world.quit` was called.
    pub quit: bool,
}

/// What a game asks of the window and the pads.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Effect {
    FullScreen {
        on: bool,
    },
    /// How many times the size of the game's screen the window is to be.
    Scale {
        times: u32,
    },
    Rumble {
        player: usize,
        strength: f64,
        seconds: f64,
    },
}

/// What scripts read in `window`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct WindowState {
    pub is_full_screen: bool,
    pub scale: Option<u32>,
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
    /// What the disk made of the writes of its first handlers, numbered from the start.
    pub outcomes: Vec<Write>,
    /// Of the sound buses.
    pub volumes: Volumes,
    pub window: WindowState,
    /// See [`crate::sim::world::Rules`].
    pub as_first_release: bool,
}

impl Output {
    /// In place of an earlier one that it overrules.
    pub fn ask(&mut self, effect: Effect) {
        self.effects.retain(|earlier| match (*earlier, effect) {
            (Effect::Rumble { player: a, .. }, Effect::Rumble { player: b, .. }) => a != b,
            _ => std::mem::discriminant(earlier) != std::mem::discriminant(&effect),
        });
        self.effects.push(effect);
    }

    pub fn print(&mut self, line: &str) {
        if self.printed.len() + line.len() < MOST_PRINTED {
            self.printed.extend([line, "\n"]);
        } else if !self.printed.ends_with(CUT_SHORT) {
            self.printed.push_str(CUT_SHORT);
        }
    }
}
