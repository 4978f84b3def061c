//! Counting the lines of the game's scripts as they run, for `ledge test --coverage`.

use crate::script::coverage::{FunctionLine, LineCounts};
use mlua::ffi;
use std::ffi::CStr;

/// `event` must be the line event that Lua has given to the hook of `state`.
pub(super) unsafe fn count(counts: &mut LineCounts, state: *mut ffi::lua_State, event: &mut ffi::lua_Debug) {
    // SAFETY: asking about the event's own function does not raise, and a source is a C string.
    let source = unsafe {
        ffi::lua_getinfo(state, c"S".as_ptr(), event);
        CStr::from_ptr(event.source)
    };
    if let Some(path) = source.to_bytes().strip_prefix(b"@") {
        let function = (event.linedefined as u32, event.lastlinedefined as u32);
        counts.add(path, FunctionLine { line: event.currentline as u32, function }, 1);
    }
}
