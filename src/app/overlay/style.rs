//! The colours and spacing of what is drawn for the developer.

use crate::draw::Color;

pub const PADDING: f64 = 5.0;

pub const PANEL: Color = Color([16, 14, 26, 225]);
pub const SELECTED: Color = Color::rgb(0x44507f);
pub const QUIET: Color = Color::rgb(0xa9adbb);
pub const ACCENT: Color = Color::rgb(0xffd84a);
/// What was played, and errors.
pub const OLD: Color = Color::rgb(0xff7a6b);
/// What the newest files lead to, and edits.
pub const NEW: Color = Color::rgb(0x6bffa8);
