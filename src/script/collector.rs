//! Collecting garbage a little after each tick.
//!
//! Lua's own pacing follows allocation, and is set slow so that no tick pays for much. Alone, it would let a large heap
//! double. No script can tell when the collector runs, so this part may go by the clock.

use super::raw::Vm;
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
/// A smaller heap is collected too quickly to be worth putting off.
const LARGE_HEAP: usize = 4 << 20;
/// What was put off gets the longest share of at most this many ticks.
const TICKS_TO_CATCH_UP: u32 = 60;

#[derive(Default)]
pub struct Collector {
    /// The heap's size after the last cycle that ended here.
    live_bytes: Cell<usize>,
    in_cycle: Cell<bool>,
    ticks_to_catch_up: Cell<u32>,
}

impl Collector {
    /// To be called before the scripts run again. That makes garbage of all that they made the last time, which is left
    /// to the ticks that follow.
    pub fn put_off(&self, vm: &Vm) {
        let used = vm.lua().used_memory();
        if used > LARGE_HEAP && self.ticks_to_catch_up.get() == 0 {
            self.ticks_to_catch_up.set(TICKS_TO_CATCH_UP);
            vm.collect_nothing_for(used);
        }
    }

    /// Runs `tick`, and then collects if there is reason to.
    pub fn after<R>(&self, lua: &Lua, tick: impl FnOnce() -> R) -> R {
        let (used, live) = (lua.used_memory(), self.live_bytes.get());
        self.live_bytes.set(live.min(used));
        let is_behind = self.ticks_to_catch_up.replace(self.ticks_to_catch_up.get().saturating_sub(1)) > 0;
        if !self.in_cycle.get() && used <= live + live / GROWTH_SHARE + IGNORED_BYTES {
            return tick();
        }
        let began = Instant::now();
        let result = tick();
        let deadline = Instant::now() + if is_behind { LONGEST } else { (began.elapsed() / TICK_SHARE).min(LONGEST) };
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
    fn putting_off_spares_what_is_made_next_but_not_twice_in_a_row() {
        let (vm, collector) = (Vm::new().unwrap(), Collector::default());
        let run = |source: &str| vm.lua().load(source).exec().unwrap();
        run("kept = ('x'):rep(8 << 20) collectgarbage()");
        let grows_by = |megabytes: usize| {
            let before = vm.lua().used_memory();
            collector.put_off(&vm);
            run(&format!("for _ = 1, {megabytes} << 10 do local _ = ('x'):rep(1000) end"));
            vm.lua().used_memory() > before + ((megabytes - 1) << 20)
        };
        assert_eq!([grows_by(7), grows_by(12)], [true, false]);
    }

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
