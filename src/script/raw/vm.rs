//! A Lua state with our own allocator, which gives it a memory limit, a time limit and a fixed string-hash seed.

use mlua::{Lua, ffi};
use std::alloc::{self, Layout};
use std::cell::Cell;
use std::ffi::{CStr, c_int, c_uint, c_void};
use std::ptr;
use std::rc::Rc;
use std::time::{Duration, Instant};

const MAX_MEMORY: usize = 1 << 30;
const ALIGNMENT: usize = 16;
const INSTRUCTIONS_PER_CHECK: c_int = 200;
const HASH_SEED: c_uint = 0x1ed6_e000;

/// What the allocator and the hook watch.
#[derive(Default)]
pub struct Limits {
    used: Cell<usize>,
    /// While set, allocations cannot fail, so that the engine can push values outside a protected call.
    pub(super) lenient: Cell<bool>,
    pub allowance: Cell<Duration>,
    /// When the hook first saw the running call. Reading the clock there keeps it out of calls that are short.
    since: Cell<Option<Instant>>,
    expired: Cell<bool>,
    /// The state's first block, until its seed has been fixed.
    newborn: Cell<Option<(*mut c_void, usize)>>,
}

impl Limits {
    /// Gives whatever runs next a full allowance.
    #[inline]
    pub fn restart_clock(&self) {
        self.since.set(None);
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
        self.expired.set(self.expired.get() || now - since > self.allowance.get());
        self.expired.get()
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
        let limits = Rc::new(Limits::default());
        // SAFETY: `limits` outlives the state, which `drop` closes first. Opening libraries can fail only for lack
        // of memory, far below the limit. The `Lua` lives in the state's registry until the state is closed.
        unsafe {
            let state = ffi::lua_newstate(allocate, Rc::as_ptr(&limits).cast_mut().cast());
            if state.is_null() {
                return None;
            }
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
            // New coroutines inherit the hook.
            ffi::lua_sethook(state, Some(check_time), ffi::LUA_MASKCOUNT, INSTRUCTIONS_PER_CHECK);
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
        // SAFETY: nothing is running in the state, and nothing clones its `Lua`. mlua's handles are weak, and do
        // nothing when dropped later.
        unsafe { ffi::lua_close(self.state) }
    }
}

unsafe extern "C" fn allocate(limits: *mut c_void, block: *mut c_void, old: usize, new: usize) -> *mut c_void {
    // SAFETY: `limits` is the pointer given to `lua_newstate`, and Lua passes each block back with its size.
    unsafe {
        let limits = &*limits.cast::<Limits>();
        let old = if block.is_null() { 0 } else { old };
        let used = (limits.used.get() - old).saturating_add(new);
        if new > old && used > MAX_MEMORY && !limits.lenient.get() {
            return ptr::null_mut();
        }
        let layout = |size| Layout::from_size_align_unchecked(size, ALIGNMENT);
        let result: *mut c_void = match (old, new) {
            (0, 0) => ptr::null_mut(),
            (0, _) => alloc::alloc(layout(new)).cast(),
            (_, 0) => {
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

#[repr(C)]
struct TaggedValue(i64, u8);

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

unsafe extern "C-unwind" fn check_time(state: *mut ffi::lua_State, frame: *mut ffi::lua_Debug) {
    // SAFETY: the allocator's data is our `Limits`, a hook has room on the stack, and nothing here needs dropping.
    unsafe {
        let mut limits = ptr::null_mut();
        ffi::lua_getallocf(state, &mut limits);
        let expired = (*limits.cast::<Limits>()).out_of_time();
        let count = if expired { 1 } else { INSTRUCTIONS_PER_CHECK };
        if ffi::lua_gethookcount(state) != count {
            ffi::lua_sethook(state, Some(check_time), ffi::LUA_MASKCOUNT, count);
        }
        // The engine's own Lua is left to finish, so its books stay whole and it can report the error.
        if expired && ffi::lua_getinfo(state, c"S".as_ptr(), frame) != 0 && *(*frame).source.cast::<u8>() != b'=' {
            let seconds = (*limits.cast::<Limits>()).allowance.get().as_secs() as c_int;
            ffi::luaL_error(state, c"stopped at the time limit of %d s: is there an endless loop?".as_ptr(), seconds);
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
        let [a, b] = states.each_ref().map(|vm| {
            vm.limits().allowance.set(Duration::MAX);
            vm.lua().load(source).eval::<String>().unwrap()
        });
        assert_eq!(a, b);
    }
}
