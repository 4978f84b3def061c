//! The custom fields of entities and levels.

use super::schema::Field;
use crate::assets::paths;
use crate::base::geometry::Xy;
use crate::base::{Data, Fields};
use crate::level::editor::{number, table};
use serde_json::Value;
use std::collections::HashMap;

/// What the values of fields are relative to.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub project_path: &'a str,
    pub level_iid: &'a str,
    /// What each level is loaded as, by its iid.
    pub level_names: &'a HashMap<&'a str, String>,
    pub grid_size: f64,
    pub offset: Xy<f64>,
}

impl Context<'_> {
    /// Fields with no value are left out, so that the type's own shows through.
    pub fn read(&self, fields: &[Field]) -> Fields {
        let set = fields.iter().filter(|field| !field.value.is_null());
        set.map(|field| (field.identifier.clone(), self.value(&field.kind, &field.value))).collect()
    }

    fn value(&self, kind: &str, value: &Value) -> Data {
        match value {
            // Nil would end a Lua list.
            Value::Null => Data::Bool(false),
            Value::Bool(flag) => Data::Bool(*flag),
            Value::Number(value) => match value.as_i64().filter(|_| kind != "Float") {
                Some(whole) => Data::Integer(whole),
                None => Data::Number(value.as_f64().unwrap_or(0.0)),
            },
            Value::String(link) if kind == "FilePath" => {
                Data::Text(paths::beside(self.project_path, link).unwrap_or_else(|_| link.clone()))
            }
            Value::String(text) => Data::Text(text.clone()),
            Value::Array(items) => {
                let kind = kind.trim_start_matches("Array<").trim_end_matches('>');
                Data::List(items.iter().map(|item| self.value(kind, item)).collect())
            }
            Value::Object(_) if kind == "Point" => self.point(value),
            Value::Object(_) if kind == "EntityRef" => self.reference(value),
            Value::Object(pairs) => {
                Data::Map(pairs.iter().map(|(key, value)| (Data::Text(key.clone()), self.value("", value))).collect())
            }
        }
    }

    /// The cell, and its centre in pixels.
    fn point(&self, value: &Value) -> Data {
        let cell = Xy::new("cx", "cy").map(|key| value[key].as_f64().unwrap_or(0.0));
        let center = cell.map(|n| (n + 0.5) * self.grid_size) + self.offset;
        table([("x", number(center.x)), ("y", number(center.y)), ("cx", number(cell.x)), ("cy", number(cell.y))])
    }

    /// A link to an entity of this level. One of another level does not exist yet, so scripts get `{ level, placement
    /// }`.
    fn reference(&self, value: &Value) -> Data {
        let key = value["entityIid"].as_str().unwrap_or("").to_owned();
        let level = value["levelIid"].as_str().filter(|&level| level != self.level_iid);
        match level.and_then(|level| self.level_names.get(level)) {
            Some(level) => table([("level", Data::Text(level.clone())), ("placement", Data::Text(key))]),
            None => Data::Link(key),
        }
    }
}
