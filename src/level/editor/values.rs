//! Values as both editors write them, and as scripts get them.

use crate::base::{Data, Problem};
use crate::level::scenery::Rgba;
use serde_json::error::Category;

/// A number as scripts expect it: an integer if it is whole.
pub fn number(value: f64) -> Data {
    if value.fract() == 0.0 && value.abs() < 1e15 { Data::Integer(value as i64) } else { Data::Number(value) }
}

pub fn table<const N: usize>(fields: [(&str, Data); N]) -> Data {
    Data::Map(fields.into_iter().map(|(name, value)| (Data::Text(name.to_owned()), value)).collect())
}

/// Reads `#rrggbb`, or `#aarrggbb` as Tiled writes it.
pub fn color(text: &str) -> Option<Rgba> {
    let digits = text.trim_start_matches('#');
    let [a, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([r, g, b, 255]),
        8 => Some([r, g, b, a]),
        _ => None,
    }
}

/// Reads an editor's JSON file into `T`.
pub fn parse_json<'a, T: serde::Deserialize<'a>>(path: &str, text: &'a str) -> Result<T, Problem> {
    serde_json::from_str(text).map_err(|error| {
        let cause = error.to_string().replace(&format!(" at line {} column {}", error.line(), error.column()), "");
        let message = match error.classify() {
            Category::Eof => "the file ends early: was it saved whole?".to_owned(),
            Category::Data => format!("this is not what the editor writes: {cause:.200}"),
            _ => format!("bad JSON: {cause}"),
        };
        Problem::in_file(path, message).at_line(error.line().max(1))
    })
}
