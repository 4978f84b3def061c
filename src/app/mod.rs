//! Playing a game, a frame at a time. It has no window, never sleeps and starts no thread: a platform calls
//! [`App::frame`] with the time and what has happened, and shows what comes back.

mod bug_report;
mod console;
mod controls;
mod description;
mod events;
mod frame;
mod held;
mod inspector;
mod launch;
mod layout;
mod line;
mod mode;
mod overlay;
mod pacing;
mod past;
mod redo;
mod scene_writer;
mod session;
mod shaders;
mod shown_scene;
mod solving;
mod telling;
#[cfg(test)]
mod tests;
mod travel;
mod tuning;

pub use bug_report::BugReport;
pub use events::{Event, Frame, Job, Message, Picture, Window};
pub use frame::App;
pub use launch::Launch;
pub use layout::Layout;
pub use session::Session;
