//! Between Lua values and plain [`Data`].

use super::errors::{is_entity, refuse, show};
use crate::base::Data;
use crate::sim::tiles::Tile;
use mlua::{IntoLua, Lua, Table, Value};

const MAX_DEPTH: usize = 100;
/// A few tables that share each other can spell a huge tree.
const MAX_VALUES: usize = 4_000_000;
/// So can one string, held many times. Text counts as a value for each piece of this length.
const BYTES_PER_VALUE: usize = 32;

/// Finds the entity that an editor's link names.
pub type Links<'a> = &'a dyn Fn(&str) -> Value;

pub fn to_lua(lua: &Lua, data: &Data) -> mlua::Result<Value> {
    linked_to_lua(lua, data, &|_| Value::Nil)
}

pub fn linked_to_lua(lua: &Lua, data: &Data, links: Links) -> mlua::Result<Value> {
    Ok(match data {
        Data::Nil => Value::Nil,
        Data::Bool(flag) => Value::Boolean(*flag),
        Data::Integer(integer) => Value::Integer(*integer),
        Data::Number(number) => Value::Number(*number),
        Data::Text(text) => text.as_str().into_lua(lua)?,
        Data::Link(key) => links(key),
        Data::List(items) => {
            let table = lua.create_table_with_capacity(items.len(), 0)?;
            for (index, item) in (1i64..).zip(items) {
                table.raw_set(index, linked_to_lua(lua, item, links)?)?;
            }
            Value::Table(table)
        }
        Data::Map(entries) => {
            let table = lua.create_table_with_capacity(0, entries.len())?;
            for (key, value) in entries {
                table.raw_set(to_lua(lua, key)?, linked_to_lua(lua, value, links)?)?;
            }
            Value::Table(table)
        }
    })
}

pub fn fields_to_lua(lua: &Lua, fields: &[(String, Data)], links: Links) -> mlua::Result<Table> {
    let table = lua.create_table_with_capacity(0, fields.len())?;
    for (name, value) in fields {
        table.raw_set(name.as_str(), linked_to_lua(lua, value, links)?)?;
    }
    Ok(table)
}

pub fn tile_to_lua(lua: &Lua, tile: &Tile) -> mlua::Result<Table> {
    let table = fields_to_lua(lua, &tile.fields, &|_| Value::Nil)?;
    table.raw_set("kind", tile.kind.name())?;
    Ok(table)
}

/// Copies plain data out of Lua, with keys in order. `name` is what an error calls the value.
pub fn from_lua(value: &Value, name: &str) -> mlua::Result<Data> {
    let mut budget = MAX_VALUES;
    copy_out(value, 0, &mut budget).or_else(|(path, cause)| {
        let path: String = path.into_iter().rev().take(8).collect();
        refuse(format!("{name}{path} {cause}"))
    })
}

/// The keys that lead to a value, innermost first, and what is wrong with it.
type Flaw = (Vec<String>, String);

fn copy_out(value: &Value, depth: usize, budget: &mut usize) -> Result<Data, Flaw> {
    let flaw = |cause: String| (Vec::new(), cause);
    let cost = 1 + value.as_string().map_or(0, |text| text.as_bytes().len() / BYTES_PER_VALUE);
    *budget = budget.checked_sub(cost).ok_or_else(|| flaw("is over the limit of 4,000,000 values".into()))?;
    let table = match value {
        Value::Nil => return Ok(Data::Nil),
        Value::Boolean(flag) => return Ok(Data::Bool(*flag)),
        Value::Integer(integer) => return Ok(Data::Integer(*integer)),
        Value::Number(number) => return Ok(Data::Number(*number)),
        Value::String(text) => {
            return text.to_str().map(|text| Data::Text(text.to_owned())).map_err(|_| flaw("is not UTF-8 text".into()));
        }
        Value::Table(table) if !is_entity(table) => table,
        other => return Err(flaw(format!("is {}, and only plain data can be kept", show(other)))),
    };
    if depth == MAX_DEPTH {
        return Err(flaw("is nested over 100 deep: does a table contain itself?".into()));
    }
    let mut entries = Vec::new();
    for entry in table.pairs::<Value, Value>() {
        let (key, value) = entry.map_err(|error| flaw(error.to_string()))?;
        let step =
            || key.as_string().map_or_else(|| format!("[{}]", show(&key)), |key| format!(".{}", key.to_string_lossy()));
        if matches!(key, Value::Table(_)) {
            return Err(flaw(format!("has {} as a key, and only plain data can be kept", show(&key))));
        }
        let pair = copy_out(&key, depth + 1, budget).and_then(|key| Ok((key, copy_out(&value, depth + 1, budget)?)));
        entries.push(pair.map_err(|(mut path, cause)| {
            path.push(step());
            (path, cause)
        })?);
    }
    entries.sort_by(|(a, _), (b, _)| key_order(a).partial_cmp(&key_order(b)).unwrap_or(std::cmp::Ordering::Equal));
    if (1..).zip(&entries).all(|(index, (key, _))| *key == Data::Integer(index)) {
        return Ok(Data::List(entries.into_iter().map(|(_, value)| value).collect()));
    }
    Ok(Data::Map(entries))
}

fn key_order(key: &Data) -> (u8, f64, i64, &str) {
    match key {
        Data::Integer(integer) => (0, *integer as f64, *integer, ""),
        Data::Number(number) => (0, *number, 0, ""),
        Data::Text(text) => (1, 0.0, 0, text),
        other => (2, 0.0, i64::from(*other == Data::Bool(true)), ""),
    }
}
