//! The small values that sheets and `art` are made of.

use super::Color;
use crate::geometry::{MAX_PX, Xy};
use crate::source::{Data, Node, Problem, Value, spelling};

pub fn required<'a>(table: &'a Node, key: &str) -> Result<&'a Node, Problem> {
    table.get(key).ok_or_else(|| table.problem(format!("\"{key}\" is missing")))
}

/// What `read` makes of the value of `key`, or `default` if there is none.
pub fn optional<T>(
    table: &Node,
    key: &str,
    default: T,
    read: impl FnOnce(&Node, &str) -> Result<T, Problem>,
) -> Result<T, Problem> {
    table.get(key).map_or(Ok(default), |node| read(node, key))
}

pub fn flag(node: &Node, what: &str) -> Result<bool, Problem> {
    if let Value::Scalar(Data::Bool(flag)) = node.value { Ok(flag) } else { Err(node.wrong(what, "true or false")) }
}

fn coordinate(node: &Node, what: &str) -> Result<f64, Problem> {
    let number = node.number(what)?;
    if number.abs() <= MAX_PX { Ok(number) } else { Err(node.wrong(what, "within ±16,000,000")) }
}

/// `[x, y]`, or one number for both.
pub fn pair(node: &Node, what: &str) -> Result<Xy<f64>, Problem> {
    let ([x, y] | [x @ y]) = node.items() else { return Err(node.wrong(what, "[x, y]")) };
    Ok(Xy::new(coordinate(x, what)?, coordinate(y, what)?))
}

/// The values of two keys of a table.
pub fn pair_of(table: &Node, x: &str, y: &str) -> Result<Xy<f64>, Problem> {
    Ok(Xy::new(coordinate(required(table, x)?, x)?, coordinate(required(table, y)?, y)?))
}

/// Unlike other keys, a colour left empty is an error: it is nearly always one that YAML took for a comment.
pub fn color(table: &Node, key: &str) -> Result<Option<Color>, Problem> {
    let Value::Map(pairs) = &table.value else { return Ok(None) };
    let Some((name, node)) = pairs.iter().find(|(name, _)| name.key() == key) else { return Ok(None) };
    Color::from_data(&node.to_data()).map(Some).map_err(|message| name.problem(message))
}

pub fn choice<T: Copy>(node: &Node, what: &str, choices: &[(&str, T)]) -> Result<T, Problem> {
    let word = node.text(what)?;
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word)).map(|(_, value)| *value);
    found.ok_or_else(|| node.problem(spelling::unknown(what, &word, choices.iter().map(|(name, _)| name))))
}
