//! Lua's allocator, and a setting of the C library's heap, which Lua's regions share with the engine's lists.

use super::limits::Limits;
use mlua::ffi;
use std::alloc::{Layout, handle_alloc_error};
use std::ffi::{c_int, c_void};
use std::ptr;

/// Every block has room for a number just past its end, since Lua does not say what it is that it frees.
const NUMBER: usize = size_of::<i64>();
/// The type that Lua gives for a function's compiled code.
const CODE: c_int = ffi::LUA_NUMTYPES + 1;

pub(super) unsafe extern "C" fn allocate(
    limits: *mut c_void,
    block: *mut c_void,
    old: usize,
    new: usize,
) -> *mut c_void {
    // SAFETY: `limits` is the pointer given to `lua_newstate`, and `block` is null or came from here with size `old`.
    unsafe {
        let (limits, block) = (&*limits.cast::<Limits>(), block.cast::<u8>());
        // For a new object Lua gives its type in place of the old size.
        let (kind, old) = if block.is_null() { (old as c_int, 0) } else { (ffi::LUA_TNIL, old) };
        if kind == ffi::LUA_TTABLE {
            limits.table_size.set(new);
        }
        let used = (limits.used.get() - old).saturating_add(new);
        if new == 0 {
            if old == limits.table_size.get() {
                limits.removed.release(block.addr());
            }
            if !block.is_null() {
                limits.heap.borrow_mut().give_back(block, old + NUMBER);
            }
            limits.used.set(used);
            return ptr::null_mut();
        }
        if new > old && limits.refuses(used, new) {
            return ptr::null_mut();
        }
        let (mut heap, size) = (limits.heap.borrow_mut(), new.saturating_add(NUMBER));
        let result = if block.is_null() { heap.take(size) } else { heap.resize(block, old + NUMBER, size) };
        if !result.is_null() {
            limits.used.set(used);
            // These are numbered, so that keys have an order and old code can be told from new: see `lua_tables.h`.
            if matches!(kind, ffi::LUA_TTABLE | ffi::LUA_TFUNCTION | ffi::LUA_TTHREAD | CODE) {
                limits.births.set(limits.births.get() + 1);
                result.add(new).cast::<i64>().write_unaligned(limits.births.get());
            }
        } else if limits.lenient.get() {
            handle_alloc_error(Layout::array::<u8>(new).unwrap_or(Layout::new::<u8>()));
        }
        result.cast()
    }
}

/// Has large blocks go back to the system when they are freed. To be called before any thread is started.
///
/// glibc otherwise raises its idea of large with each one freed. A crowd's lists then grow among the tables, and the
/// holes that they leave add a sixth to its memory.
pub fn keep_large_blocks_apart() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        const LARGE: libc::c_int = 2 << 20;
        // SAFETY: both only set a number that `malloc` reads, under its lock.
        unsafe {
            libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE);
            // Fixing the first also fixes this one, at a value so low that the heap would shrink in every tick.
            libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * LARGE);
        }
    }
}
