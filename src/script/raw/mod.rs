//! The only `unsafe` in Ledge: the parts of the Lua boundary and its memory that safe code makes too slow or cannot do.
//!
//! Lua raises errors with `longjmp`, which must not cross a Rust value that needs dropping. So the functions here
//! either call Lua protected, or hold nothing but plain values whenever Lua might raise.
//!
//! Nothing here knows how Lua lays out its objects. What its API cannot do is compiled into it: see `lua_changes.h`.
#![allow(unsafe_code)]

mod calls;
mod digest;
mod fields;
mod functions;
mod heap;
pub mod limits;
mod line_hook;
mod markers;
mod maths;
mod memory;
mod snapshot;
mod tables;
pub mod vm;
mod watchdog;

pub use calls::{Caller, with_caller};
pub use digest::{digest_of, flags_of};
pub use fields::accessors;
pub use functions::function;
pub use markers::{COPIED, INNER_KEY, SLOT_KEY, WEAK_KEY, field_of, field_tag};
pub use memory::keep_large_blocks_apart;
pub use snapshot::Snapshot;
pub use tables::add_table_questions;
pub use vm::Vm;
