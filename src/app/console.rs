//! The Lua console: its keys, its log, and where its commands run.

use super::line::Line;
use super::mode::Mode;
use super::past::Resume;
use super::{App, Message};
use crate::base::Problem;
use crate::game::{Command, Game};
use std::collections::VecDeque;

const MOST_LINES: usize = 500;
const LONGEST_LINE: usize = 400;
const LINES_PER_PAGE: usize = 8;
const ONLY_READS: &str = "here the console only reads: press F3 to play on from this moment";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Voice {
    Typed,
    Answer,
    Printed,
    Error,
}

#[derive(Default)]
pub struct Console {
    pub is_open: bool,
    pub line: Line,
    /// Oldest first.
    pub log: VecDeque<(Voice, String)>,
    /// How many of its last lines are scrolled out of sight.
    pub scrolled: usize,
    /// What was entered while the moment in view was still being rebuilt.
    pub waiting: VecDeque<Command>,
    /// How many of this frame's messages are in the log.
    pub heard: usize,
    /// Whether opening it paused the game, so that closing it should go on.
    has_paused: bool,
}

impl Console {
    pub fn add(&mut self, voice: Voice, text: &str) {
        let newest: Vec<&str> = text.lines().rev().take(MOST_LINES).collect();
        let shown = |line: &str| line.chars().take(LONGEST_LINE).collect::<String>().replace('\t', "  ");
        self.log.extend(newest.into_iter().rev().map(|line| (voice, shown(line))));
        self.log.drain(..self.log.len().saturating_sub(MOST_LINES));
    }

    fn hear(&mut self, message: &Message) {
        match message {
            Message::Printed(lines) => self.add(Voice::Printed, lines),
            Message::Warning(words) => self.add(Voice::Error, &format!("warning: {words}")),
            Message::Error(problem) => self.add(Voice::Error, &problem.to_string()),
            Message::Note(_) | Message::Hint(_) => {}
        }
    }
}

impl App {
    pub(super) fn toggle_console(&mut self) {
        self.console.is_open ^= true;
        if self.console.is_open && self.is_live() {
            self.look_at(self.position());
            self.console.has_paused = true;
        } else if std::mem::take(&mut self.console.has_paused) && matches!(self.mode, Mode::Paused { .. }) {
            self.resume(Resume::Live);
        }
    }

    /// The key left of 1 opens it, unless the game has a use for that key.
    pub(super) fn is_console_key(&self, name: &str) -> bool {
        let has_use = |game: &Game| {
            let is_bound = game.actions().iter().flat_map(|it| it.bindings.concat()).any(|key| key == name);
            is_bound || game.wants_key() || game.interest().text
        };
        name == "grave" && !(self.is_live() && self.session.game.as_ref().is_some_and(has_use))
    }

    pub(super) fn console_key(&mut self, name: &str) {
        let console = &mut self.console;
        match name {
            "escape" => {
                console.line.set(String::new());
                self.toggle_console();
            }
            // On many keyboards it types something that Lua needs.
            "grave" if console.line.is_empty() => self.toggle_console(),
            "enter" | "keypad_enter" => console.line.enter().into_iter().for_each(|text| self.enter_command(text)),
            "tab" => self.complete(),
            "page_up" => {
                console.scrolled = (console.scrolled + LINES_PER_PAGE).min(console.log.len().saturating_sub(1))
            }
            "page_down" => console.scrolled = console.scrolled.saturating_sub(LINES_PER_PAGE),
            _ => console.line.press(name),
        }
    }

    /// Logs what the game has said since the last call.
    pub(super) fn hear_messages(&mut self) {
        let messages = &self.session.outgoing.messages;
        let heard = std::mem::replace(&mut self.console.heard, messages.len());
        messages.iter().skip(heard).for_each(|message| self.console.hear(message));
    }

    fn command(&self, text: String) -> Command {
        Command { text, entity: self.inspector.chosen.first().copied() }
    }

    fn complete(&mut self) {
        let command = self.command(self.console.line.before.clone());
        let game = self.game_in_view().or(self.session.game.as_ref());
        let names = game.map(|game| game.completions(&command)).unwrap_or_default();
        self.console.line.complete(&names);
        if names.len() > 1 && self.console.line.before == command.text {
            names.chunks(20).for_each(|names| self.console.add(Voice::Printed, &names.join("  ")));
        }
    }

    pub(super) fn enter_command(&mut self, text: String) {
        // A scene that is rolling has no game at the moment in view.
        if let Mode::Rolling(position) = self.mode {
            self.look_at(position);
        }
        self.console.waiting.push_back(self.command(text));
        self.run_commands();
    }

    /// True if any was waiting, and there is now a game to run it in.
    pub(super) fn run_commands(&mut self) -> bool {
        if self.console.waiting.is_empty() || self.mode.cursor().is_some() && self.game_in_view().is_none() {
            return false;
        }
        let Some(command) = self.console.waiting.pop_front() else { return false };
        self.console.add(Voice::Typed, &format!("> {}", command.text));
        let result = self.run_command(&command);
        // What it has printed belongs above its results.
        self.hear_messages();
        match result {
            Ok(results) => self.console.add(Voice::Answer, &results),
            Err(problem) if self.console.is_open => self.console.add(Voice::Error, &problem.to_string()),
            Err(problem) => self.session.say(format!("Not changed: {problem}")),
        }
        self.console.scrolled = 0;
        true
    }

    fn run_command(&mut self, command: &Command) -> Result<String, Problem> {
        let is_present = self.mode.cursor().is_none() && self.session.timeline.is_some();
        let game = match &mut self.mode {
            Mode::Scrubbing(past) => past.playhead.as_mut().map(|playhead| &mut playhead.game),
            _ => self.session.game.as_mut(),
        };
        let game = game.ok_or_else(|| Problem::new("the game has not started"))?;
        if game.only_reads(command) {
            return game.ask(command);
        }
        if is_present {
            self.recorded.is_faithful = false;
            return self.session.run_command(command);
        }
        // Nothing keeps Lua from writing to its own tables, so that is noticed and undone.
        let (snapshot, before) = (game.snapshot(), game.hash());
        let (results, printed, has_changed) = (game.ask(command), game.take_output().printed, game.hash() != before);
        if !snapshot.is_some_and(|snapshot| game.restore(&snapshot))
            && let Mode::Scrubbing(past) = &mut self.mode
        {
            past.playhead = None;
        }
        self.console.add(Voice::Printed, &printed);
        let was_refused = results.as_ref().is_err_and(|problem| problem.message.contains("drawing may not change"));
        if has_changed || was_refused { Err(Problem::new(ONLY_READS)) } else { results }
    }
}
