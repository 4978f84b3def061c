//! Going back to where old code began, and playing the same input up to now under the new.

use super::App;
use super::mode::Mode;
use super::past::{Past, Resume};
use crate::game::Game;
use crate::sim::world::TICKS_PER_SECOND;
use crate::tools::timeline::{Interruption, Step};

/// The position before the tick in which a task or a closure began. It is -1 for the start of the timeline's first level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Origin(isize);

impl Origin {
    pub fn of(steps_ago: usize, now: usize) -> Origin {
        Origin(now as isize - steps_ago as isize)
    }

    pub fn position(self) -> Option<usize> {
        usize::try_from(self.0).ok()
    }
}

pub struct Redo {
    /// How many of the recorded steps lay beyond the present when it began.
    steps_beyond: usize,
    /// What time was doing then.
    then: Mode,
    /// What the console did after the last tick.
    commands: Vec<Interruption>,
    words: String,
}

impl App {
    /// Ctrl+F8.
    pub(super) fn redo_old_code(&mut self) {
        let outdated = self.session.game.as_ref().map(Game::outdated).unwrap_or_default();
        let origins = outdated.iter().map(|&(_, steps)| Origin::of(steps, self.end()));
        match origins.chain(self.session.failed_task).min() {
            _ if self.redo.is_some() && !self.session.has_error() && self.session.failed_task.is_none() => {}
            _ if self.session.broken_edit.is_some() => self.session.say("Fix the error and save first"),
            None => self.session.say("Nothing is running old code"),
            Some(origin) => self.redo_from(origin),
        }
    }

    /// A task that has failed is dead, and a reload does not bring it back. So once an edit has ended the error, its play is redone.
    pub(super) fn revive_failed_task(&mut self) {
        if !self.session.has_error() && self.mode.cursor().is_none() && self.session.failed_task.is_some() {
            self.redo_old_code();
        }
    }

    fn redo_from(&mut self, origin: Origin) {
        self.session.failed_task = None;
        let Some(timeline) = &self.session.timeline else { return };
        let position = origin.position().filter(|&position| position >= timeline.first());
        let Some(checkpoint) = timeline.checkpoint_for(position.unwrap_or(timeline.first())) else {
            return self.session.say("That began too long ago to go back to: F5 starts again");
        };
        let commands = timeline.last_interruptions().iter().filter(|it| it.is_command()).cloned().collect();
        let seconds = (timeline.end() - position.unwrap_or(checkpoint.position)) as f64 / TICKS_PER_SECOND;
        let words = format!("Played the last {seconds:.1} s again under the new code");
        let then = match self.mode {
            Mode::Playing => Mode::Playing,
            Mode::Replaying => Mode::Replaying,
            _ => Mode::PAUSED,
        };
        let redo = match self.redo.take() {
            // One that an error cut short still has the same goal.
            Some(earlier) => Redo { words, ..earlier },
            None => Redo { steps_beyond: self.recorded.steps.len(), then, commands, words },
        };
        if let Some(position) = position {
            self.mode =
                Mode::Scrubbing(Box::new(Past { resuming: Some(Resume::Recorded), ..Past::new(position, true) }));
        } else {
            // It began with the first level that the timeline has, so there is no earlier moment to reload at.
            let steps = timeline.steps_from(0).chain(&self.recorded.steps).map(Step::without_reloads).collect();
            if let Err(problem) = self.session.start_over(&checkpoint.start.clone()) {
                return self.session.set_broken_edit(Some(problem));
            }
            (self.recorded.steps, self.recorded.is_faithful) = (steps, false);
            (self.mode, self.footage) = (Mode::Replaying, Default::default());
        }
        (self.redo, self.solving, self.session.notice) = (Some(redo), None, None);
    }

    /// Plays as fast as it can, and in silence. True if it has played any.
    pub(super) fn hurry(&mut self, has_time: &dyn Fn() -> bool) -> bool {
        let Some(beyond) = self.redo.as_ref().filter(|_| self.mode.cursor().is_none()).map(|it| it.steps_beyond) else {
            return false;
        };
        let had = self.recorded.steps.len();
        while self.recorded.steps.len() > beyond && self.is_running() && has_time() {
            self.play_next();
        }
        self.session.outgoing.sounds.take();
        let Some(redo) = self.redo.take_if(|_| self.recorded.steps.len() <= beyond) else {
            return had != self.recorded.steps.len();
        };
        self.session.repeat(&redo.commands, &[]);
        if self.session.pause.is_none() {
            self.mode = redo.then;
        }
        self.session.say_with_old_code(redo.words);
        true
    }
}
