//! One tick of a timeline: all that reached the game from outside, and a check on what came of it.

use super::marks;
use crate::assets::Change;
use crate::base::Problem;
use crate::game::Game;
use crate::level::Action;
use crate::saves::{Disk, Write};
use crate::sim::input::{Buttons, InputFrame};
use crate::state::Output;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Step {
    /// The edits that came just before the tick.
    pub reloads: Vec<Vec<Change>>,
    /// What the disk made of the writes in those reloads and in the tick.
    pub outcomes: Vec<Write>,
    pub input: Arc<Input>,
    pub check: Check,
    pub changes: Box<[marks::Change]>,
}

/// Enough of a digest to notice that a tick went another way, and little enough to keep for every tick.
pub type Check = [u8; 3];

pub fn check(game: &Game, result: &Result<(), Problem>) -> Check {
    let [first, second, third, ..] = game.quick_hash().to_le_bytes();
    [first & !1 | u8::from(result.is_err()), second, third]
}

impl Step {
    /// Whether the tick ended in an error.
    pub fn failed(&self) -> bool {
        self.check[0] & 1 == 1
    }

    /// The same input, for a game that is to keep the files it has.
    pub fn without_reloads(&self) -> Step {
        Step { reloads: Vec::new(), ..self.clone() }
    }

    /// Plays it over again, with no disk. Returns the tick's first error, and what the game gave out.
    pub fn apply(&self, game: &mut Game) -> (Result<(), Problem>, Output) {
        let disk = Disk { folder: None, outcomes: self.outcomes.clone() };
        for changes in &self.reloads {
            // An edit that was refused then is refused again, and the game goes on as it did.
            game.reload(changes, &disk).ok();
        }
        (game.tick(self.input.frame_for(game), &disk), game.take_output())
    }
}

/// A tick's input with the names of its bits, so that it outlasts a change to the game's list of actions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    pub frame: InputFrame,
    pub actions: Arc<[String]>,
}

fn are_named(actions: &[Action], names: &[String]) -> bool {
    actions.iter().map(|action| &action.name).eq(names)
}

impl Input {
    /// Shares what it can with `last`.
    pub fn new(frame: InputFrame, game: &Game, last: Option<&Arc<Input>>) -> Arc<Input> {
        let actions = &game.content().settings.actions;
        let actions = match last.filter(|last| are_named(actions, &last.actions)) {
            Some(last) if last.frame == frame => return last.clone(),
            Some(last) => last.actions.clone(),
            None => actions.iter().map(|action| action.name.clone()).collect(),
        };
        Arc::new(Input { frame, actions })
    }

    pub fn frame_for(&self, game: &Game) -> InputFrame {
        self.frame_among(&game.content().settings.actions)
    }

    /// An action that is not among `actions` is left out.
    pub fn frame_among(&self, actions: &[Action]) -> InputFrame {
        if are_named(actions, &self.actions) {
            return self.frame;
        }
        let renumber = |old: u64| {
            let is_set = |name| self.actions.iter().position(|old| old == name).is_some_and(|bit| old >> bit & 1 == 1);
            actions.iter().enumerate().map(|(bit, action)| u64::from(is_set(&action.name)) << bit).sum()
        };
        let buttons = self.frame.buttons.map(|Buttons { down, pressed, released }| Buttons {
            down: renumber(down),
            pressed: renumber(pressed),
            released: renumber(released),
        });
        InputFrame { buttons, ..self.frame }
    }
}
