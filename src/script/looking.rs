//! Reading what scripts hold, for recordings and the inspector. Nothing here changes it.

use super::errors::{problem, refuse};
use super::{Script, entities};
use crate::source::Problem;
use crate::world::Slot;
use mlua::{LuaString, Table, Value};

const MAX_ENTRIES: u32 = 256;

impl Script {
    /// The same for equal plain data, in whatever order it was written. A `game` with too many entries gives 0.
    pub fn quick_digest_of_game(&self) -> u64 {
        let mut budget = MAX_ENTRIES;
        self.engine().raw_get("game").and_then(|game| digest_entries(&game, &mut budget)).unwrap_or(0)
    }

    /// The game's own fields of an entity, as text: those that it has written, and those that its type gives it.
    pub fn fields_of_entity(&self, slot: Slot) -> Result<(String, String), Problem> {
        let entity = entities::table(&self.host, slot).map_err(|error| problem(&error))?;
        let (own, defaults): (LuaString, LuaString) = self.protected("list_fields", entity)?;
        Ok((own.to_string_lossy(), defaults.to_string_lossy()))
    }
}

fn digest_entries(table: &Table, budget: &mut u32) -> mlua::Result<u64> {
    let mut sum = 1u64;
    table.for_each(|key: Value, value: Value| {
        *budget = budget.checked_sub(1).map_or_else(|| refuse("too many entries"), Ok)?;
        let value = match &value {
            // An entity or an object stands for itself, not for its contents.
            Value::Table(table) if table.metatable().is_none() => digest_entries(table, budget)?,
            other => digest_scalar(other),
        };
        let product = (digest_scalar(&key).rotate_left(29) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        sum = sum.wrapping_add(product ^ product >> 32);
        Ok(())
    })?;
    Ok(sum)
}

fn digest_scalar(value: &Value) -> u64 {
    match value {
        Value::Boolean(flag) => 1 + u64::from(*flag),
        Value::Integer(integer) => (*integer as f64).to_bits(),
        // The bits of a NaN differ between processors.
        Value::Number(number) if !number.is_nan() => number.to_bits(),
        Value::String(text) => {
            text.as_bytes().iter().take(64).fold(5, |hash: u64, &byte| hash.wrapping_mul(33) ^ u64::from(byte))
        }
        _ => 3,
    }
}
