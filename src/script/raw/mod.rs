//! The only `unsafe` in Ledge: the parts of the Lua boundary and its memory that safe code makes too slow or cannot do.
//!
//! Lua raises errors with `longjmp`, which must not cross a Rust value that needs dropping. So the functions here
//! either call Lua protected, or hold nothing but plain values whenever Lua might raise.
#![allow(unsafe_code)]

mod calls;
mod digest;
mod fields;
mod heap;
mod layout;
mod prefetch;
mod vm;
mod watchdog;

use mlua::LightUserData;
use std::ffi::c_void;

pub use calls::{Caller, with_caller};
pub use digest::digest_of;
pub use fields::{accessors, field_of, field_tag};
pub use heap::keep_large_blocks_apart;
pub use vm::{Limits, Vm, WEAK_KEY};

/// The key under which an entity's table holds its slot, or true once it has none. Scripts cannot make light userdata, and a
/// fixed value keeps the table's layout the same in every process.
pub const SLOT_KEY: LightUserData = marker(1);

/// The key of whatever else the engine's own Lua keeps in an entity.
pub const INNER_KEY: LightUserData = marker(2);

/// Stands in a class's table for a default that each entity copies.
pub const COPIED: LightUserData = marker(3);

const fn marker(value: usize) -> LightUserData {
    LightUserData(std::ptr::without_provenance_mut::<c_void>(value))
}
