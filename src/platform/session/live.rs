//! What a session does only while someone is watching: reloads, developer's keys, and the overlay.

use super::timings::paint_timings;
use super::{Session, terminal};
use crate::assets::{Change, Files};
use crate::base::Problem;
use crate::base::geometry::Xy;
use crate::draw::{DrawList, Painter, Report, paint_notice};
use crate::game::Game;
use std::time::Duration;

/// A notice stays for this long, and a little more for each of its characters.
const NOTICE_TIME: Duration = Duration::from_millis(900);
const READING_TIME: Duration = Duration::from_millis(30);

impl Session {
    pub fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    /// What a watcher compares the disk with.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// Puts saved files in force. A good save ends any error; a bad one leaves the game as it was.
    pub fn reload(&mut self, changes: &[Change]) {
        let concerns_play = match self.files.changed(changes) {
            Ok(files) => !std::mem::replace(&mut self.files, files).changes_to(&self.files).is_empty(),
            Err(problem) => return self.set_broken_save(Some(problem)),
        };
        if self.defers_save(concerns_play) {
            return;
        }
        if self.game.is_none() { self.start_game() } else { self.catch_up() }
    }

    /// Gives the game whatever has been saved that it has not had.
    pub(super) fn catch_up(&mut self) {
        let (Some(game), Some(timeline)) = (&self.game, &mut self.timeline) else { return };
        let changes = game.saved_files().changes_to(&self.files);
        if changes.is_empty() {
            // A save that failed when it was tried on the past has been undone before the game ever had it.
            self.broken_save.take_if(|_| game.edition().waiting.is_empty());
            return;
        }
        match timeline.reload(game, changes.clone()) {
            Err(problem) => self.set_broken_save(Some(problem)),
            Ok(reloaded) => {
                (self.fault, self.frame) = (None, None);
                self.set_broken_save(reloaded.still_broken);
                self.say(match &changes[..] {
                    [only] => format!("Reloaded {}", only.path),
                    several => format!("Reloaded {} files", several.len()),
                });
                self.settle(reloaded.handler_error);
            }
        }
    }

    /// Starts the game afresh, in the level that it is in.
    pub fn restart(&mut self) {
        if self.is_showing_scene() {
            return self.run_scene_again();
        }
        let level = self.game.as_ref().and_then(|game| game.content().level);
        self.launch.level = level.map(|level| level.name.clone()).or(self.launch.level.take());
        self.start_game();
        if self.launch.record.is_some() {
            self.say("The recording starts again from here".to_owned());
        }
    }

    pub fn games_begun(&self) -> u64 {
        self.games_begun
    }

    pub fn toggle_boxes(&mut self) {
        (self.shows_boxes, self.frame) = (!self.shows_boxes, None);
    }

    /// Drops a notice whose time is up. True if there was one.
    pub fn expire_notice(&mut self) -> bool {
        let shown_for = |words: &str| NOTICE_TIME + READING_TIME * words.len().min(200) as u32;
        self.notice.take_if(|(words, since)| since.elapsed() > shown_for(words)).is_some()
    }

    /// What goes over the game in a window of `size`, if anything.
    pub fn overlay(&self, size: Xy<usize>) -> Option<DrawList> {
        let timings = self.timings();
        if !self.has_error() && self.notice.is_none() && !self.has_travel_overlay() && timings.is_none() {
            return None;
        }
        let mut painter = Painter::overlay(size);
        let advice = match (&self.game, &self.fault) {
            _ if self.is_packed() => "The game has stopped. Please tell its maker what this says.",
            _ if self.is_showing_scene() => {
                "F6 goes back through the scene, and a click hides this. Save to run it again."
            }
            _ if self.travel.is_in_the_past() => "This is what the newest files do from here. Fix it and save again.",
            (None, _) => "Fix it and save, and the game will start.",
            (_, Some(_)) => {
                "The game is stopped. Fix it and save to go on, or press F6 to step back, or F5 to start again."
            }
            (_, None) => "The game runs on without this save. Fix it and save again.",
        };
        timings.iter().for_each(|rows| paint_timings(&mut painter, rows));
        let raised = self.paint_travel(&mut painter);
        let fault = self.fault.as_ref().filter(|_| !self.travel.hides_fault());
        if let Some(report) = self.broken_save.as_ref().or(fault) {
            report.paint(&mut painter, advice);
        }
        if let Some((words, _)) = self.notice.as_ref().filter(|_| !self.is_packed()) {
            paint_notice(&mut painter, words, raised);
        }
        Some(painter.finish())
    }

    pub(super) fn set_broken_save(&mut self, problem: Option<Problem>) {
        problem.iter().for_each(terminal::problem);
        self.broken_save = problem.map(|problem| Report::new(problem, &self.files));
    }
}
