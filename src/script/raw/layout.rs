//! Lua 5.4's tables as they lie in memory, for reading one many times faster than `lua_next` does.
//!
//! The version is vendored, and the tests here compare what is read with what Lua's own API gives.

use std::ffi::{c_int, c_uint, c_void};
use std::slice;

// Types, with their variants.
const FALSE: u8 = 0x01;
const TRUE: u8 = 0x11;
const INTEGER: u8 = 0x03;
const FLOAT: u8 = 0x13;
const SHORT_STRING: u8 = 0x44;
const LONG_STRING: u8 = 0x54;
const TABLE: u8 = 0x45;
/// These bits are 0 in every kind of nil.
const TYPE_BITS: u8 = 0x0f;
/// In a table's flags: its array is as long as the power of two that `array_limit` rounds up to.
const ARRAY_IS_LONGER: u8 = 1 << 7;

#[derive(Clone, Copy)]
#[repr(C)]
union Payload {
    integer: i64,
    float: f64,
    object: *const c_void,
    nothing: (),
}

#[repr(C)]
pub struct TaggedValue(Payload, u8);

#[repr(C)]
struct Node {
    value: Payload,
    value_tag: u8,
    key_tag: u8,
    next: c_int,
    key: Payload,
}

#[repr(C)]
struct Text {
    next_object: *const c_void,
    header: [u8; 3],
    short_length: u8,
    hash: c_uint,
    long_length: usize,
    // The bytes follow.
}

#[repr(C)]
pub struct Table {
    next_object: *const c_void,
    header: [u8; 2],
    flags: u8,
    log2_of_nodes: u8,
    array_limit: c_uint,
    array: *const TaggedValue,
    nodes: *const Node,
    last_free: *const Node,
    metatable: *const Table,
}

/// A key or a value.
pub enum Item<'a> {
    Bool(bool),
    Number(f64),
    Text(&'a [u8]),
    Table(&'a Table),
    Other,
}

/// `tag` must be that of `payload`, and any object must outlive `'a`.
#[inline(always)]
unsafe fn item<'a>(payload: Payload, tag: u8) -> Item<'a> {
    // SAFETY: each payload is read as the type that its tag gives.
    unsafe {
        let text = || payload.object.cast::<Text>();
        let bytes = |length| Item::Text(slice::from_raw_parts(text().add(1).cast(), length));
        match tag {
            FALSE | TRUE => Item::Bool(tag == TRUE),
            INTEGER => Item::Number(payload.integer as f64),
            FLOAT => Item::Number(payload.float),
            SHORT_STRING => bytes((*text()).short_length.into()),
            LONG_STRING => bytes((*text()).long_length),
            TABLE => Item::Table(&*payload.object.cast()),
            _ => Item::Other,
        }
    }
}

impl Table {
    /// `address` must be that of a living table, and Lua must not run during `'a`.
    #[inline(always)]
    pub unsafe fn at<'a>(address: *const c_void) -> &'a Table {
        // SAFETY: this is the head of the table's block.
        unsafe { &*address.cast() }
    }

    pub fn has_metatable(&self) -> bool {
        !self.metatable.is_null()
    }

    #[inline(always)]
    pub fn address_of_fields(&self) -> *const c_void {
        self.nodes.cast()
    }

    /// Keys and values, in no particular order.
    #[inline]
    pub fn entries(&self) -> impl Iterator<Item = (Item<'_>, Item<'_>)> {
        let limit = self.array_limit as usize;
        let length = if self.flags & ARRAY_IS_LONGER != 0 && limit > 0 { limit.next_power_of_two() } else { limit };
        // SAFETY: the lengths are worked out as Lua does, and there is always a node. The table keeps alive the key and
        // value of each entry that is not nil, and only those are read.
        unsafe {
            let array = if length == 0 { &[] } else { slice::from_raw_parts(self.array, length) };
            let listed = (1u32..).zip(array).filter(|(_, value)| value.1 & TYPE_BITS != 0);
            let nodes = slice::from_raw_parts(self.nodes, 1 << self.log2_of_nodes);
            let keyed = nodes.iter().filter(|node| node.value_tag & TYPE_BITS != 0);
            let listed = listed.map(|(index, value)| (Item::Number(index.into()), item(value.0, value.1)));
            listed.chain(keyed.map(|node| (item(node.key, node.key_tag), item(node.value, node.value_tag))))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use mlua::{Lua, Value};

    const RANDOM_TABLE: &str = "
        math.randomseed(...)
        local function any()
          local choices = {
            true, false, math.random(40), math.random(40), math.random(), -7, print, {}, setmetatable({}, {}),
            ('x'):rep(math.random(0, 90)),
          }
          return choices[math.random(#choices)]
        end
        local t = {}
        for index = 1, math.random(0, 40) do t[index] = any() end
        for _ = 1, math.random(0, 40) do t[any()] = any() end
        for key in next, t do if math.random(3) == 1 then t[key] = nil end end
        -- Taking the length can lower the array's limit, and collecting marks the keys that are dead.
        local _ = #t, collectgarbage()
        return t";

    fn show_item(item: Item) -> String {
        match item {
            Item::Bool(flag) => flag.to_string(),
            Item::Number(number) => number.to_string(),
            Item::Text(bytes) => format!("{bytes:?}"),
            Item::Table(table) => format!("{:p} {}", table, table.has_metatable()),
            Item::Other => "other".into(),
        }
    }

    fn show_value(value: Value) -> String {
        match value {
            Value::Boolean(flag) => flag.to_string(),
            Value::Integer(integer) => integer.to_string(),
            Value::Number(number) => number.to_string(),
            Value::String(text) => format!("{:?}", &*text.as_bytes()),
            Value::Table(table) => format!("{:p} {}", table.to_pointer(), table.metatable().is_some()),
            _ => "other".into(),
        }
    }

    #[test]
    fn a_table_reads_as_it_does_through_the_api() {
        let lua = Lua::new();
        let make = lua.load(RANDOM_TABLE).into_function().unwrap();
        for seed in 0..2000 {
            let table: mlua::Table = make.call(seed).unwrap();
            let mut expected: Vec<_> =
                table.pairs().map(Result::unwrap).map(|(key, value)| [key, value].map(show_value)).collect();
            // SAFETY: the handle keeps it alive, and showing an item does not use Lua.
            let entries = unsafe { Table::at(table.to_pointer()) }.entries();
            let mut read: Vec<_> = entries.map(|(key, value)| [key, value].map(show_item)).collect();
            expected.sort();
            read.sort();
            assert_eq!(read, expected, "seed {seed}");
        }
    }
}
