//! Collecting garbage a little after each tick.
//!
//! Lua's own pacing follows allocation, and is set slow so that no tick pays for much. Alone, it would let a large heap
//! double. No script can tell when the collector runs, so this part may go by the clock.

use mlua::Lua;
use std::cell::Cell;
use std::time::{Duration, Instant};

/// Collecting takes at most the tick's time divided by this.
const TICK_SHARE: u32 = 10;
/// And at most this, so that it does not make a slow tick, such as a level's first, much slower.
const LONGEST: Duration = Duration::from_millis(1);
/// The heap may grow by its size divided by this, and by [`IGNORED_BYTES`], before collecting starts.
const GROWTH_SHARE: usize = 10;
const IGNORED_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Collector {
    /// The heap's size after the last cycle that ended here.
    live_bytes: Cell<usize>,
    in_cycle: Cell<bool>,
}

impl Collector {
    /// Runs `tick`, and then collects if there is reason to.
    pub fn after<R>(&self, lua: &Lua, tick: impl FnOnce() -> R) -> R {
        let (used, live) = (lua.used_memory(), self.live_bytes.get());
        self.live_bytes.set(live.min(used));
        if !self.in_cycle.get() && used <= live + live / GROWTH_SHARE + IGNORED_BYTES {
            return tick();
        }
        let began = Instant::now();
        let result = tick();
        let deadline = Instant::now() + (began.elapsed() / TICK_SHARE).min(LONGEST);
        self.in_cycle.set(true);
        while self.in_cycle.get() && Instant::now() < deadline {
            if lua.gc_step().unwrap_or(true) {
                self.in_cycle.set(false);
                self.live_bytes.set(lua.used_memory());
            }
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_frees_a_large_heap_of_garbage_and_leaves_a_small_one() {
        for (tables, is_freed) in [(100, false), (100_000, true)] {
            let (lua, collector) = (Lua::new(), Collector::default());
            lua.gc_stop();
            lua.load("for _ = 1, ... do local _ = {} end").call::<()>(tables).unwrap();
            let before = lua.used_memory();
            for _ in 0..10_000 {
                let is_done = collector.after(&lua, || {
                    std::thread::sleep(Duration::from_micros(100));
                    !collector.in_cycle.get() && lua.used_memory() < IGNORED_BYTES
                });
                if is_done {
                    break;
                }
            }
            assert_eq!(lua.used_memory() < before, is_freed);
        }
    }
}
