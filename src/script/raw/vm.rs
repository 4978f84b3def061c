//! A Lua state with our own allocator, which gives it a memory limit, a time limit and a fixed string-hash seed.

use super::layout::TaggedValue;
use super::watchdog::Watch;
use crate::script::budget::{self, Budget};
use crate::script::removed::Removed;
use mlua::{Lua, ffi};
use std::alloc::{self, Layout};
use std::cell::{Cell, OnceCell};
use std::ffi::{CStr, c_int, c_uint, c_void};
use std::ptr;
use std::rc::Rc;
use std::time::Instant;

const ALIGNMENT: usize = 16;
const INSTRUCTIONS_PER_CHECK: c_int = 200;
/// Lua's default of 100 does a whole collection within one tick of a busy game. The least spreads it over many.
const COLLECTOR_SPEED: c_int = 1;
/// A collection starts when the heap is this percentage of what the last one left. A slow collector must start early.
const COLLECTOR_PAUSE: c_int = 120;
const HASH_SEED: c_uint = 0x1ed6_e000;
/// One instruction can copy this much for a long time, so such a block is a reason to look at the clock.
const LARGE_BLOCK: usize = 4 << 20;
/// How far the engine's own Lua may go on once time is up: enough to keep its books whole and report the error.
const GRACE_INSTRUCTIONS: u32 = 200_000;

/// What the collector looks for in a metatable, in place of `__mode`: see `hide_weak_tables`.
pub const WEAK_KEY: &CStr = c"the engine's __mode";

/// What the allocator and the hook watch.
pub struct Limits {
    used: Cell<usize>,
    /// While set, allocations cannot fail, so that the engine can push values outside a protected call.
    pub(super) lenient: Cell<bool>,
    budget: Cell<&'static Budget>,
    /// When the hook first saw the running call. Reading the clock there keeps it out of calls that are short.
    since: Cell<Option<Instant>>,
    expired: Cell<bool>,
    grace_used: Cell<u32>,
    /// The state's first block, until its seed has been fixed.
    newborn: Cell<Option<(*mut c_void, usize)>>,
    first_size: Cell<usize>,
    watch: OnceCell<Watch>,
    pub removed: Removed,
    /// The size of a table's own block.
    table_size: Cell<usize>,
}

impl Limits {
    fn new() -> Limits {
        Limits {
            used: Cell::new(0),
            lenient: Cell::new(false),
            budget: Cell::new(&budget::ENGINE),
            since: Cell::new(None),
            expired: Cell::new(false),
            grace_used: Cell::new(0),
            newborn: Cell::new(None),
            first_size: Cell::new(0),
            watch: OnceCell::new(),
            removed: Removed::default(),
            table_size: Cell::new(0),
        }
    }

    /// Runs `work` on another budget. The clock restarts before it and after it.
    pub fn within<R>(&self, budget: &'static Budget, work: impl FnOnce() -> R) -> R {
        let before = self.budget.replace(budget);
        self.restart_clock();
        let result = work();
        self.restart_clock();
        self.budget.set(before);
        result
    }

    /// The error for running out of time.
    pub fn overtime(&self) -> String {
        self.budget.get().overtime.to_string_lossy().into_owned()
    }

    /// Gives whatever runs next a full allowance.
    #[inline]
    pub fn restart_clock(&self) {
        self.since.set(None);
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
    pub fn out_of_time(&self) -> bool {
        let now = Instant::now();
        let since = self.since.get().unwrap_or(now);
        self.since.set(Some(since));
        if !self.expired.get() && now - since > self.budget.get().time {
            self.expired.set(true);
            self.grace_used.set(0);
        }
        self.expired.get()
    }

    /// Counts one instruction of the engine's own Lua after time is up. False when it has had its share.
    fn grants_grace(&self) -> bool {
        self.grace_used.set((self.grace_used.get() + 1) % GRACE_INSTRUCTIONS);
        self.grace_used.get() != 0
    }

    #[inline]
    fn refuses(&self, used: usize, block: usize) -> bool {
        let is_over = used.saturating_add(self.removed.bytes()) > self.budget.get().memory;
        (is_over || (block >= LARGE_BLOCK && self.out_of_time())) && !self.lenient.get()
    }
}

pub struct Vm {
    state: *mut ffi::lua_State,
    lua: *const Lua,
    limits: Rc<Limits>,
}

impl Vm {
    /// A state with every standard library that the sandbox draws on. `None` if there is no memory for one.
    pub fn new() -> Option<Vm> {
        let limits = Rc::new(Limits::new());
        // SAFETY: `limits` outlives the state, which `drop` closes first. Opening libraries can fail only for lack
        // of memory, far below the limit. The `Lua` lives in the state's registry until the state is closed.
        unsafe {
            let state = ffi::lua_newstate(allocate, Rc::as_ptr(&limits).cast_mut().cast());
            if state.is_null() {
                return None;
            }
            hide_weak_tables(state, limits.first_size.get());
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
            match Watch::new(state) {
                Some(watch) => drop(limits.watch.set(watch)),
                None => ffi::lua_sethook(state, Some(check_time), ffi::LUA_MASKCOUNT, INSTRUCTIONS_PER_CHECK),
            }
            ffi::lua_gc(state, ffi::LUA_GCINC, COLLECTOR_PAUSE, COLLECTOR_SPEED, 0);
            Some(Vm { state, lua: Lua::get_or_init_from_ptr(state), limits })
        }
    }

    pub fn lua(&self) -> &Lua {
        // SAFETY: it lives until the state is closed, which the borrow of `self` prevents.
        unsafe { &*self.lua }
    }

    pub fn limits(&self) -> &Rc<Limits> {
        &self.limits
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

unsafe extern "C" fn allocate(limits: *mut c_void, block: *mut c_void, old: usize, new: usize) -> *mut c_void {
    // SAFETY: `limits` is the pointer given to `lua_newstate`, and Lua passes each block back with its size.
    unsafe {
        let limits = &*limits.cast::<Limits>();
        // For a new object Lua gives its type in place of the old size.
        if block.is_null() && old == ffi::LUA_TTABLE as usize {
            limits.table_size.set(new);
        }
        let old = if block.is_null() { 0 } else { old };
        let used = (limits.used.get() - old).saturating_add(new);
        if new > old && limits.refuses(used, new) {
            return ptr::null_mut();
        }
        let layout = |size| Layout::from_size_align_unchecked(size, ALIGNMENT);
        let result: *mut c_void = match (old, new) {
            (0, 0) => ptr::null_mut(),
            (0, _) => alloc::alloc(layout(new)).cast(),
            (_, 0) => {
                if old == limits.table_size.get() {
                    limits.removed.release(block.addr());
                }
                alloc::dealloc(block.cast(), layout(old));
                ptr::null_mut()
            }
            _ => alloc::realloc(block.cast(), layout(old), new).cast(),
        };
        if new != 0 && result.is_null() {
            return result;
        }
        if limits.used.replace(used) == 0 && !result.is_null() {
            result.write_bytes(0, new);
            limits.newborn.set(Some((result, new)));
            limits.first_size.set(new);
        } else if let Some((state, size)) = limits.newborn.take() {
            fix_seed(state, size, limits);
        }
        result
    }
}

/// The head of Lua 5.4's `global_State`.
#[repr(C)]
struct GlobalState {
    allocator: usize,
    allocator_data: *const Limits,
    byte_counts: [usize; 4],
    strings: *const c_void,
    string_counts: [c_int; 2],
    registry_and_nil: [TaggedValue; 2],
    seed: c_uint,
}

/// Lua seeds string hashes from addresses and the time, and `#t` on a table with holes follows those hashes. Its only
/// switch is a C macro, which `cargo install` would not set. So the seed is overwritten during the state's second
/// allocation: after Lua has chosen it, and before any string exists.
unsafe fn fix_seed(state: *mut c_void, size: usize, limits: &Limits) {
    for offset in (0..size - size_of::<GlobalState>()).step_by(align_of::<GlobalState>()) {
        // SAFETY: the candidate is aligned and lies within the block, which was zeroed. Only `global_State` holds
        // the pointer to `limits`, and a test shows that the seed is where this layout says.
        unsafe {
            let global = state.byte_add(offset).cast::<GlobalState>();
            if ptr::eq((*global).allocator_data, limits) {
                (*global).seed = HASH_SEED;
                return;
            }
        }
    }
}

/// A weak table would let the collector's timing change the game, and `__mode` can be put in a metatable at any time,
/// unseen. So the name that the collector looks for, which the state keeps after `__gc`, is swapped for another.
unsafe fn hide_weak_tables(state: *mut ffi::lua_State, size: usize) {
    // SAFETY: the state's first block starts at its extra space, and was zeroed. The new name is a short string like
    // the old, and the registry keeps it alive. A test shows that the swap takes.
    unsafe {
        let [gc, mode, hidden] = [c"__gc", c"__mode", WEAK_KEY].map(|name| {
            ffi::lua_pushlstring(state, name.as_ptr(), name.count_bytes());
            ffi::lua_topointer(state, -1)
        });
        ffi::lua_setfield(state, ffi::LUA_REGISTRYINDEX, c"weak key".as_ptr());
        ffi::lua_pop(state, 2);
        let words = ffi::lua_getextraspace(state).cast::<*const c_void>();
        let mut places = 1..size / size_of::<usize>();
        if let Some(place) = places.find(|&place| *words.add(place - 1) == gc && *words.add(place) == mode) {
            *words.add(place) = hidden;
        }
    }
}

/// `coroutine.create`, with the hook on for good: the watchdog knows only of the main thread.
unsafe extern "C-unwind" fn create_coroutine(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: nothing here needs dropping, and a new thread has room for its function.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TFUNCTION);
        let thread = ffi::lua_newthread(state);
        ffi::lua_sethook(thread, Some(check_time), ffi::LUA_MASKCOUNT, INSTRUCTIONS_PER_CHECK);
        ffi::lua_pushvalue(state, 1);
        ffi::lua_xmove(state, thread, 1);
    }
    1
}

pub(super) unsafe extern "C-unwind" fn check_time(state: *mut ffi::lua_State, frame: *mut ffi::lua_Debug) {
    // SAFETY: the allocator's data is our `Limits`, a hook has room on the stack, and nothing here needs dropping.
    unsafe {
        let mut limits = ptr::null_mut();
        ffi::lua_getallocf(state, &mut limits);
        let limits = &*limits.cast::<Limits>();
        let expired = limits.expired() || limits.out_of_time();
        let count = if expired { 1 } else { INSTRUCTIONS_PER_CHECK };
        if let Some(watch) = limits.watch.get().filter(|watch| !expired && watch.is_of(state)) {
            ffi::lua_sethook(state, None, 0, 0);
            watch.carry_on();
        } else if ffi::lua_gethookcount(state) != count {
            ffi::lua_sethook(state, Some(check_time), ffi::LUA_MASKCOUNT, count);
        }
        if expired
            && ffi::lua_getinfo(state, c"S".as_ptr(), frame) != 0
            && !(*(*frame).source.cast::<u8>() == b'=' && limits.grants_grace())
        {
            ffi::lua_pushstring(state, limits.budget.get().overtime.as_ptr());
            ffi::lua_error(state);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_hash_alike_in_every_state() {
        let source =
            "local t, s = {}, '' for i = 1, 50 do t['k' .. i] = i end for k in next, t do s = s .. k end return s";
        let states = [Vm::new().unwrap(), Vm::new().unwrap()];
        let [a, b] = states.each_ref().map(|vm| vm.lua().load(source).eval::<String>().unwrap());
        assert_eq!(a, b);
    }

    #[test]
    fn remains_last_as_long_as_their_table() {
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
        assert_eq!(["__mode", WEAK_KEY.to_str().unwrap()].map(is_weak), [false, true]);
    }
}
