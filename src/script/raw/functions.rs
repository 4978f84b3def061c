//! Rust functions that Lua can call, made so that a snapshot of Lua's heap stays sound.
//!
//! mlua keeps a function's closure, and any error that it returns, in userdata that drops them when collected. Putting
//! a snapshot back would have them dropped twice. So these functions are never collected, and raise plain tables.

use super::limits::Limits;
use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, MultiValue, Table, ffi};
use std::ffi::c_int;
use std::rc::Rc;

/// `body` may fail, and then Lua raises the table that `raised` makes of its error.
pub fn function<A: FromLuaMulti, R: IntoLuaMulti>(
    lua: &Lua,
    limits: &Rc<Limits>,
    body: impl Fn(&Lua, A) -> mlua::Result<R> + 'static,
    raised: fn(&Lua, &mlua::Error) -> mlua::Result<Table>,
) -> mlua::Result<Function> {
    let limits = limits.clone();
    let inner = lua.create_function(move |lua, args| match body(lua, args) {
        Ok(results) => Ok(Reply::Results(results)),
        Err(error) => {
            let table = limits.leniently(|| raised(lua, &error))?;
            limits.is_to_raise.set(true);
            Ok(Reply::Error(table))
        }
    })?;
    // SAFETY: `inner` is a C function at index 1, and is checked to have one upvalue. Nothing here needs dropping.
    unsafe {
        lua.exec_raw(inner, |state| {
            assert!(ffi::lua_getupvalue(state, 1, 2).is_null() && !ffi::lua_getupvalue(state, 1, 1).is_null());
            ffi::lua_pushvalue(state, 1);
            ffi::lua_rawsetp(state, ffi::LUA_REGISTRYINDEX, ffi::lua_topointer(state, 1));
            ffi::lua_insert(state, 1);
            ffi::lua_pushcclosure(state, call, 2);
        })
    }
}

/// Has the upvalue of mlua's function, and then that function, which it runs in its own frame.
unsafe extern "C-unwind" fn call(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: mlua's function finds the arguments and the upvalue that it expects, and nothing here needs dropping.
    unsafe {
        let limits = Limits::of(state);
        limits.open_calls.set(limits.open_calls.get() + 1);
        let results = ffi::lua_tocfunction(state, ffi::lua_upvalueindex(2)).map_or(0, |inner| inner(state));
        limits.open_calls.set(limits.open_calls.get() - 1);
        if limits.is_to_raise.take() { ffi::lua_error(state) } else { results }
    }
}

enum Reply<R> {
    Results(R),
    Error(Table),
}

impl<R: IntoLuaMulti> IntoLuaMulti for Reply<R> {
    fn into_lua_multi(self, lua: &Lua) -> mlua::Result<MultiValue> {
        match self {
            Reply::Results(results) => results.into_lua_multi(lua),
            Reply::Error(table) => table.into_lua_multi(lua),
        }
    }

    /// Saves making a list at every call.
    #[inline]
    unsafe fn push_into_stack_multi(self, lua: &mlua::state::RawLua) -> mlua::Result<c_int> {
        // SAFETY: it only passes the call on.
        unsafe {
            match self {
                Reply::Results(results) => results.push_into_stack_multi(lua),
                Reply::Error(table) => table.push_into_stack_multi(lua),
            }
        }
    }
}
