//! A Lua state with a memory limit and a time limit.

use super::limits::{self, Limits};
use super::memory::allocate;
use super::watchdog::Watch;
use mlua::{Lua, ffi};
use std::ffi::{CStr, c_int};
use std::rc::Rc;

/// Lua's default of 100 does a whole collection within one tick of a busy game. The least spreads it over many.
const COLLECTOR_SPEED: c_int = 1;
/// A collection starts when the heap is this percentage of what the last one left. A slow collector must start early.
const COLLECTOR_PAUSE: c_int = 120;

pub struct Vm {
    pub(super) state: *mut ffi::lua_State,
    /// The thread on whose stack mlua keeps the values that Rust has handles to.
    pub(super) handle_stack: *mut ffi::lua_State,
    lua: *const Lua,
    limits: Rc<Limits>,
}

impl Vm {
    /// A state with every standard library that the sandbox draws on. `None` if there is no memory for one.
    pub fn new() -> Option<Vm> {
        let limits = Rc::new(Limits::new());
        // SAFETY: `limits` outlives the state, which `drop` closes first, and the extra space holds one pointer. Only
        // a lack of memory could raise, and it is lenient. The `Lua` lives in the state's registry until that is closed.
        unsafe {
            let state = ffi::lua_newstate(allocate, Rc::as_ptr(&limits).cast_mut().cast());
            if state.is_null() {
                return None;
            }
            ffi::lua_getextraspace(state).cast::<*const Limits>().write(Rc::as_ptr(&limits));
            limits.lenient.set(true);
            let libraries: [(&CStr, ffi::lua_CFunction); 7] = [
                (c"_G", ffi::luaopen_base),
                (c"coroutine", ffi::luaopen_coroutine),
                (c"debug", ffi::luaopen_debug),
                (c"math", ffi::luaopen_math),
                (c"string", ffi::luaopen_string),
                (c"table", ffi::luaopen_table),
                (c"utf8", ffi::luaopen_utf8),
            ];
            for (name, open) in libraries {
                ffi::luaL_requiref(state, name.as_ptr(), open, 1);
                ffi::lua_pop(state, 1);
            }
            ffi::lua_getglobal(state, c"coroutine".as_ptr());
            ffi::lua_pushcfunction(state, create_coroutine);
            ffi::lua_setfield(state, -2, c"create".as_ptr());
            ffi::lua_pop(state, 1);
            match Watch::new(state, limits::hook) {
                Some(watch) => drop(limits.watch.set(watch)),
                None => limits::keep_hook_on(state),
            }
            ffi::lua_gc(state, ffi::LUA_GCINC, COLLECTOR_PAUSE, COLLECTOR_SPEED, 0);
            let lua = Lua::get_or_init_from_ptr(state);
            limits.lenient.set(false);
            Some(Vm { state, handle_stack: find_handle_stack(state), lua, limits })
        }
    }

    pub fn lua(&self) -> &Lua {
        // SAFETY: it lives until the state is closed, which the borrow of `self` prevents.
        unsafe { &*self.lua }
    }

    pub fn limits(&self) -> &Rc<Limits> {
        &self.limits
    }

    /// The number of the newest table, function, coroutine or piece of code: its *birth*.
    pub fn last_birth(&self) -> i64 {
        self.limits.births.get()
    }

    /// Counts the lines that run from now on, in the main thread and in every coroutine made later.
    pub fn count_lines(&self) {
        let limits = self.limits();
        limits.line_counts.get_or_init(Default::default);
        // Lua has one hook. It now stays on, so it keeps the time limit with no help from the watchdog.
        limits.watch.get().into_iter().for_each(|watch| watch.end_for_good());
        // SAFETY: the state is this `Vm`'s.
        unsafe { limits::keep_hook_on(self.state) }
    }

    /// Lets the heap grow by `bytes` more before Lua takes a step of its own. It still collects at the memory limit.
    pub fn collect_nothing_for(&self, bytes: usize) {
        let kilobytes = c_int::try_from(bytes >> 10).unwrap_or(c_int::MAX);
        // SAFETY: the state is open, and a step of a negative size only lowers the collector's debt.
        unsafe { ffi::lua_gc(self.state, ffi::LUA_GCSTEP, -kilobytes) };
    }

    /// Leaves out the corrections that would change a recording of format 1: `math` and `^` then round as this system's
    /// C library does. Lua works out `2 ^ 0.5` as it compiles, so this comes before any script is loaded.
    pub fn play_as_first_release(&self, is_wanted: bool) {
        self.limits.as_first_release.set(is_wanted);
    }
}

impl Drop for Vm {
    fn drop(&mut self) {
        self.limits.watch.get().into_iter().for_each(Watch::end);
        // SAFETY: nothing is running in the state, and nothing clones its `Lua`. mlua's handles are weak, and do
        // nothing when dropped later.
        unsafe { ffi::lua_close(self.state) }
    }
}

/// mlua's own thread: the only one in the registry of a new `state`, besides that.
unsafe fn find_handle_stack(state: *mut ffi::lua_State) -> *mut ffi::lua_State {
    let mut threads = Vec::new();
    // SAFETY: there is room for a key and a value, and walking a table does not raise.
    unsafe {
        ffi::lua_pushnil(state);
        while ffi::lua_next(state, ffi::LUA_REGISTRYINDEX) != 0 {
            threads.push(ffi::lua_tothread(state, -1));
            ffi::lua_pop(state, 1);
        }
    }
    threads.retain(|&thread| !thread.is_null() && thread != state);
    assert!(threads.len() == 1, "mlua no longer keeps its handles in one thread");
    threads[0]
}

/// `coroutine.create`, with the hook on for good: the watchdog knows only of the main thread.
unsafe extern "C-unwind" fn create_coroutine(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: nothing here needs dropping, and a new thread has room for its function.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TFUNCTION);
        let thread = ffi::lua_newthread(state);
        limits::keep_hook_on(thread);
        ffi::lua_pushvalue(state, 1);
        ffi::lua_xmove(state, thread, 1);
    }
    1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::raw::markers::WEAK_KEY;

    #[test]
    fn strings_hash_alike_in_every_state() {
        let source =
            "local t, s = {}, '' for i = 1, 50 do t['k' .. i] = i end for k in next, t do s = s .. k end return s";
        let states = [Vm::new().unwrap(), Vm::new().unwrap()];
        let [a, b] = states.each_ref().map(|vm| vm.lua().load(source).eval::<String>().unwrap());
        assert_eq!(a, b);
    }

    #[test]
    fn removed_entities_last_as_long_as_their_table() {
        let vm = Vm::new().unwrap();
        let (lua, removed) = (vm.lua(), &vm.limits().removed);
        let [kept, dropped] = [(); 2].map(|()| lua.create_table().unwrap());
        let addresses = [&kept, &dropped].map(|table| table.to_pointer().addr());
        addresses.iter().for_each(|&address| removed.keep(address, Default::default()));
        drop(dropped);
        lua.gc_collect().unwrap();
        assert_eq!(addresses.map(|address| removed.read(address, |_| ()).is_some()), [true, false]);
    }

    #[test]
    fn only_the_engine_can_make_a_weak_table() {
        let source = "local t = setmetatable({ {} }, { [...] = 'v' }) collectgarbage() return t[1] == nil";
        let vm = Vm::new().unwrap();
        let is_weak = |key: &str| vm.lua().load(source).call::<bool>(key).unwrap();
        assert_eq!(["__mode", WEAK_KEY].map(is_weak), [false, true]);
    }
}
