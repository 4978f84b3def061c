//! The thin shells round the app: a window with its devices, a web page, and the terminal.

#[cfg(feature = "window")]
mod sdl;
pub mod terminal;
pub mod web;

#[cfg(feature = "window")]
pub use sdl::{alert, play_in_window, with_unseen_gpu};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum RendererChoice {
    Gpu,
    Software,
}

#[cfg(not(feature = "window"))]
const NO_WINDOW: &str = "this ledge was built with no window (--no-default-features)";

#[cfg(not(feature = "window"))]
pub fn alert(_title: &str, _message: &str) {}

#[cfg(not(feature = "window"))]
pub fn play_in_window(_: RendererChoice, _start: impl FnOnce() -> crate::app::App) -> Result<crate::app::App, String> {
    Err(NO_WINDOW.to_owned())
}

#[cfg(not(feature = "window"))]
pub fn with_unseen_gpu<R>(_work: impl FnOnce(&mut crate::draw::Gpu) -> R) -> Result<R, String> {
    Err(NO_WINDOW.to_owned())
}
