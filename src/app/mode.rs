//! The app's state machine: what time is doing.
//!
//! | From | By | To |
//! |---|---|---|
//! | any | F6, F7, the wheel or the bar | `Scrubbing`, or `Paused` at the present |
//! | `Playing`, `Replaying` | F3 | `Paused` |
//! | `Paused` | F3; F8 | `Playing`; `Replaying` |
//! | `Scrubbing` | F3; F8, once the moment has been rebuilt and made the present | `Playing`; `Replaying` |
//! | `Replaying` | the end of the recorded input, or a difference from it | `Paused` |
//! | `Paused` or `Scrubbing` in a scene | F3, F8 | `Rolling` |
//! | `Rolling` | F3, a click; the scene's end | `Scrubbing`; `Paused` |

use super::past::Past;

pub enum Mode {
    /// Ticks take the keys that are down.
    Playing,
    /// Ticks take recorded input.
    Replaying,
    /// At the present. `is_edited` is whether a file has been edited in this pause.
    Paused { is_edited: bool },
    /// Paused, and looking at an earlier moment. The game itself stays at the present.
    Scrubbing(Box<Past>),
    /// Showing the frames of a scene that has run, and now the one at this position.
    Rolling(usize),
}

impl Mode {
    pub const PAUSED: Mode = Mode::Paused { is_edited: false };

    pub fn is_paused(&self) -> bool {
        matches!(self, Mode::Paused { .. } | Mode::Scrubbing(_))
    }

    pub fn is_edited(&self) -> bool {
        matches!(self, Mode::Paused { is_edited: true }) || self.past().is_some_and(|past| past.is_edited)
    }

    pub fn past(&self) -> Option<&Past> {
        if let Mode::Scrubbing(past) = self { Some(past) } else { None }
    }

    /// The position being looked at, if it is not the present.
    pub fn cursor(&self) -> Option<usize> {
        if let Mode::Rolling(position) = self { Some(*position) } else { self.past().map(|past| past.position) }
    }

    /// Pauses at `cursor`, or with none, at the present.
    pub fn look_at(&mut self, cursor: Option<usize>) {
        match (cursor, &mut *self) {
            (None, _) => *self = Mode::Paused { is_edited: self.is_edited() },
            (Some(position), Mode::Scrubbing(past)) => past.move_to(position),
            (Some(position), _) => *self = Mode::Scrubbing(Box::new(Past::new(position, self.is_edited()))),
        }
    }

    pub fn note_edit(&mut self) {
        match self {
            Mode::Paused { is_edited } => *is_edited = true,
            Mode::Scrubbing(past) => (past.is_edited, past.new_trail) = (true, None),
            Mode::Playing | Mode::Replaying | Mode::Rolling(_) => {}
        }
    }
}
