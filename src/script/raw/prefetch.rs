//! Asking the processor for a table ahead of its use. In a crowd too large for the caches, waiting for each entity's
//! table would be a quarter of the tick.

use std::ffi::c_void;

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
