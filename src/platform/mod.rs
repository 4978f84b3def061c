//! Playing a game: the session, and the window, devices, clock and terminal around it.

#[cfg(feature = "window")]
mod held;
#[cfg(feature = "window")]
mod pacing;
#[cfg(feature = "window")]
mod sdl;
mod session;
pub mod terminal;

#[cfg(feature = "window")]
pub use sdl::play_in_window;
pub use session::{Launch, Session};

#[cfg(not(feature = "window"))]
pub fn play_in_window(_start: impl FnOnce() -> Session, _ticks: Option<u64>) -> Result<Session, String> {
    Err("this ledge was built with no window (--no-default-features)".to_owned())
}
