//! What a session tells people: the game's output, errors, warnings and notices.

use super::{Message, Session};
use crate::base::Problem;
use crate::draw::Report;
use crate::game::Game;
use crate::state::Output;
use std::fmt::Display;
use std::time::Duration;

/// A notice stays for this long, and a little more for each of its characters.
const NOTICE_TIME: Duration = Duration::from_millis(900);
const READING_TIME: Duration = Duration::from_millis(30);
/// How many of those that run old code a notice names.
const MOST_NAMED: usize = 3;

impl Session {
    pub(super) fn pass_on(&mut self, output: Output) {
        if !output.printed.is_empty() {
            self.tell(Message::Printed(output.printed));
        }
        output.hints.into_iter().for_each(|hint| self.tell(Message::Hint(hint)));
        self.outgoing.sounds.add(output.sounds);
        self.outgoing.effects.extend(output.effects);
        self.outgoing.quit |= output.quit;
        if let Some(pause) = output.pause.filter(|_| !self.launch.is_for_players()) {
            let place = pause.line.map_or(String::new(), |line| format!(" at {}:{line}", pause.file));
            self.tell(Message::Note(format!("pause_here{place}\n{}", pause.message)));
            let files = self.game.as_ref().map_or(self.files.clone(), |game| game.content().files.clone());
            (self.pause, self.is_asked_to_pause) = (Some(Report::new(*pause, &files)), true);
        }
        output.warnings.into_iter().for_each(|warning| self.warn(warning));
    }

    /// Only the first error counts.
    pub(super) fn stop_at(&mut self, error: Option<Problem>) {
        let Some(error) = error.filter(|_| self.fault.is_none()) else { return };
        let files = self.game.as_ref().filter(|_| self.timeline.is_some()).map(|game| game.content().files.clone());
        self.tell(Message::Error(error.clone()));
        self.fault = Some(Report::new(error, files.as_ref().unwrap_or(&self.files)));
        if self.launch.is_for_players() {
            self.notice = None;
            self.report("bug");
        }
    }

    pub(super) fn set_broken_edit(&mut self, problem: Option<Problem>) {
        self.outgoing.messages.extend(problem.clone().map(Message::Error));
        self.broken_edit = problem.map(|problem| Report::new(problem, &self.files));
    }

    /// On the terminal and in the window.
    pub(super) fn warn(&mut self, warning: impl Display) {
        self.tell(Message::Warning(warning.to_string()));
        self.say(format!("Warning: {warning}"));
    }

    pub(super) fn tell(&mut self, message: Message) {
        if self.launch.is_for_players() {
            self.log.add(&message);
        }
        self.outgoing.messages.push(message);
    }

    /// In the window's corner, to a developer.
    pub(super) fn say(&mut self, words: impl Into<String>) {
        if !self.launch.is_for_players() {
            self.show_notice(words.into());
        }
    }

    pub(super) fn show_notice(&mut self, words: String) {
        let time = NOTICE_TIME + READING_TIME * words.len().min(200) as u32;
        self.notice = Some((words, time));
    }

    /// Adds who still runs code from before an edit, and then tells the terminal too.
    pub(super) fn say_with_old_code(&mut self, words: String) {
        let outdated = self.game.as_ref().map(Game::outdated).unwrap_or_default();
        if outdated.is_empty() {
            return self.say(words);
        }
        let mut names: Vec<String> = outdated.iter().take(MOST_NAMED).map(|(name, _)| name.clone()).collect();
        names.extend((outdated.len() > MOST_NAMED).then(|| format!("{} more", outdated.len() - MOST_NAMED)));
        let words = format!("{words}. Still running old code: {}. Ctrl+F8 redoes that with the new", names.join(", "));
        self.tell(Message::Note(words.clone()));
        self.say(words);
    }
}
