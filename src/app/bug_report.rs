//! What a packed game gives its player to send back: a recording of the play so far, and a log.

use super::{Message, Session};
use crate::assets::{is_there, write_file};
use crate::tools::timeline::build_of;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

/// The log keeps this many of the last lines, and this many characters of each.
const LINES_KEPT: usize = 500;
const LONGEST_LINE: usize = 500;

pub struct BugReport {
    /// For its files, which end in `.rec` and `.log`.
    pub name: &'static str,
    /// `None` if no level had started, or the timeline has forgotten this one.
    pub recording: Option<Vec<u8>>,
    pub log: String,
}

/// The last of what a terminal would have shown.
#[derive(Default)]
pub struct Log(VecDeque<String>);

impl Log {
    pub fn add(&mut self, message: &Message) {
        let text = match message {
            Message::Printed(text) | Message::Note(text) => text,
            Message::Hint(hint) => &format!("hint: {hint}"),
            Message::Warning(warning) => &format!("warning: {warning}"),
            Message::Error(error) => &format!("error: {error}\n{}", error.traceback),
        };
        self.0.extend(text.lines().map(|line| line.chars().take(LONGEST_LINE).collect::<String>() + "\n"));
        self.0.drain(..self.0.len().saturating_sub(LINES_KEPT));
    }
}

impl Session {
    /// Leaves a report for the next frame to carry out.
    pub(super) fn report(&mut self, name: &'static str) {
        let settings = self.settings();
        let (build, ledge) = (build_of(&self.files), env!("CARGO_PKG_VERSION"));
        let (system, processor) = (std::env::consts::OS, std::env::consts::ARCH);
        let mut log = format!("{}, build {build}\nLedge {ledge} on {system} ({processor})\n\n", settings.title);
        log.extend(self.log.0.iter().map(String::as_str));
        let recording = self.timeline.as_ref().zip(self.game.as_ref()).and_then(|(it, game)| it.to_recording(game));
        self.outgoing.report = Some(BugReport { name, recording, log });
    }

    /// Writes a report beside the saves, and tells the player where it is.
    pub fn store_report(&mut self, report: &BugReport) {
        let Some(folder) = self.disk.folder.clone() else { return };
        let stem = unused_stem(&folder, report.name);
        let (recording, log) = (stem.with_extension("rec"), stem.with_extension("log"));
        let recorded = report.recording.as_ref().map_or(Ok(()), |bytes| write_file(&recording, bytes));
        let words = match write_file(&log, report.log.as_bytes()).and(recorded) {
            Err(problem) => format!("A report for the game's maker could not be written: {problem}"),
            Ok(()) if report.recording.is_none() => format!("Please send the game's maker {}", log.display()),
            Ok(()) => format!("Please send the game's maker {} and the .log beside it", recording.display()),
        };
        self.tell(Message::Note(words.clone()));
        if self.fault.is_some() { self.advice = Some(words) } else { self.show_notice(words) }
    }
}

fn unused_stem(folder: &Path, name: &str) -> PathBuf {
    let mut stems = (1..u32::MAX).map(|number| folder.join(format!("{name}-{number}")));
    stems.find(|stem| ["rec", "log"].iter().all(|ending| !is_there(&stem.with_extension(ending)))).unwrap_or_default()
}
