//! Playing a game: the session, and the window, devices and clock that drive it.

#[cfg(feature = "window")]
mod held;
#[cfg(feature = "window")]
mod pacing;
#[cfg(feature = "window")]
mod sdl;
mod session;

#[cfg(feature = "window")]
pub use sdl::play_in_window;
#[cfg(feature = "window")]
pub use session::find_scene;
pub use session::{Launch, Session, print_error};
