//! Reads the JSON that editors write.

use super::node_reader::NodeReader;
use super::{Document, Files, Node, yaml};
use crate::base::Problem;
use serde::de::{Deserialize, DeserializeSeed};
use serde_json::error::Category;
use std::sync::Arc;

pub fn parse<'a, T: Deserialize<'a>>(path: &str, text: &'a str) -> Result<T, Problem> {
    serde_json::from_str(text).map_err(|error| explain(path, text, &error))
}

/// The file's values, in order and with their lines, and a warning if it has a comment.
///
/// What is not JSON but is YAML is accepted: a last comma, say. YAML takes a `//` comment for part of a key or a value.
pub fn read(files: &Files, path: &str) -> Result<(Node, Option<Problem>), Problem> {
    let document = Arc::new(Document::new(path, files.text(path)?));
    let mut parser = serde_json::Deserializer::from_str(&document.text);
    let root = NodeReader::new(&document).deserialize(&mut parser).and_then(|root| parser.end().map(|()| root));
    root.map(|root| (root, None)).or_else(|error| {
        let problem = explain(path, &document.text, &error);
        let root = yaml::read(files, path).map_err(|_| problem.clone())?;
        Ok((root, is_comment(&document.text, &error).then_some(problem)))
    })
}

fn is_comment(text: &str, error: &serde_json::Error) -> bool {
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or("");
    let rest = line.get(error.column().saturating_sub(1)..).unwrap_or("");
    error.is_syntax() && ["//", "/*", "#"].iter().any(|start| rest.starts_with(start))
}

fn explain(path: &str, text: &str, error: &serde_json::Error) -> Problem {
    let cause = error.to_string().replace(&format!(" at line {} column {}", error.line(), error.column()), "");
    let message = match error.classify() {
        _ if is_comment(text, error) => "JSON has no comments: remove this one".to_owned(),
        Category::Eof => "the file ends early: was it saved whole?".to_owned(),
        Category::Data => format!("this is not what the editor writes: {cause:.200}"),
        _ => format!("bad JSON: {cause}"),
    };
    Problem::in_file(path, message).at_line(error.line().max(1))
}
