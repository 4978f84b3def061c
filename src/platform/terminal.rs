//! Writing for people: in colour on a terminal, and plain anywhere else.

use crate::app::Message;
use crate::assets::Files;
use crate::base::Problem;
use anstyle::{AnsiColor, Style};
use std::fmt::Display;
use std::io::Write;
use std::time::Duration;

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub const QUIET: Style = Style::new().dimmed();

/// How much of a line is shown on each side of the column at fault. An editor's map can be one line of megabytes.
const EXCERPT_REACH: usize = 100;

/// Writes a line to standard output. A closed pipe must not hide the exit status.
pub fn say(line: impl Display) {
    writeln!(anstream::stdout(), "{line}").ok();
}

/// Writes a line to standard error.
pub fn complain(line: impl Display) {
    // Only the standard macros' output is kept back from a test that passes.
    if cfg!(test) { eprintln!("{line}") } else { drop(writeln!(anstream::stderr(), "{line}")) }
}

pub fn error(error: impl Display) {
    complain(format_args!("{BAD}error:{BAD:#} {error}"));
}

/// An error in a game, with the calls that led to it.
pub fn problem(problem: &Problem) {
    error(problem);
    problem.traceback.lines().for_each(|line| complain(format_args!("    {line}")));
}

pub fn warn(warning: impl Display) {
    complain(format_args!("{DOUBTFUL}warning:{DOUBTFUL:#} {warning}"));
}

pub fn hint(hint: impl Display) {
    complain(format_args!("{QUIET}hint:{QUIET:#} {hint}"));
}

pub fn show(message: &Message) {
    match message {
        // As they are: a script may well print colours of its own.
        Message::Printed(lines) => drop(std::io::stdout().write_all(lines.as_bytes())),
        Message::Note(words) => complain(words),
        Message::Hint(words) => hint(words),
        Message::Warning(words) => warn(words),
        Message::Error(error) => problem(error),
    }
}

pub fn ms(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

/// `3 levels`, `1 level`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The line that `problem` is on, and a mark under its column.
pub fn excerpt(problem: &Problem, files: &Files) -> Option<String> {
    let (number, text) = (problem.line? as usize, files.source_of(problem)?);
    let before = problem.column.map(|column| (column as usize).saturating_sub(1));
    let skipped = before.unwrap_or(0).saturating_sub(EXCERPT_REACH);
    let glyphs = text.lines().nth(number.checked_sub(1)?)?.chars().skip(skipped).take(2 * EXCERPT_REACH);
    let line: String = glyphs.map(|glyph| if glyph.is_control() { ' ' } else { glyph }).collect();
    let mut shown = format!("{QUIET}{number:>6} |{QUIET:#} {}", line.trim_end());
    if let Some(before) = before {
        shown += &format!("\n{QUIET}       |{QUIET:#} {}{BAD}^{BAD:#}", " ".repeat(before - skipped));
    }
    Some(shown)
}
