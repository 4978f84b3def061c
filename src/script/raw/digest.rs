//! A digest of a small table. Recordings take one in every tick, which the safe API would slow by a tenth.

use super::Vm;
use crate::world::mix;
use mlua::{RegistryKey, ffi};
use std::ffi::c_int;

/// With nested ones included.
const MAX_ENTRIES: u32 = 256;
const BYTES_OF_TEXT: usize = 64;
/// The digest of every value that is not plain data.
const OPAQUE: u64 = 3;

impl Vm {
    /// The same for equal plain data, in whatever order it was written. `None` if there is too much of it, or `table`
    /// is not the key of a table in this state.
    pub fn digest_of(&self, table: &RegistryKey) -> Option<u64> {
        let (state, mut budget) = (self.state, MAX_ENTRIES);
        // SAFETY: while Rust runs, the main thread is idle or in a C function, so its stack may be used if it is put
        // back. Nothing here raises.
        unsafe {
            let top = ffi::lua_gettop(state);
            let is_table = ffi::lua_checkstack(state, 1) != 0
                && ffi::lua_rawgeti(state, ffi::LUA_REGISTRYINDEX, table.id().into()) == ffi::LUA_TTABLE;
            let digest = if is_table { entries(state, &mut budget) } else { None };
            ffi::lua_settop(state, top);
            digest
        }
    }
}

/// Of the table on top of the stack. On giving up, it leaves more there.
unsafe fn entries(state: *mut ffi::lua_State, budget: &mut u32) -> Option<u64> {
    let mut sum = 1u64;
    // SAFETY: there is room for a key, a value and a metatable, and each key is given back to `lua_next` unchanged.
    unsafe {
        if ffi::lua_checkstack(state, 3) == 0 {
            return None;
        }
        ffi::lua_pushnil(state);
        while ffi::lua_next(state, -2) != 0 {
            *budget = budget.checked_sub(1)?;
            let value = match ffi::lua_type(state, -1) {
                ffi::LUA_TTABLE if ffi::lua_getmetatable(state, -1) == 0 => entries(state, budget)?,
                // An entity or an object stands for itself, not for its contents.
                ffi::LUA_TTABLE => {
                    ffi::lua_pop(state, 1);
                    OPAQUE
                }
                kind => scalar(state, -1, kind),
            };
            sum = sum.wrapping_add(mix(scalar(state, -2, ffi::lua_type(state, -2)).rotate_left(29), value));
            ffi::lua_pop(state, 1);
        }
    }
    Some(sum)
}

#[inline]
unsafe fn scalar(state: *mut ffi::lua_State, index: c_int, kind: c_int) -> u64 {
    // SAFETY: each value is read as the type that it is, so none is converted. The stack keeps the text alive.
    unsafe {
        match kind {
            ffi::LUA_TBOOLEAN => 1 + u64::from(ffi::lua_toboolean(state, index) != 0),
            // The bits of a NaN differ between processors.
            ffi::LUA_TNUMBER => {
                Some(ffi::lua_tonumber(state, index)).filter(|n| !n.is_nan()).map_or(OPAQUE, f64::to_bits)
            }
            ffi::LUA_TSTRING => {
                let mut length = 0;
                let text = ffi::lua_tolstring(state, index, &mut length).cast::<u8>();
                let bytes = std::slice::from_raw_parts(text, length.min(BYTES_OF_TEXT));
                bytes.iter().fold(5, |hash: u64, &byte| hash.wrapping_mul(33) ^ u64::from(byte))
            }
            _ => OPAQUE,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_follows_the_contents_and_not_the_order_of_writing() {
        let vm = Vm::new().unwrap();
        let of = |source: &str| vm.digest_of(&vm.lua().load(source).eval().unwrap());
        assert_eq!(of("{ a = 1, b = { true, 'x' } }"), of("{ b = { [2] = 'x', [1] = true }, a = 1.0 }"));
        assert_ne!(of("{ a = 1, b = { true, 'x' } }"), of("{ a = 1, b = { true, 'y' } }"));
        assert_ne!(of("{ a = 1, b = 2 }"), of("{ a = 2, b = 1 }"));
        assert_eq!(of("{ setmetatable({ 1 }, {}) }"), of("{ setmetatable({ 2 }, {}) }"));
        assert_eq!(of("local t = {} t.itself = t return t"), None);
    }
}
