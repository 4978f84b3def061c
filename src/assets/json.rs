//! Reads the JSON that editors write.

use super::node_reader::NodeReader;
use super::{Document, Files, Node, yaml};
use crate::base::Problem;
use serde::de::{Deserialize, DeserializeSeed};
use serde_json::error::Category;
use std::sync::Arc;

pub fn parse<'a, T: Deserialize<'a>>(path: &str, text: &'a str) -> Result<T, Problem> {
    serde_json::from_str(text).map_err(|error| explain(path, &error))
}

/// The file's values, in order and with their lines. What YAML also allows, such as a last comma, is accepted.
pub fn read(files: &Files, path: &str) -> Result<Node, Problem> {
    let document = Arc::new(Document::new(path, files.text(path)?));
    let mut parser = serde_json::Deserializer::from_str(&document.text);
    let root = NodeReader::new(&document).deserialize(&mut parser).and_then(|root| parser.end().map(|()| root));
    root.or_else(|error| yaml::read(files, path).map_err(|_| explain(path, &error)))
}

fn explain(path: &str, error: &serde_json::Error) -> Problem {
    let cause = error.to_string().replace(&format!(" at line {} column {}", error.line(), error.column()), "");
    let message = match error.classify() {
        Category::Eof => "the file ends early: was it saved whole?".to_owned(),
        Category::Data => format!("this is not what the editor writes: {cause:.200}"),
        _ => format!("bad JSON: {cause}"),
    };
    Problem::in_file(path, message).at_line(error.line().max(1))
}
