//! Asking the processor for a table ahead of its use. In a crowd too large for the caches, waiting for each entity's
//! table would be a quarter of the tick.

use std::ffi::c_void;

/// The head of Lua 5.4's `Table`.
#[repr(C)]
struct TableHead {
    next: *const c_void,
    kind_and_sizes: [u8; 8],
    array: *const c_void,
    nodes: *const c_void,
}

/// The two cache lines from `address` on. Any address will do.
#[inline(always)]
pub fn fetch(address: *const c_void) {
    #[cfg(target_arch = "x86_64")]
    for offset in [0, 64] {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: a prefetch is only a hint, and never faults. Every x86-64 processor has it.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.wrapping_byte_add(offset).cast()) };
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// The first fields of `table`, which must be a living Lua table.
#[inline(always)]
pub unsafe fn fetch_fields(table: *const c_void) {
    // SAFETY: the head lies within the table's block. Were the layout to change, only the hint would be wrong.
    fetch(unsafe { (*table.cast::<TableHead>()).nodes });
}
