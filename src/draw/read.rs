//! The small values that sheets and `art` are made of.

use super::Color;
use crate::assets::{Node, Value};
use crate::base::Problem;
use crate::base::geometry::Xy;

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

/// `[x, y]`, or one number for both.
pub fn pair(node: &Node, what: &str) -> Result<Xy<f64>, Problem> {
    let ([x, y] | [x @ y]) = node.items() else { return Err(node.wrong(what, "[x, y]")) };
    Ok(Xy::new(x.coordinate(what)?, y.coordinate(what)?))
}

/// The values of two keys of a table.
pub fn pair_of(table: &Node, x: &str, y: &str) -> Result<Xy<f64>, Problem> {
    Ok(Xy::new(required(table, x)?.coordinate(x)?, required(table, y)?.coordinate(y)?))
}

/// Unlike other keys, a colour left empty is an error: it is nearly always one that YAML took for a comment.
pub fn color(table: &Node, key: &str) -> Result<Option<Color>, Problem> {
    let Value::Map(pairs) = &table.value else { return Ok(None) };
    let Some((name, node)) = pairs.iter().find(|(name, _)| name.key() == key) else { return Ok(None) };
    Color::from_data(&node.to_data()).map(Some).map_err(|message| name.problem(message))
}
