//! Between Lua's errors and [`Problem`]s.

use super::raw::SLOT_KEY;
use crate::base::Problem;
use mlua::{Error, Lua, Table, Value};

pub const OUT_OF_MEMORY: &str = "scripts have reached their memory limit of 1 GiB";
/// The name of the metatable of what Rust functions raise.
pub const RUST_ERROR: &str = "RustError";

/// An error that `describe`, in the engine's Lua, has placed and traced.
pub fn described(failure: &Value) -> Problem {
    let read = |failure: &Table| -> mlua::Result<Problem> {
        let text =
            |key| failure.raw_get::<Option<mlua::LuaString>>(key).map(|text| text.map(|text| text.to_string_lossy()));
        Ok(Problem {
            file: text("file")?.unwrap_or_default(),
            line: failure.raw_get("line")?,
            column: failure.raw_get("column")?,
            message: text("message")?.unwrap_or_default(),
            traceback: text("traceback")?.unwrap_or_default(),
            old_source: text("old_source")?.map(Into::into),
        })
    };
    match failure {
        Value::Table(failure) => read(failure).unwrap_or_else(|error| problem(&error)),
        Value::Error(error) => problem(error),
        // Lua calls no message handler when it is out of memory.
        Value::String(text) if text == "not enough memory" => Problem::new(OUT_OF_MEMORY),
        other => Problem::new(other.to_string().unwrap_or_default()),
    }
}

/// The root cause of an error that passed through mlua.
pub fn problem(error: &Error) -> Problem {
    match error {
        Error::CallbackError { cause, .. } | Error::WithContext { cause, .. } => problem(cause),
        Error::MemoryError(_) => Problem::new(OUT_OF_MEMORY),
        Error::RuntimeError(message) => Problem::new(message.split("\nstack traceback:").next().unwrap_or_default()),
        Error::SyntaxError { message, .. } => Problem::new(message),
        other => other.downcast_ref::<Problem>().cloned().unwrap_or_else(|| Problem::new(other.to_string())),
    }
}

/// What Lua raises for the error of a Rust function: a table that [`described`] reads back.
pub fn raised(lua: &Lua, error: &Error) -> mlua::Result<Table> {
    let Problem { file, line, column, message, traceback, old_source } = problem(error);
    let table = lua.create_table_from([("message", message), ("traceback", traceback)])?;
    table.raw_set("file", Some(file).filter(|file| !file.is_empty()))?;
    table.raw_set("line", line)?;
    table.raw_set("column", column)?;
    table.raw_set("old_source", old_source)?;
    table.set_metatable(lua.named_registry_value(RUST_ERROR)?)?;
    Ok(table)
}

/// An error for a script. Its file and line are added when it reaches Lua.
pub fn refuse<T>(message: impl Into<String>) -> mlua::Result<T> {
    Err(Error::RuntimeError(message.into()))
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Error {
        Error::external(problem)
    }
}

/// Whether a script ran out of time or memory, which takes seconds to happen.
pub fn is_at_a_limit(error: &Problem) -> bool {
    [OUT_OF_MEMORY, super::budget::OVERTIME].iter().any(|limit| error.message.starts_with(limit))
}

pub fn is_entity(table: &Table) -> bool {
    table.raw_get::<Value>(SLOT_KEY).is_ok_and(|link| !link.is_nil())
}

/// How a message shows a value that was not wanted.
pub fn show(value: &Value) -> String {
    match value {
        Value::Nil => "nil".into(),
        Value::Boolean(flag) => flag.to_string(),
        Value::Integer(integer) => integer.to_string(),
        Value::Number(number) if number.is_nan() => "NaN".into(),
        Value::Number(number) => format!("{number:?}"),
        Value::String(text) => format!("\"{}\"", text.to_string_lossy().chars().take(60).collect::<String>()),
        Value::Table(table) if is_entity(table) => "an entity".into(),
        other => format!("a {}", other.type_name()),
    }
}
