//! What a window, or a page, tells the app, and what it is asked to do in return.

use super::BugReport;
use crate::assets::Change;
use crate::base::Problem;
use crate::base::geometry::Xy;
use crate::draw::DrawList;
use crate::sim::input::{Keycaps, PadAxis, PadKind};
use crate::sound::Sounds;
use crate::state::Effect;
use std::rc::Rc;
use std::time::Duration;

/// Keys and buttons have the names in [`crate::sim::input::keys`], and players count from 0.
#[rustfmt::skip]
pub enum Event {
    /// Not a held key's repeats.
    Key { name: &'static str, down: bool, with_ctrl: bool, with_alt: bool },
    /// One of those, which only the developer's tools heed.
    KeyRepeat(&'static str),
    /// A button on a touch screen. It presses an action of the first player's, whatever keys that has.
    Action { name: String, down: bool },
    PadButton { player: usize, name: &'static str, down: bool },
    /// From -1 to 1.
    PadAxis { player: usize, axis: PadAxis, value: f64 },
    PadAdded { player: usize, kind: PadKind },
    PadRemoved { player: usize },
    /// In the display's own pixels, from the window's corner.
    PointerMoved { to: Xy<f64>, is_touch: bool },
    PointerButton { name: &'static str, down: bool },
    Typed(String),
    Layout(Keycaps),
    /// Notches away from the user.
    Wheel(i32),
    /// The window is like this now, and needs drawing again.
    Window(Window),
    Edited(Vec<Change>),
    /// What a [`Job`] returned.
    JobDone(String),
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    /// In the display's own pixels.
    pub size: Xy<u32>,
    /// In Hz.
    pub refresh_rate: f64,
    pub is_visible: bool,
    pub is_full_screen: bool,
}

/// Slow work, best done on another thread.
pub type Job = Box<dyn FnOnce() -> String + Send>;

#[derive(Default)]
pub struct Frame {
    /// `None` if the last one still holds.
    pub picture: Option<Picture>,
    pub sounds: Sounds,
    /// Whether to end every sound first, since another game has taken over.
    pub hushes: bool,
    /// While it is not, every sound is held where it is.
    pub is_running: bool,
    pub messages: Vec<Message>,
    pub effects: Vec<Effect>,
    /// Whether the game is reading text. Only then is it sent, and may the system show an input method.
    pub wants_text: bool,
    pub job: Option<Job>,
    /// For [`super::App::store_report`], or for the player to download.
    pub report: Option<BugReport>,
    pub quit: bool,
    /// How long after this frame the next one is wanted.
    pub period: Duration,
}

pub struct Picture {
    pub title: String,
    pub game: Rc<DrawList>,
    /// How far through its tick to show that, from 0 to 1.
    pub progress: f32,
    /// Covers the window, at [`super::Layout::overlay_scale`].
    pub overlay: Option<DrawList>,
}

/// For a terminal, or a browser's console.
pub enum Message {
    /// Whole lines from the game's scripts.
    Printed(String),
    Note(String),
    Hint(Problem),
    Warning(String),
    Error(Problem),
}
