//! A setting of the C library's heap, which Lua's tables share with the engine's lists.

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
