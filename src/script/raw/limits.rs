//! The time and the memory that a Lua state may take, and stopping it when its time is up.

use super::heap::Heap;
use super::line_hook;
use super::watchdog::Watch;
use crate::script::budget::{self, Budget};
use crate::script::coverage::LineCounts;
use crate::script::removed::Removed;
use mlua::ffi;
use std::cell::{Cell, OnceCell, RefCell};
use std::ffi::{CStr, c_int};
use std::time::{Duration, Instant};

/// Instructions, or steps of a loop in Lua's library, between two looks at the clock.
const STEPS_PER_CHECK: c_int = 200;
/// A long gap between two looks at the clock means that the process was suspended, or the machine asleep. So no gap
/// counts for more than the limit divided by this.
const LEAST_CHECKS: u32 = 4;
/// One instruction can copy this much for a long time, so such a block is a reason to look at the clock.
const LARGE_BLOCK: usize = 4 << 20;
/// How many steps the engine's own Lua may take once time is up: enough to keep its books and report the error.
const GRACE_STEPS: c_int = 200_000;

/// What the allocator and the hook watch. The first three fields are `Shared` in `lua_changes.h`.
#[repr(C)]
pub struct Limits {
    /// Reading a table born no later than this must leave no trace in it: see `lua_tables.h`. In play it is 0.
    pub(super) last_looked_at: Cell<i64>,
    steps_left: Cell<c_int>,
    pub(super) as_first_release: Cell<bool>,
    /// While set, an allocation succeeds or ends the process, as Rust's own do. Lua then raises no memory error.
    pub(super) lenient: Cell<bool>,
    only_looks: Cell<bool>,
    expired: Cell<bool>,
    pub(super) used: Cell<usize>,
    /// How many tables, functions and coroutines have been made.
    pub(super) births: Cell<i64>,
    budget: Cell<&'static Budget>,
    /// When the clock was last read in the running call, and the time taken by then. Short calls never read it.
    clock: Cell<Option<(Instant, Duration)>>,
    grace_used: Cell<c_int>,
    pub(super) watch: OnceCell<Watch>,
    /// Set only while a test measures coverage.
    pub line_counts: OnceCell<RefCell<LineCounts>>,
    pub removed: Removed,
    /// The size of a table's own block.
    pub(super) table_size: Cell<usize>,
    pub(super) heap: RefCell<Heap>,
    /// Rust functions that Lua has called and that have not returned. If mlua raises an error in one, it never does.
    pub(super) open_calls: Cell<usize>,
    /// Whether the one that is returning has failed: see `functions.rs`.
    pub(super) is_to_raise: Cell<bool>,
}

impl Limits {
    pub(super) fn new() -> Limits {
        Limits {
            last_looked_at: Cell::new(0),
            steps_left: Cell::new(STEPS_PER_CHECK),
            as_first_release: Cell::new(false),
            lenient: Cell::new(false),
            only_looks: Cell::new(true),
            expired: Cell::new(false),
            used: Cell::new(0),
            births: Cell::new(0),
            budget: Cell::new(&budget::ENGINE),
            clock: Cell::new(None),
            grace_used: Cell::new(0),
            watch: OnceCell::new(),
            line_counts: OnceCell::new(),
            removed: Removed::default(),
            table_size: Cell::new(0),
            heap: Heap::new().into(),
            open_calls: Cell::new(0),
            is_to_raise: Cell::new(false),
        }
    }

    /// `state` must belong to a `Vm`, which keeps its limits until it is closed.
    pub(super) unsafe fn of<'a>(state: *mut ffi::lua_State) -> &'a Limits {
        // SAFETY: `Vm::new` put the pointer there, and Lua copies it to each coroutine.
        unsafe { &**ffi::lua_getextraspace(state).cast::<*const Limits>() }
    }

    /// Runs `work` on another budget. The clock restarts before it and after it.
    pub fn within<R>(&self, budget: &'static Budget, work: impl FnOnce() -> R) -> R {
        let before = self.budget.replace(budget);
        self.restart_clock();
        let result = self.looking(!budget.is_play, work);
        self.restart_clock();
        self.budget.set(before);
        result
    }

    /// Runs `work`. If it `only_looks`, then what it reads of the tables that exist by now cannot change play.
    pub(super) fn looking<R>(&self, only_looks: bool, work: impl FnOnce() -> R) -> R {
        let last = |only_looks: bool| if only_looks && !self.as_first_release.get() { self.births.get() } else { 0 };
        let before = self.only_looks.replace(only_looks);
        self.last_looked_at.set(last(only_looks));
        let result = work();
        self.only_looks.set(before);
        self.last_looked_at.set(last(before));
        result
    }

    /// The error for running out of time.
    pub fn overtime(&self) -> String {
        self.budget.get().overtime.to_string_lossy().into_owned()
    }

    /// Gives whatever runs next a full allowance.
    #[inline]
    pub fn restart_clock(&self) {
        self.clock.set(None);
        if let Some(watch) = self.watch.get() {
            watch.begin_call();
        }
        self.expired.set(false);
    }

    /// Runs `work`, which must run no script, with the memory limit lifted.
    pub fn leniently<R>(&self, work: impl FnOnce() -> R) -> R {
        let before = self.lenient.replace(true);
        let result = work();
        self.lenient.set(before);
        result
    }

    #[inline]
    pub fn expired(&self) -> bool {
        self.expired.get()
    }

    /// Whether the running call has used up its time. Once it has, it stays so until the clock restarts.
    fn out_of_time(&self) -> bool {
        if !self.expired.get() {
            let (now, allowed) = (Instant::now(), self.budget.get().time);
            let (then, taken) = self.clock.get().unwrap_or((now, Duration::ZERO));
            let taken = taken + (now - then).min(allowed / LEAST_CHECKS);
            self.clock.set(Some((now, taken)));
            self.expired.set(taken > allowed);
            self.grace_used.set(0);
        }
        self.expired.get()
    }

    /// Whether to refuse a block that would bring the heap to `used` bytes.
    #[inline]
    pub(super) fn refuses(&self, used: usize, block: usize) -> bool {
        let is_over = used.saturating_add(self.removed.bytes()) > self.budget.get().memory;
        (is_over || (block >= LARGE_BLOCK && self.out_of_time())) && !self.lenient.get()
    }

    /// Raises the error for running out of time, unless the function at `level` is the engine's and has grace left.
    unsafe fn stop(&self, state: *mut ffi::lua_State, level: c_int, steps: c_int) {
        // SAFETY: a zeroed frame is valid, a source is a C string, and nothing here needs dropping.
        unsafe {
            let mut frame: ffi::lua_Debug = std::mem::zeroed();
            let is_the_engines = ffi::lua_getstack(state, level, &mut frame) != 0
                && ffi::lua_getinfo(state, c"S".as_ptr(), &mut frame) != 0
                && CStr::from_ptr(frame.short_src.as_ptr()).to_bytes().starts_with(b"[ledge]");
            let grace_used = self.grace_used.get() + steps;
            if is_the_engines && grace_used < GRACE_STEPS {
                return self.grace_used.set(grace_used);
            }
            if is_the_engines {
                self.grace_used.set(0);
            }
            ffi::lua_pushstring(state, self.budget.get().overtime.as_ptr());
            ffi::lua_error(state);
        }
    }
}

/// Switches the hook on for good. `state` must belong to a `Vm`.
pub(super) unsafe fn keep_hook_on(state: *mut ffi::lua_State) {
    // SAFETY: the state belongs to a `Vm`.
    unsafe { set_hook(state, STEPS_PER_CHECK) }
}

/// Has the hook run every `steps` instructions, and at each new line if those are counted. `state` must belong to a `Vm`.
unsafe fn set_hook(state: *mut ffi::lua_State, steps: c_int) {
    // SAFETY: that is all that the hook asks.
    unsafe {
        let lines = if Limits::of(state).line_counts.get().is_some() { ffi::LUA_MASKLINE } else { 0 };
        ffi::lua_sethook(state, Some(hook), ffi::LUA_MASKCOUNT | lines, steps);
    }
}

pub(super) unsafe extern "C-unwind" fn hook(state: *mut ffi::lua_State, event: *mut ffi::lua_Debug) {
    // SAFETY: it is set only in a `Vm`'s state, a hook has room on the stack, and nothing here needs dropping.
    unsafe {
        let limits = Limits::of(state);
        if let (ffi::LUA_HOOKLINE, Some(counts)) = ((*event).event, limits.line_counts.get()) {
            line_hook::count(&mut counts.borrow_mut(), state, &mut *event);
        } else if limits.out_of_time() {
            set_hook(state, 1);
            limits.stop(state, 0, 1);
        } else if let Some(watch) = limits.watch.get().filter(|watch| watch.is_of(state)) {
            ffi::lua_sethook(state, None, 0, 0);
            watch.carry_on();
        } else if ffi::lua_gethookcount(state) != STEPS_PER_CHECK {
            keep_hook_on(state);
        }
    }
}

/// What the loops of Lua's own library call, since the hook does not run there.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn ledge_check_time(state: *mut ffi::lua_State) {
    // SAFETY: it is called only in a `Vm`'s state, at places where Lua may raise errors of its own.
    unsafe {
        let limits = Limits::of(state);
        limits.steps_left.set(STEPS_PER_CHECK);
        if limits.out_of_time() {
            limits.stop(state, 1, STEPS_PER_CHECK);
        }
    }
}
