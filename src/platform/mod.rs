//! The thin shells round the app: a window with its devices, a web page, and the terminal.

#[cfg(feature = "window")]
mod sdl;
pub mod terminal;
pub mod web;

#[cfg(feature = "window")]
pub use sdl::{alert, play_in_window};

#[cfg(not(feature = "window"))]
pub fn alert(_title: &str, _message: &str) {}

#[cfg(not(feature = "window"))]
pub fn play_in_window(_start: impl FnOnce() -> crate::app::App) -> Result<crate::app::App, String> {
    Err("this ledge was built with no window (--no-default-features)".to_owned())
}
