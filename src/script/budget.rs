//! How much time and memory Lua may take, which depends on whose code is running.

use std::ffi::CString;
use std::sync::LazyLock;
use std::time::Duration;

pub const OVERTIME: &str = "stopped at the time limit";

const MAX_MEMORY: usize = 1 << 30;
/// Kept back from handlers, so that a game that has filled its memory can still load the edit that fixes it.
const RESERVE: usize = 128 << 20;
const DEFAULT_SECONDS: f64 = 2.0;
/// A scene's own code may build and compare a whole world between two steps.
const SCENE_FACTOR: f64 = 5.0;

pub struct Budget {
    pub time: Duration,
    /// In bytes, for the whole Lua state.
    pub memory: usize,
    /// The error for running out of time.
    pub overtime: CString,
    /// Whether it is for the game's own code, which a replay runs again.
    pub is_play: bool,
}

/// The engine's own work, which runs none of the game's code.
pub static ENGINE: LazyLock<Budget> = LazyLock::new(|| Budget::new(f64::INFINITY, MAX_MEMORY + RESERVE));
pub static HANDLER: LazyLock<Budget> = LazyLock::new(|| Budget::of_play(MAX_MEMORY));
/// One script's top level.
pub static LOADING: LazyLock<Budget> = LazyLock::new(|| Budget::of_play(MAX_MEMORY + RESERVE));
/// What the console asks, and no replay does again.
pub static QUESTION: LazyLock<Budget> = LazyLock::new(|| Budget::new(seconds(), MAX_MEMORY + RESERVE));
pub static SCENE: LazyLock<Budget> = LazyLock::new(|| Budget::new(SCENE_FACTOR * seconds(), MAX_MEMORY + RESERVE));

impl Budget {
    fn new(seconds: f64, memory: usize) -> Budget {
        let message = format!("{OVERTIME} of {seconds} s: is there an endless loop?");
        let time = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        Budget { time, memory, overtime: CString::new(message).unwrap_or_default(), is_play: false }
    }

    fn of_play(memory: usize) -> Budget {
        Budget { is_play: true, ..Budget::new(seconds(), memory) }
    }
}

/// The time limit, which a slow machine or a debugger may need raised.
fn seconds() -> f64 {
    let given = std::env::var("LEDGE_TIME_LIMIT").ok().and_then(|text| text.trim().parse().ok());
    given.filter(|&seconds| seconds > 0.0).unwrap_or(DEFAULT_SECONDS)
}
