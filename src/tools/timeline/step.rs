//! One tick of a timeline: all that reached the game from outside, and a check on what came of it.

use super::marks;
use crate::assets::Change;
use crate::base::Problem;
use crate::game::{Command, Game};
use crate::level::Action;
use crate::saves::{Disk, Write};
use crate::sim::input::{Buttons, InputFrame};
use crate::state::Output;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Step {
    /// What came just before the tick.
    pub interruptions: Vec<Interruption>,
    /// What the disk made of the writes in those and in the tick.
    pub outcomes: Vec<Write>,
    pub input: Arc<Input>,
    pub check: Check,
    pub changes: Box<[marks::Change]>,
}

/// What the developer did to the game between two ticks.
#[derive(Clone, Debug)]
pub enum Interruption {
    Edit(Vec<Change>),
    Command(Command),
}

impl Interruption {
    pub fn changes_mut(&mut self) -> &mut [Change] {
        if let Interruption::Edit(changes) = self { changes } else { &mut [] }
    }

    pub fn is_command(&self) -> bool {
        matches!(self, Interruption::Command(_))
    }

    /// What failed then fails again, and the game goes on as it did.
    pub fn apply(&self, game: &mut Game, disk: &Disk) {
        match self {
            Interruption::Edit(changes) => drop(game.reload(changes, disk)),
            Interruption::Command(command) => drop(game.console(command, disk)),
        }
    }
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

    /// The same input and commands, for a game that is to keep the files it has.
    pub fn without_reloads(&self) -> Step {
        Step {
            interruptions: self.interruptions.iter().filter(|it| it.is_command()).cloned().collect(),
            ..self.clone()
        }
    }

    /// A disk that writes nothing, and gives the results that the real one gave in this tick.
    pub fn disk(&self) -> Disk {
        Disk { folder: None, outcomes: self.outcomes.clone() }
    }

    /// Plays it over again. Returns the tick's first error, and what the game gave out.
    pub fn apply(&self, game: &mut Game) -> (Result<(), Problem>, Output) {
        self.interruptions.iter().for_each(|interruption| interruption.apply(game, &self.disk()));
        self.play_tick(game)
    }

    /// Likewise, once the game has had the interruptions.
    pub fn play_tick(&self, game: &mut Game) -> (Result<(), Problem>, Output) {
        (game.tick(self.input.frame_for(game), &self.disk()), game.take_output())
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
