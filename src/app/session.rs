//! A game being played and edited, with its timeline, its disk, and whatever is wrong with it.

use super::Launch;
use super::bug_report::Log;
use super::events::{Frame, Message};
use super::redo::Origin;
use crate::assets::Files;
use crate::base::Problem;
use crate::base::geometry::Xy;
use crate::draw::{Color, DrawList, Icon, Painter, Report};
use crate::game::{Command, Game};
use crate::level::{Action, Settings};
use crate::saves::{Disk, Write};
use crate::sim::input::InputFrame;
use crate::tools::timeline::{Interruption, Timeline};
use std::rc::Rc;
use std::time::Duration;

#[derive(Default)]
pub struct Session {
    pub(super) launch: Launch,
    /// As last edited, broken or not.
    pub(super) files: Files,
    /// None until the game has started without an error.
    pub(super) game: Option<Game>,
    /// What the game has played, and so is always at the end of. A scene's game has none.
    pub(super) timeline: Option<Timeline>,
    pub(super) disk: Disk,
    /// The error that has stopped the game, until a good edit.
    pub(super) fault: Option<Report>,
    /// Where the task began, if that error was a task's. It outlasts the error, until the task has been revived.
    pub(super) failed_task: Option<Origin>,
    /// Where `pause_here` was called in the last tick.
    pub(super) pause: Option<Report>,
    /// Whether the app has yet to pause for that.
    pub(super) is_asked_to_pause: bool,
    /// An edit that is not in force. The game runs on without it.
    pub(super) broken_edit: Option<Report>,
    /// Why the recording could not be made, or has stopped.
    pub(super) recording_failure: Option<Problem>,
    pub(super) shows_boxes: bool,
    /// None when the game has changed since it was drawn.
    pub(super) drawn: Option<Rc<DrawList>>,
    /// A few words for the corner of the window, and the time that they have left.
    pub(super) notice: Option<(String, Duration)>,
    /// Kept by a packed game, for its reports.
    pub(super) log: Log,
    /// What its player is to do about the error.
    pub(super) advice: Option<String>,
    /// What the next frame will carry out of the app.
    pub(super) outgoing: Frame,
}

impl Session {
    /// Drops the game with its errors and its sounds.
    pub(super) fn replace_game(&mut self, game: Option<Game>) {
        (self.game, self.fault, self.broken_edit, self.drawn, self.pause) = (game, None, None, None, None);
        (self.outgoing.sounds, self.outgoing.hushes) = (Default::default(), true);
    }

    /// Whether ticks do anything.
    pub fn can_play(&self) -> bool {
        self.timeline.is_some() && self.fault.is_none() && !self.outgoing.quit
    }

    pub fn has_error(&self) -> bool {
        self.fault.is_some() || self.broken_edit.is_some()
    }

    /// An error in it stops the game afterwards.
    pub fn tick(&mut self, input: InputFrame) {
        let (Some(game), Some(timeline), None) = (&mut self.game, &mut self.timeline, &self.fault) else { return };
        let slow_tick = |game: &Game| Some(game.world().clock.tick).filter(|_| game.world().clock.is_slowed());
        let (before, (result, output)) = (slow_tick(game), timeline.play(game, input, &self.disk));
        // In slow motion one tick's picture, with how everything moved in it, serves several steps.
        self.drawn.take_if(|_| before.is_none() || before != slow_tick(game));
        if result.is_err() {
            self.failed_task = game.failed_task().map(|steps| Origin::of(steps, timeline.end()));
        }
        (self.disk.outcomes, self.pause) = (Vec::new(), None);
        self.pass_on(output);
        self.stop_at(result.err());
    }

    /// Does what came before a recorded tick, whatever comes of it, and has the same writes fail.
    pub(super) fn repeat(&mut self, interruptions: &[Interruption], outcomes: &[Write]) {
        self.disk.outcomes = outcomes.to_vec();
        for interruption in interruptions {
            let (Some(game), Some(timeline)) = (&mut self.game, &mut self.timeline) else { return };
            let output = match interruption {
                Interruption::Edit(changes) => timeline.reload(game, changes, &self.disk).1,
                Interruption::Command(command) => timeline.console(game, command, &self.disk).1,
            };
            self.drawn = None;
            self.pass_on(output);
        }
    }

    /// Runs a command of the console at the present. An error in it stops nothing.
    pub(super) fn run_command(&mut self, command: &Command) -> Result<String, Problem> {
        let (Some(game), Some(timeline)) = (&mut self.game, &mut self.timeline) else { return Ok(String::new()) };
        let (results, output) = timeline.console(game, command, &self.disk);
        self.drawn = None;
        self.pass_on(output);
        results
    }

    /// Gives the game whatever has been edited that it has not had. A good edit ends any error.
    pub(super) fn catch_up(&mut self) {
        let (Some(game), Some(timeline)) = (&mut self.game, &mut self.timeline) else { return };
        let changes = game.edits().latest.changes_to(&self.files);
        if changes.is_empty() {
            // An edit that failed when it was tried on the past has been undone before the game ever had it.
            self.broken_edit.take_if(|_| game.edits().waiting.is_empty());
            return;
        }
        let (result, output) = timeline.reload(game, &changes, &self.disk);
        match result {
            Err(problem) => self.set_broken_edit(Some(problem)),
            Ok(reloaded) => {
                (self.fault, self.drawn) = (None, None);
                self.set_broken_edit(reloaded.still_broken);
                self.say_with_old_code(match &changes[..] {
                    [only] => format!("Reloaded {}", only.path),
                    several => format!("Reloaded {} files", several.len()),
                });
                self.stop_at(reloaded.handler_error);
            }
        }
        self.pass_on(output);
    }

    /// The game as it is now. An error in drawing stops it, as one in a tick does.
    pub fn picture(&mut self) -> Rc<DrawList> {
        let list = self.drawn.take().unwrap_or_else(|| {
            let Some(game) = &mut self.game else {
                return Painter::new(self.screen(), Color::BLACK, Xy::default(), Xy::default()).finish().into();
            };
            let (frame, output) = (game.draw(self.shows_boxes), game.take_output());
            self.pass_on(output);
            self.stop_at(frame.error);
            Rc::new(frame.list)
        });
        self.drawn.insert(list).clone()
    }

    /// Those in force, or with no game, the best that can be had.
    pub fn icon(&self) -> Result<Icon, Problem> {
        Icon::load(&self.files, &self.settings())
    }

    pub fn settings(&self) -> Rc<Settings> {
        let edited = || Settings::load(&self.files).unwrap_or_default().into();
        self.game.as_ref().map_or_else(edited, |game| game.content().settings.clone())
    }

    pub fn is_playtest(&self) -> bool {
        self.launch.playtest
    }

    /// With the keys that the player has chosen. There are none until the game has started.
    pub fn actions(&self) -> Vec<Action> {
        self.game.as_ref().map(Game::actions).unwrap_or_default()
    }

    /// The size of the game's screen.
    pub fn screen(&self) -> Xy<usize> {
        let [width, height] = self.settings().screen;
        Xy::new(width as usize, height as usize)
    }

    /// For play with no app. Stores any report first.
    pub fn take_messages(&mut self) -> Vec<Message> {
        self.outgoing.report.take().into_iter().for_each(|report| self.store_report(&report));
        self.outgoing.effects.clear();
        std::mem::take(&mut self.outgoing.messages)
    }

    /// Puts what has been recorded in its file.
    pub(super) fn flush_recording(&mut self) {
        self.timeline.iter_mut().for_each(Timeline::flush);
        if let Some(problem) = self.timeline.as_mut().and_then(Timeline::take_recording_failure) {
            self.warn(&problem);
            self.recording_failure = Some(problem);
        }
    }

    /// Ends the recording, if there is one, and fails if any of it could not be written.
    pub fn finish_recording(&mut self) -> Result<(), Problem> {
        let finished = self.timeline.as_mut().zip(self.game.as_ref()).map(|(timeline, game)| timeline.finish(game));
        self.recording_failure.take().map_or(finished.unwrap_or(Ok(())), Err)
    }
}
