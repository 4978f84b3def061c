//! Values that remember where they were written, so that a mistake in one can be pointed at.

use crate::base::geometry::MAX_PX;
use crate::base::{Data, Fields, Problem, spelling};
use std::sync::Arc;

/// A file's text, indexed by line.
#[derive(Default)]
pub struct Document {
    pub file: String,
    pub text: String,
    line_starts: Vec<usize>,
}

impl Document {
    pub fn new(file: &str, text: String) -> Document {
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Document { file: file.to_owned(), text, line_starts }
    }

    /// A problem on the line that holds the byte at `offset`.
    pub fn problem(&self, offset: usize, message: impl Into<String>) -> Problem {
        let problem = Problem::in_file(&self.file, message);
        match self.line_starts.partition_point(|&start| start <= offset) {
            0 => problem,
            line => problem.at_line(line),
        }
    }

    /// Where `part` starts, if it is a slice of the text.
    pub fn offset_of(&self, part: &str) -> Option<usize> {
        Some(part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr())).filter(|&offset| offset < self.text.len())
    }
}

#[derive(Clone, derive_more::Debug)]
#[debug("{value:?}")]
pub struct Node {
    pub value: Value,
    pub(super) document: Arc<Document>,
    /// In bytes. A value whose own place is unknown has that of the last thing before it, usually its key.
    pub(super) offset: usize,
}

#[derive(Clone, Debug)]
pub enum Value {
    Scalar(Data),
    List(Vec<Node>),
    /// Keys are text as written, so `1`, `~` and `true` can be glyphs.
    Map(Vec<(Node, Node)>),
}

impl Node {
    /// Data that no file holds. Its problems have no place.
    pub fn from_data(data: &Data) -> Node {
        let key = |key: &Data| Node::from_data(&scalar_text(key).map_or(Data::Nil, Data::Text));
        let value = match data {
            Data::List(items) => Value::List(items.iter().map(Node::from_data).collect()),
            Data::Map(pairs) => Value::Map(pairs.iter().map(|(k, value)| (key(k), Node::from_data(value))).collect()),
            scalar => Value::Scalar(scalar.clone()),
        };
        Node { value, document: Arc::default(), offset: 0 }
    }

    /// A problem at this value's place.
    pub fn problem(&self, message: impl Into<String>) -> Problem {
        self.document.problem(self.offset, message)
    }

    /// The lines of the file from this value's own on, with their numbers.
    pub fn source_lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let line = self.document.line_starts.partition_point(|&start| start <= self.offset).max(1);
        let start = self.document.line_starts.get(line - 1).copied().unwrap_or(0);
        (line..).zip(self.document.text[start..].lines())
    }

    pub fn is_nil(&self) -> bool {
        matches!(self.value, Value::Scalar(Data::Nil))
    }

    /// A number or a boolean counts, as its text.
    pub fn text(&self, what: &str) -> Result<String, Problem> {
        let text = if let Value::Scalar(data) = &self.value { scalar_text(data) } else { None };
        text.ok_or_else(|| self.wrong(what, "text"))
    }

    /// A finite number.
    pub fn number(&self, what: &str) -> Result<f64, Problem> {
        let number = if let Value::Scalar(data) = &self.value { data.as_number() } else { None };
        number.filter(|number| number.is_finite()).ok_or_else(|| self.wrong(what, "a number"))
    }

    pub fn whole(&self, what: &str, least: u32, most: u32) -> Result<u32, Problem> {
        let fits = |number: &f64| number.fract() == 0.0 && (f64::from(least)..=f64::from(most)).contains(number);
        let number = self.number(what).ok().filter(fits);
        number.map(|n| n as u32).ok_or_else(|| self.wrong(what, &format!("a whole number from {least} to {most}")))
    }

    /// A position or a length in pixels.
    pub fn coordinate(&self, what: &str) -> Result<f64, Problem> {
        let number = self.number(what)?;
        if number.abs() <= MAX_PX { Ok(number) } else { Err(self.wrong(what, "within the limit of ±16,000,000 px")) }
    }

    pub fn flag(&self, what: &str) -> Result<bool, Problem> {
        if let Value::Scalar(Data::Bool(flag)) = self.value { Ok(flag) } else { Err(self.wrong(what, "true or false")) }
    }

    /// The one of `choices` that this names, in any letter case.
    pub fn choice<T: Copy>(&self, what: &str, choices: &[(&str, T)]) -> Result<T, Problem> {
        let word = self.text(what)?;
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word)).map(|(_, value)| *value);
        found.ok_or_else(|| self.problem(spelling::unknown(what, &word, choices.iter().map(|(name, _)| name))))
    }

    /// A list's items. Nothing is an empty list, and any other value a list of one.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            Value::Scalar(Data::Nil) => &[],
            _ => std::slice::from_ref(self),
        }
    }

    /// A table's keys and values. Nothing is an empty table.
    pub fn pairs(&self, what: &str) -> Result<&[(Node, Node)], Problem> {
        match &self.value {
            Value::Map(pairs) => Ok(pairs),
            Value::Scalar(Data::Nil) => Ok(&[]),
            Value::List(items) if items.is_empty() => Ok(&[]),
            _ => Err(self.wrong(what, "a table of \"key: value\" pairs")),
        }
    }

    /// The text of a table's key.
    pub fn key(&self) -> &str {
        if let Value::Scalar(Data::Text(text)) = &self.value { text } else { "" }
    }

    /// The value of `key`, unless it is absent or nothing.
    pub fn get(&self, key: &str) -> Option<&Node> {
        let Value::Map(pairs) = &self.value else { return None };
        pairs.iter().find(|(other, value)| other.key() == key && !value.is_nil()).map(|(_, value)| value)
    }

    /// The items of the value of `key`: none, if it is absent.
    pub fn items_of(&self, key: &str) -> &[Node] {
        self.get(key).map_or(&[], Node::items)
    }

    /// The keys and values of the table under `key`: none, if it is absent.
    pub fn pairs_of(&self, key: &str) -> Result<&[(Node, Node)], Problem> {
        self.get(key).map_or(Ok(&[]), |table| table.pairs(key))
    }

    /// Checks that this is a table with no keys but `known`.
    pub fn expect_keys(&self, what: &str, known: &[&str]) -> Result<(), Problem> {
        let Some((key, _)) = self.pairs(what)?.iter().find(|(key, _)| !known.contains(&key.key())) else {
            return Ok(());
        };
        Err(key.missing_value().unwrap_or_else(|| key.problem(spelling::unknown("key", key.key(), known))))
    }

    /// A table's named values, apart from those in `except`.
    pub fn fields(&self, what: &str, except: &[&str]) -> Result<Fields, Problem> {
        let pairs = self.pairs(what)?.iter().filter(|(key, value)| !except.contains(&key.key()) && !value.is_nil());
        Ok(pairs.map(|(key, value)| (key.key().to_owned(), value.to_data())).collect())
    }

    pub fn to_data(&self) -> Data {
        match &self.value {
            Value::Scalar(data) => data.clone(),
            Value::List(items) => Data::List(items.iter().map(Node::to_data).collect()),
            Value::Map(pairs) => {
                Data::Map(pairs.iter().map(|(key, value)| (key.typed_key(), value.to_data())).collect())
            }
        }
    }

    /// A key that spells a number or a boolean is one, unless it was quoted.
    fn typed_key(&self) -> Data {
        let key = self.key();
        let bare = self.after_unquoted().is_some();
        let integer = key.parse().ok().filter(|number: &i64| number.to_string() == key).map(Data::Integer);
        let number = || key.parse().ok().filter(|n: &f64| n.is_finite() && key.contains('.')).map(Data::Number);
        let typed = integer.or_else(number).or_else(|| key.parse().ok().map(Data::Bool));
        typed.filter(|_| bare).unwrap_or_else(|| Data::Text(key.to_owned()))
    }

    /// The rest of the file after this text, if the file has it just as it is, with no quotes.
    pub(super) fn after_unquoted(&self) -> Option<&str> {
        let (before, after) = self.document.text.split_at(self.offset);
        after.strip_prefix(self.key()).filter(|_| !before.ends_with(['"', '\'']) && !before.ends_with("!!str "))
    }

    /// For a key with no value: the typing mistake that caused that, if its line shows one.
    pub(super) fn missing_value(&self) -> Option<Problem> {
        let (key, after) = (self.key(), self.after_unquoted()?.trim_start());
        let is_color = |text: &str| [3, 4, 6, 8].contains(&text.len()) && text.bytes().all(|it| it.is_ascii_hexdigit());
        let cause = match after.strip_prefix(':') {
            None if key.contains(':') => "is one key with no value: put a space after the colon",
            None => "is a key with no value: within { } a comma ends a value, so write 2.5 for 2,5 and quote text",
            Some(rest) if is_color(rest.trim_start_matches(' ').strip_prefix('#')?.lines().next()?.trim_end()) => {
                "has no value, since # starts a comment: put the colour in quotes"
            }
            Some(_) => return None,
        };
        Some(self.problem(format!("{key:.40} {cause}")))
    }

    /// The problem that `what` is this value, and should be `wanted`.
    pub fn wrong(&self, what: &str, wanted: &str) -> Problem {
        let got = match &self.value {
            Value::List(_) => "a list".to_owned(),
            Value::Map(_) => "a table".to_owned(),
            Value::Scalar(Data::Text(text)) => format!("{:?}", text.chars().take(40).collect::<String>()),
            Value::Scalar(data) => scalar_text(data).unwrap_or_else(|| "nothing".to_owned()),
        };
        self.problem(format!("{what} must be {wanted}, not {got}"))
    }
}

fn scalar_text(data: &Data) -> Option<String> {
    match data {
        Data::Text(text) => Some(text.clone()),
        Data::Integer(number) => Some(number.to_string()),
        Data::Number(number) => Some(number.to_string()),
        Data::Bool(flag) => Some(flag.to_string()),
        _ => None,
    }
}
