//! One tick of a timeline: all that reached the game from outside, and a check on what came of it.

use crate::assets::Change;
use crate::base::Problem;
use crate::game::Game;
use crate::level::Action;
use crate::script::Arrival;
use crate::sim::input::{Buttons, InputFrame};
use std::rc::Rc;

#[derive(Clone, Debug)]
pub struct Step {
    /// The saves that came just before the tick.
    pub reloads: Vec<Vec<Change>>,
    pub arrivals: Vec<Arrival>,
    pub input: Rc<Input>,
    pub check: Check,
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
        Step { reloads: Vec::new(), input: self.input.clone(), arrivals: self.arrivals.clone(), check: self.check }
    }

    /// Plays it over again, and returns the tick's first error.
    pub fn apply(&self, game: &Game) -> Result<(), Problem> {
        self.expect_arrivals(game);
        for changes in &self.reloads {
            // A save that was refused then is refused again, and the game goes on as it did.
            game.reload(changes).ok();
        }
        let result = game.tick(self.input.frame_for(game));
        game.host().outside.borrow_mut().take_arrivals();
        result
    }

    pub fn expect_arrivals(&self, game: &Game) {
        self.arrivals.iter().for_each(|arrival| game.host().outside.borrow_mut().expect(arrival.clone()));
    }
}

/// A tick's input with the names of its bits, so that it outlasts a change to the game's list of actions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    pub frame: InputFrame,
    pub actions: Rc<[String]>,
}

fn are_named(actions: &[Action], names: &[String]) -> bool {
    actions.iter().map(|action| &action.name).eq(names)
}

impl Input {
    /// Shares what it can with `last`.
    pub fn new(frame: InputFrame, game: &Game, last: Option<&Rc<Input>>) -> Rc<Input> {
        let actions = &game.host().content.borrow().settings.actions;
        let actions = match last.filter(|last| are_named(actions, &last.actions)) {
            Some(last) if last.frame == frame => return last.clone(),
            Some(last) => last.actions.clone(),
            None => actions.iter().map(|action| action.name.clone()).collect(),
        };
        Rc::new(Input { frame, actions })
    }

    pub fn frame_for(&self, game: &Game) -> InputFrame {
        self.frame_among(&game.host().content.borrow().settings.actions)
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
        self.frame.map(|Buttons { down, pressed, released }| Buttons {
            down: renumber(down),
            pressed: renumber(pressed),
            released: renumber(released),
        })
    }
}
