//! What the engine's Lua needs to know of tables and calls, and Lua's API cannot tell: see `lua_tables.h` and `lua_calls.h`.

use mlua::{Lua, Table, ffi};
use std::ffi::c_int;

unsafe extern "C-unwind" {
    /// A number that is higher for a table, function or coroutine made later. Nothing for Lua's built-in functions.
    fn ledge_birth(state: *mut ffi::lua_State) -> c_int;
    /// `rawget`, which leaves the table's hint for `#` where it is.
    fn ledge_peek(state: *mut ffi::lua_State) -> c_int;
    /// Sorts a list of numbers, or of strings, several times as fast as `table.sort`. Nothing, and no change, for others.
    fn ledge_sort_plain(state: *mut ffi::lua_State) -> c_int;
    /// Whether a table has gained no key since this was last asked of it.
    fn ledge_has_same_keys(state: *mut ffi::lua_State) -> c_int;
    /// Such a number for a Lua function's code.
    fn ledge_birth_of_code(state: *mut ffi::lua_State) -> c_int;
    /// The source and the line of the game's own code that is running, if any is.
    fn ledge_caller(state: *mut ffi::lua_State) -> c_int;
}

pub fn add_table_questions(lua: &Lua, engine: &Table) -> mlua::Result<()> {
    let questions: [(&str, ffi::lua_CFunction); 6] = [
        ("birth", ledge_birth),
        ("peek", ledge_peek),
        ("sort_plain", ledge_sort_plain),
        ("has_same_keys", ledge_has_same_keys),
        ("birth_of_code", ledge_birth_of_code),
        ("caller", ledge_caller),
    ];
    // SAFETY: each checks its arguments.
    questions.into_iter().try_for_each(|(name, ask)| engine.raw_set(name, unsafe { lua.create_c_function(ask) }?))
}
