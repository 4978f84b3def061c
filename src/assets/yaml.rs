//! Reads YAML. No other module knows which library does it.

use super::node_reader::{ALIAS_LIMIT, NodeReader};
use super::{Document, Files, Node};
use crate::base::Problem;
use serde::de::DeserializeSeed;
use std::sync::Arc;

/// The library takes time by the square of the nesting before it applies its own limit.
const MAX_BRACKETS: usize = 1000;

pub fn read(files: &Files, path: &str) -> Result<Node, Problem> {
    parse(path, files.text(path)?)
}

/// An empty file is nil. Merge keys are applied; repeated keys, tags and `.nan` are errors.
pub fn parse(file: &str, text: String) -> Result<Node, Problem> {
    if let Some(line) = overly_nested_line(&text) {
        return Err(Problem::in_file(file, "brackets are nested too deeply").at_line(line));
    }
    let document = Arc::new(Document::new(file, text));
    let (mut reader, mut parts) = (NodeReader::new(&document), serde_yaml::Deserializer::from_str(&document.text));
    let root = reader.deserialize(parts.next().expect("even an empty file has a first document"));
    let root = root.map_err(|error| reader.refusal.unwrap_or_else(|| explain(&document, &error)))?;
    match parts.next() {
        Some(_) => Err(Problem::in_file(file, "the file holds more than one document: remove the \"---\"")),
        None => Ok(root),
    }
}

fn overly_nested_line(text: &str) -> Option<usize> {
    let (mut depth, mut block_indent) = (0usize, None);
    for (number, line) in (1..).zip(text.lines()) {
        let indent = line.len() - line.trim_start().len();
        if line.trim().is_empty() || block_indent.is_some_and(|block| indent > block) {
            continue;
        }
        block_indent = (depth == 0 && line.contains(": |")).then_some(indent);
        for byte in line.bytes() {
            match byte {
                b'[' | b'{' if depth == MAX_BRACKETS => return Some(number),
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
    }
    None
}

fn explain(document: &Document, error: &serde_yaml::Error) -> Problem {
    // The library's own limit on aliases is its one error with no place.
    let Some(place) = error.location() else { return Problem::in_file(&document.file, ALIAS_LIMIT) };
    let cause = error.to_string().replacen(&format!(" at line {} column {}", place.line(), place.column()), "", 1);
    let line = document.text.lines().nth(place.line() - 1).unwrap_or("");
    let message = if line.trim_start_matches(' ').starts_with('\t') {
        "the line is indented with a tab: YAML takes only spaces".to_owned()
    } else if document.text.contains(":\u{A0}") {
        cause + " (a colon in the file has a no-break space after it: use an ordinary one)"
    } else if line.trim_start().starts_with(|c| "@`%*&!|>[]{},".contains(c)) {
        cause + " (a key or a value that starts with punctuation needs quotes)"
    } else {
        cause
    };
    Problem::in_file(&document.file, message).at_line(place.line()).at_column(place.column())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Data;

    fn data(text: &str) -> Data {
        parse("a.yaml", text.to_owned()).unwrap().to_data()
    }

    fn problem(text: &str) -> String {
        parse("a.yaml", text.to_owned()).unwrap_err().to_string()
    }

    #[test]
    fn merges_apply_and_own_keys_win() {
        let merged = data("a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}");
        assert_eq!(merged, data("a: {x: 1, y: 2}\nb: {x: 1, y: 3}"));
    }

    #[test]
    fn keys_keep_their_spelling_and_data_gets_their_type() {
        let text = "1: a\n'2': a\n~: a\ntrue: a\n07: a\n";
        let node = parse("a.yaml", text.to_owned()).unwrap();
        let keys: Vec<&str> = node.pairs("").unwrap().iter().map(|(key, _)| key.key()).collect();
        assert_eq!(keys, ["1", "2", "~", "true", "07"]);
        let word = |text: &str| Data::Text(text.into());
        let typed = [Data::Integer(1), word("2"), word("~"), Data::Bool(true), word("07")];
        assert_eq!(node.to_data(), Data::Map(typed.map(|key| (key, word("a"))).into()));
    }

    #[test]
    fn an_empty_file_is_nil() {
        assert_eq!([data(""), data("# nothing yet\n")], [Data::Nil, Data::Nil]);
    }

    #[test]
    fn values_know_their_lines() {
        let node = parse("a.yaml", "# é\na: 1\nb:\n  - {c: 2}\n  - word\n".to_owned()).unwrap();
        let items = node.get("b").unwrap().items();
        let lines = [node.get("a").unwrap(), &items[0], &items[1]].map(|node| node.problem("").line);
        assert_eq!(lines, [Some(2), Some(4), Some(5)]);
    }

    #[test]
    fn traps_are_named() {
        assert_eq!(problem("a: 1\nb: 2\na: 3"), "a.yaml:3: the key \"a\" is given twice");
        assert_eq!(problem("a:\n  b: .nan"), "a.yaml:2: .nan is not a number");
        assert_eq!(problem("a:\n\tb: 1"), "a.yaml:2:1: the line is indented with a tab: YAML takes only spaces");
        assert!(problem("a:\n  @: player").ends_with("needs quotes)"));
        assert!(problem("a: 1\n---\nb: 2").contains("more than one document"));
        assert!(problem("a:\u{A0}1\nb: 2").contains("no-break space"));
        assert!(problem("a: !thing 1").contains("tags"));
        assert!(problem("a: &a [*a]").contains("holds itself"));
        assert!(problem(&"[".repeat(1_000_000)).contains("too deeply"));
    }

    #[test]
    fn alias_bombs_are_refused() {
        let doubling: String = (1..60).map(|n| format!("a{n}: &a{n} [*a{m}, *a{m}]\n", m = n - 1)).collect();
        assert!(problem(&format!("a0: &a0 [x]\n{doubling}")).contains("aliases"));
        let long = format!("a: &a {}\nb: [{}]", "x".repeat(100_000), "*a, ".repeat(10_000));
        assert!(problem(&long).contains("aliases"));
    }
}
