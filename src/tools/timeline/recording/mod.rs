//! A timeline as a file, written as it is played so that whatever reaches the disk can be replayed.

mod format;
mod reader;
mod recorder;
mod replay;

pub use format::build_of;
pub use reader::Recording;
pub use recorder::{Recorder, TICKS_PER_DIGEST, TICKS_PER_SHARE};
pub use replay::{Difference, Replay};
