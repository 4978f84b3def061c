//! What a search has found.

use super::keys::{self, Keys, Pad};
use super::{Ending, Original};
use crate::base::geometry::Rect;
use crate::level::Action;
use crate::sim::input::InputFrame;
use crate::sim::tiles::Cell;

/// Input, and what came of it in a fresh, ordinary game.
#[derive(Clone, Debug)]
pub struct Witness {
    pub(super) keys: Vec<Keys>,
    pub(super) held: Keys,
    pub(super) pad: Pad,
    /// The player's body at the start, and after each tick.
    pub path: Vec<Rect>,
    pub ending: Option<Ending>,
}

impl Witness {
    pub fn ticks(&self) -> usize {
        self.keys.len()
    }

    pub fn frames(&self) -> Vec<InputFrame> {
        self.pad.frames(&self.keys, self.held)
    }

    /// A scene's lines that play all but the last `left_out` ticks.
    pub fn as_lines(&self, actions: &[Action], left_out: usize) -> Vec<String> {
        let mut lines = keys::as_lines(&self.keys, actions);
        let last_run = self.keys.chunk_by(|a, b| a == b).next_back().map_or(0, <[Keys]>::len);
        if let Some((calls, _)) = lines.pop().as_ref().and_then(|line| line.rsplit_once("t:step(")) {
            let steps = last_run.checked_sub(left_out).filter(|&steps| steps > 0);
            let line = steps.map_or(calls.trim_end_matches("; ").to_owned(), |steps| format!("{calls}t:step({steps})"));
            lines.extend(Some(line).filter(|line| !line.is_empty()));
        }
        lines
    }
}

/// Tiles in which the player lives on, and from which the goal was never reached.
pub struct Trap {
    pub tiles: Vec<Cell>,
    pub way_in: Witness,
}

#[derive(Default)]
pub struct Findings {
    pub solution: Option<Witness>,
    /// Script errors, and a scene's rule broken.
    pub faults: Vec<Witness>,
    /// With no solution: the way to the place that took longest to reach.
    pub furthest: Option<Witness>,
    pub reached: Vec<Cell>,
    pub untouched: Vec<Original>,
    pub traps: Vec<Trap>,
    pub ticks: u64,
    pub was_stopped: bool,
}
