//! Values that mean something to the engine. Scripts cannot make light userdata, and a fixed one hashes alike in
//! every process.

use crate::sim::world::Field;
use mlua::LightUserData;
use std::ffi::c_void;

/// The key under which an entity's table holds its slot, or true once it has none.
pub const SLOT_KEY: LightUserData = marker(1);
/// The key of whatever else the engine's own Lua keeps in an entity.
pub const INNER_KEY: LightUserData = marker(2);
/// Stands in a class's table for a default that each entity copies.
pub const COPIED: LightUserData = marker(3);
const FIRST_FIELD: usize = 16;

/// What the collector looks for in a metatable, in place of `__mode`: see `lua_changes.h`.
pub const WEAK_KEY: &str = "the engine's __mode";

const fn marker(value: usize) -> LightUserData {
    LightUserData(std::ptr::without_provenance_mut(value))
}

/// What stands for an engine field in a class's table of members.
pub fn field_tag(field: Field) -> LightUserData {
    marker(FIRST_FIELD + field as usize)
}

#[inline]
pub fn field_of(tag: *mut c_void) -> Option<Field> {
    Field::ALL.get(tag.addr().wrapping_sub(FIRST_FIELD)).copied()
}
