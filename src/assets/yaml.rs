//! Reads YAML. No other module knows which library does it.

use super::node::Document;
use super::{Files, Node, Value};
use crate::base::{Data, Problem};
use serde::de::{self, DeserializeSeed, EnumAccess, MapAccess, SeqAccess, Visitor};
use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

/// How many bytes aliases may add to a file, counting each value as `VALUE_COST` and its text.
const ALIAS_ALLOWANCE: usize = 16 << 20;
const VALUE_COST: usize = 16;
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
    let budget = ALIAS_ALLOWANCE + document.text.len() * VALUE_COST;
    let mut reader = Reader { document: &document, offset: 0, budget };
    reader.deserialize(serde_yaml::Deserializer::from_str(&document.text)).map_err(|error| explain(&document, &error))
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
    let full = error.to_string();
    // Our own messages come after the path to the value, which the line makes needless.
    let message = full.rsplit_once(OURS).map_or(full.as_str(), |(_, ours)| ours);
    let message = match message {
        _ if message.contains("more than one document") => "the file holds more than one document: remove the \"---\"",
        _ if message.contains("repetition limit") => ALIAS_LIMIT,
        _ if message.contains("recursion limit") => "values are nested too deeply, or an alias holds itself",
        _ => message,
    };
    let Some(place) = error.location() else { return Problem::in_file(&document.file, message) };
    let mut message = message.replacen(&format!(" at line {} column {}", place.line(), place.column()), "", 1);
    let line = document.text.lines().nth(place.line() - 1).unwrap_or("");
    if line.chars().take_while(|c| c.is_whitespace()).any(|c| c == '\t') {
        message = "the line is indented with a tab: YAML takes only spaces".to_owned();
    } else if !full.contains(OURS) && document.text.contains(":\u{A0}") {
        message.push_str(" (a colon in the file has a no-break space after it: use an ordinary one)");
    } else if !full.contains(OURS) && line.trim_start().starts_with(|c| "@`%*&!|>[]{},".contains(c)) {
        message.push_str(" (a key or a value that starts with punctuation needs quotes)");
    }
    Problem::in_file(&document.file, message).at_line(place.line()).at_column(place.column())
}

/// Marks the start of a message of ours within the library's. YAML cannot hold this character.
const OURS: char = '\u{1}';
const ALIAS_LIMIT: &str = "aliases (*name) repeat too much: they are over the limit of 16 MiB";

fn refuse<E: de::Error>(message: impl fmt::Display) -> E {
    E::custom(format_args!("{OURS}{message}"))
}

/// The library gives no places, but it lends keys and most text straight from the file, and their addresses tell.
struct Reader<'a> {
    document: &'a Arc<Document>,
    offset: usize,
    budget: usize,
}

impl Reader<'_> {
    fn node<E: de::Error>(&mut self, value: Value) -> Result<Node, E> {
        let length = if let Value::Scalar(Data::Text(text)) = &value { text.len() } else { 0 };
        self.budget = self.budget.checked_sub(VALUE_COST + length).ok_or_else(|| refuse::<E>(ALIAS_LIMIT))?;
        Ok(Node { value, document: Arc::clone(self.document), offset: self.offset })
    }

    fn scalar<E: de::Error>(&mut self, data: Data) -> Result<Node, E> {
        self.node(Value::Scalar(data))
    }
}

impl<'de> DeserializeSeed<'de> for &mut Reader<'_> {
    type Value = Node;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Reader<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Node, E> {
        self.scalar(Data::Nil)
    }

    fn visit_none<E: de::Error>(self) -> Result<Node, E> {
        self.scalar(Data::Nil)
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<Node, E> {
        self.scalar(Data::Bool(flag))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Node, E> {
        self.scalar(Data::Integer(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Node, E> {
        self.visit_i128(number.into())
    }

    fn visit_i128<E: de::Error>(self, number: i128) -> Result<Node, E> {
        self.scalar(i64::try_from(number).map_or(Data::Number(number as f64), Data::Integer))
    }

    fn visit_u128<E: de::Error>(self, number: u128) -> Result<Node, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Node, E> {
        if number.is_nan() { Err(refuse(".nan is not a number")) } else { self.scalar(Data::Number(number)) }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node, E> {
        self.offset = self.document.offset_of(text).unwrap_or(self.offset);
        self.scalar(Data::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let (offset, mut items) = (self.offset, Vec::new());
        while let Some(item) = access.next_element_seed(&mut *self)? {
            items.push(item);
        }
        Ok(Node { offset, ..self.node::<A::Error>(Value::List(items))? })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let (mut pairs, mut merged, mut seen, mut offset) = (Vec::new(), Vec::new(), HashSet::new(), None);
        while let Some(key) = access.next_key_seed(Key { reader: &mut *self, seen: &mut seen })? {
            offset.get_or_insert(key.offset);
            let value = access.next_value_seed(&mut *self)?;
            if key.key() != "<<" {
                pairs.push((key, value));
                continue;
            }
            for table in value.items() {
                let Value::Map(more) = &table.value else { return Err(refuse("\"<<\" can only merge tables")) };
                merged.extend_from_slice(more);
            }
        }
        merged.retain(|(key, _)| seen.insert(key.key().to_owned()));
        merged.append(&mut pairs);
        Ok(Node { offset: offset.unwrap_or(self.offset), ..self.node::<A::Error>(Value::Map(merged))? })
    }

    fn visit_enum<A: EnumAccess<'de>>(self, _: A) -> Result<Node, A::Error> {
        Err(refuse("tags are not supported: put text that starts with \"!\" in quotes"))
    }
}

/// Reads a key as the text it is written as.
struct Key<'a, 'b> {
    reader: &'a mut Reader<'b>,
    seen: &'a mut HashSet<String>,
}

impl<'de> DeserializeSeed<'de> for Key<'_, '_> {
    type Value = Node;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for Key<'_, '_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{OURS}a key must be a name or a number, not a list or a table")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node, E> {
        if !self.seen.insert(text.to_owned()) {
            return Err(refuse(format_args!("the key \"{text}\" is given twice")));
        }
        self.reader.visit_str(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
        assert_eq!(problem("a: 1\nb: 2\na: 3"), "a.yaml:3:1: the key \"a\" is given twice");
        assert_eq!(problem("a:\n  b: .nan"), "a.yaml:2:6: .nan is not a number");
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
