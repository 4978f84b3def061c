//! A digest of a small table. Recordings take one in every tick, so it has to cost next to nothing.

use crate::sim::world::mix;
use mlua::{Lua, Table, ffi};
use std::ffi::c_int;

/// With nested ones included.
const MAX_ENTRIES: u32 = 256;
const BYTES_OF_TEXT: usize = 64;
const OTHER: u64 = 3;

/// The same for equal plain data, in whatever order it was written. `None` if there is too much of it.
pub fn digest_of(lua: &Lua, table: &Table) -> Option<u64> {
    let mut digest = None;
    // SAFETY: the table is on top of the stack, and nothing in the closure needs dropping.
    let read = unsafe {
        lua.exec_raw::<()>(table, |state| {
            digest = entries(state, &mut { MAX_ENTRIES });
            ffi::lua_settop(state, 0);
        })
    };
    read.ok().and(digest)
}

/// A hash of each name that is `true` in the table, in order of those hashes. None if it has too many entries.
pub fn flags_of(lua: &Lua, table: &Table) -> Vec<u64> {
    let mut flags = Vec::new();
    // SAFETY: the table is at index 1, there is room for a key and a value, and walking a table does not raise.
    let read = unsafe {
        lua.exec_raw::<()>(table, |state| {
            let mut entries = 0;
            ffi::lua_pushnil(state);
            while entries <= MAX_ENTRIES && ffi::lua_next(state, 1) != 0 {
                let is_true = ffi::lua_type(state, -1) == ffi::LUA_TBOOLEAN && ffi::lua_toboolean(state, -1) != 0;
                flags.extend((is_true && ffi::lua_type(state, -2) == ffi::LUA_TSTRING).then(|| scalar(state, -2)));
                entries += 1;
                ffi::lua_pop(state, 1);
            }
            flags.retain(|_| entries <= MAX_ENTRIES);
            ffi::lua_settop(state, 0);
        })
    };
    flags.sort_unstable();
    read.map(|()| flags).unwrap_or_default()
}

/// Of the table on top of the stack, which is left as it was unless the result is `None`.
unsafe fn entries(state: *mut ffi::lua_State, budget: &mut u32) -> Option<u64> {
    // SAFETY: there is room for a key, a value and a metatable, and the key stays as `lua_next` left it.
    unsafe {
        ffi::luaL_checkstack(state, 3, std::ptr::null());
        let mut sum = 1u64;
        ffi::lua_pushnil(state);
        while ffi::lua_next(state, -2) != 0 {
            // What the engine keeps in an entity follows its slot, and how often it has been drawn.
            if ffi::lua_type(state, -2) == ffi::LUA_TLIGHTUSERDATA {
                ffi::lua_pop(state, 1);
                continue;
            }
            *budget = budget.checked_sub(1)?;
            let value = match ffi::lua_type(state, -1) {
                ffi::LUA_TTABLE if ffi::lua_getmetatable(state, -1) == 0 => entries(state, budget)?,
                // An entity or an object stands for itself, not for its contents.
                ffi::LUA_TTABLE => {
                    ffi::lua_pop(state, 1);
                    OTHER
                }
                _ => scalar(state, -1),
            };
            sum = sum.wrapping_add(mix(scalar(state, -2).rotate_left(29), value));
            ffi::lua_pop(state, 1);
        }
        Some(sum)
    }
}

unsafe fn scalar(state: *mut ffi::lua_State, index: c_int) -> u64 {
    // SAFETY: each value is read as the type that it has, and the stack keeps a string alive.
    unsafe {
        match ffi::lua_type(state, index) {
            ffi::LUA_TBOOLEAN => 1 + ffi::lua_toboolean(state, index) as u64,
            // The bits of a NaN differ between processors.
            ffi::LUA_TNUMBER => {
                Some(ffi::lua_tonumber(state, index)).filter(|n| !n.is_nan()).map_or(OTHER, f64::to_bits)
            }
            ffi::LUA_TSTRING => {
                let mut length = 0;
                let text = ffi::lua_tolstring(state, index, &mut length).cast::<u8>();
                let bytes = std::slice::from_raw_parts(text, length.min(BYTES_OF_TEXT));
                bytes.iter().fold(5, |hash: u64, &byte| hash.wrapping_mul(33) ^ u64::from(byte))
            }
            _ => OTHER,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_follows_the_contents_and_not_the_order_of_writing() {
        let lua = Lua::new();
        let of = |source: &str| digest_of(&lua, &lua.load(source).eval().unwrap());
        assert_eq!(of("{ a = 1, b = { true, 'x' } }"), of("{ b = { [2] = 'x', [1] = true }, a = 1.0 }"));
        assert_ne!(of("{ a = 1, b = { true, 'x' } }"), of("{ a = 1, b = { true, 'y' } }"));
        assert_ne!(of("{ a = 1, b = 2 }"), of("{ a = 2, b = 1 }"));
        assert_eq!(of("{ setmetatable({ 1 }, {}) }"), of("{ setmetatable({ 2 }, {}) }"));
        assert_eq!(of("local t = {} t.itself = t return t"), None);
    }
}
