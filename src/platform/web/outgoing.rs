//! What the engine tells the page: `PageFrame` in `web/page/engine.js`.

use crate::app::{BugReport, Layout, Message, Session};
use crate::base::geometry::Xy;
use crate::state::Effect;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageFrame<'a> {
    // Each is `None` if the last one still holds.
    pub screen: Option<Screen>,
    pub controls: Option<&'a Controls>,
    pub lines: Vec<Line>,
    pub report: Option<Report>,
    pub is_running: bool,
    pub effects: Vec<Effect>,
    pub wants_text: bool,
    pub quit: bool,
}

#[derive(Serialize)]
pub struct Screen {
    /// How many pixels it is drawn with.
    size: [usize; 2],
    /// Where it goes on the page, in the display's own pixels.
    corner: [i32; 2],
    scaled: [u32; 2],
}

impl Screen {
    pub fn new(size: Xy<usize>, Layout { corner, size: scaled, .. }: Layout) -> Screen {
        Screen { size: [size.x, size.y], corner: [corner.x, corner.y], scaled: [scaled.x, scaled.y] }
    }
}

#[derive(PartialEq, Serialize)]
pub struct Controls {
    /// The actions that get a button on a touch screen: those that `game.yaml` lets the first player press.
    actions: Vec<String>,
    /// Every key that does something, as the player has bound them. The page keeps these from the browser.
    keys: Vec<String>,
    /// Whether F9 makes a report.
    playtest: bool,
}

impl Controls {
    pub fn of(session: &Session) -> Controls {
        let settings = session.settings();
        let usable = settings.actions.iter().filter(|action| !action.bindings[0].is_empty());
        Controls {
            actions: usable.map(|action| action.name.clone()).collect(),
            keys: session.actions().into_iter().flat_map(|action| action.bindings).flatten().collect(),
            playtest: session.is_playtest(),
        }
    }
}

#[derive(Serialize)]
pub struct Report {
    name: &'static str,
    /// In base64.
    recording: Option<String>,
    log: String,
}

impl From<BugReport> for Report {
    fn from(BugReport { name, recording, log }: BugReport) -> Report {
        Report { name, recording: recording.map(|bytes| BASE64_STANDARD.encode(bytes)), log }
    }
}

/// For the browser's console.
#[derive(Serialize)]
pub struct Line {
    /// The method of `console`. An `error` has also stopped the game.
    level: &'static str,
    text: String,
}

impl From<&Message> for Line {
    fn from(message: &Message) -> Line {
        let (level, text) = match message {
            Message::Printed(lines) => ("log", lines.strip_suffix('\n').unwrap_or(lines).to_owned()),
            Message::Note(words) => ("info", words.clone()),
            Message::Hint(hint) => ("info", format!("hint: {hint}")),
            Message::Warning(words) => ("warn", words.clone()),
            Message::Error(error) => ("error", format!("{error}\n\n{}", error.traceback).trim_end().to_owned()),
        };
        Line { level, text }
    }
}
