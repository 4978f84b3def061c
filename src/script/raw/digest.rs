//! A digest of a small table. Recordings take one in every tick, so it has to cost next to nothing.

use super::layout::{Item, Table};
use crate::sim::world::mix;

/// With nested ones included.
const MAX_ENTRIES: u32 = 256;
const BYTES_OF_TEXT: usize = 64;

/// The same for equal plain data, in whatever order it was written. `None` if there is too much of it.
pub fn digest_of(table: &mlua::Table) -> Option<u64> {
    // SAFETY: the handle keeps the table alive, and nothing below uses Lua.
    entries(unsafe { Table::at(table.to_pointer()) }, &mut { MAX_ENTRIES })
}

fn entries(table: &Table, budget: &mut u32) -> Option<u64> {
    table.entries().try_fold(1u64, |sum, (key, value)| {
        *budget = budget.checked_sub(1)?;
        let value = match value {
            // An entity or an object stands for itself, not for its contents.
            Item::Table(inner) if !inner.has_metatable() => entries(inner, budget)?,
            _ => scalar(value),
        };
        Some(sum.wrapping_add(mix(scalar(key).rotate_left(29), value)))
    })
}

#[inline]
fn scalar(item: Item) -> u64 {
    match item {
        Item::Bool(flag) => 1 + u64::from(flag),
        // The bits of a NaN differ between processors.
        Item::Number(number) if !number.is_nan() => number.to_bits(),
        Item::Text(bytes) => {
            bytes.iter().take(BYTES_OF_TEXT).fold(5, |hash: u64, &byte| hash.wrapping_mul(33) ^ u64::from(byte))
        }
        _ => 3,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use mlua::Lua;

    #[test]
    fn it_follows_the_contents_and_not_the_order_of_writing() {
        let lua = Lua::new();
        let of = |source: &str| digest_of(&lua.load(source).eval().unwrap());
        assert_eq!(of("{ a = 1, b = { true, 'x' } }"), of("{ b = { [2] = 'x', [1] = true }, a = 1.0 }"));
        assert_ne!(of("{ a = 1, b = { true, 'x' } }"), of("{ a = 1, b = { true, 'y' } }"));
        assert_ne!(of("{ a = 1, b = 2 }"), of("{ a = 2, b = 1 }"));
        assert_eq!(of("{ setmetatable({ 1 }, {}) }"), of("{ setmetatable({ 2 }, {}) }"));
        assert_eq!(of("local t = {} t.itself = t return t"), None);
    }
}
