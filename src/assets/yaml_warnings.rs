//! YAML that is legal, but seldom means what its writer meant.

use super::{Node, Value};
use crate::base::{Data, Problem};
use std::collections::BTreeSet;

/// A long table may make the same mistake in every row.
const MOST_IN_A_FILE: usize = 20;

/// Whether the value under these keys, from the top of the file, is one that the engine takes as a name.
pub type IsName = fn(&[&str]) -> bool;

/// The warnings for a file, in the order of its lines. A name may be `off` or `007` with no quotes.
pub fn yaml_warnings(root: &Node, is_name: IsName) -> Vec<Problem> {
    let mut found = BTreeSet::new();
    search(root, &mut Vec::new(), is_name, &mut found);
    let mut warnings: Vec<Problem> = found.into_iter().collect();
    if warnings.len() > MOST_IN_A_FILE + 1 {
        let rest = warnings.split_off(MOST_IN_A_FILE);
        warnings.push(rest[0].saying(format!("{} more values from here on may not be what was meant", rest.len())));
    }
    warnings
}

fn search<'a>(node: &'a Node, keys: &mut Vec<&'a str>, is_name: IsName, found: &mut BTreeSet<Problem>) {
    match &node.value {
        Value::List(items) => items.iter().for_each(|item| search(item, keys, is_name, found)),
        Value::Map(pairs) => {
            for (key, value) in pairs {
                found.extend(value.is_nil().then(|| key.missing_value()).flatten());
                keys.push(key.key());
                search(value, keys, is_name, found);
                keys.pop();
            }
        }
        Value::Scalar(Data::Text(text)) if !is_name(keys) => {
            found.extend(accidental_text(node, text).or_else(|| pair_with_no_space(node, text)));
        }
        Value::Scalar(_) => {}
    }
}

/// What looks like a boolean, nothing or a number, and is none.
fn accidental_text(node: &Node, text: &str) -> Option<Problem> {
    let digits = text.trim_start_matches(['-', '+']);
    let is_numeric = digits.starts_with(|c: char| c.is_ascii_digit())
        && digits.chars().all(|c| c.is_ascii_digit() || ",._ ".contains(c));
    let advice = match text.to_ascii_lowercase().as_str() {
        "yes" | "on" | "true" => "not a boolean: write true",
        "no" | "off" | "false" => "which Lua takes as true: write false",
        "nil" => "which Lua takes as true: write null",
        _ if !is_numeric => return None,
        _ if digits.contains([',', '_']) => "not a number: write one like 2.5 or 1000, or a list like [2, 5]",
        _ if digits.starts_with('0') && !digits.contains(['.', ' ']) => "not a number: drop the leading zero",
        _ => return None,
    };
    // Text in a block has the place of its key, which may start with the same letters.
    let is_whole = |after: &str| !after.starts_with(|c: char| c.is_alphanumeric() || "_:".contains(c));
    node.after_unquoted().filter(|after| is_whole(after))?;
    Some(node.problem(format!("{text:.40} is text, {advice}, or put it in quotes if text is meant")))
}

/// `worth:5` on a line of its own, which makes text where a table was meant.
fn pair_with_no_space(node: &Node, text: &str) -> Option<Problem> {
    let word = text.split(' ').next()?;
    let (key, value) = word.split_once(':')?;
    let mut lines = node.source_lines().map(|(number, line)| (number, line.trim()));
    let (number, line) = lines.find(|(_, line)| !(line.is_empty() || line.starts_with('#') || line.ends_with(':')))?;
    // In a list, "kind:name" is as likely to be meant as text.
    let line = line.strip_prefix("- ").filter(|_| value.parse::<f64>().is_ok()).unwrap_or(line);
    let is_name = key.starts_with(char::is_alphabetic) && key.chars().all(|c| c.is_alphanumeric() || c == '_');
    let message = || format!("{word:.40} is text, not a key and a value: put a space after the colon");
    (is_name && line.starts_with(word) && !value.starts_with(['/', '\\']))
        .then(|| node.problem(message()).at_line(number))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::yaml;

    fn warnings(text: &str) -> Vec<String> {
        let root = yaml::parse("a", text.to_owned()).unwrap();
        yaml_warnings(&root, |keys| keys == ["title"]).iter().map(Problem::to_string).collect()
    }

    #[test]
    fn each_trap_gets_one_warning_with_its_line() {
        for (text, wanted) in [
            ("a: 1\nice: no", "a:2: no is text, which Lua takes as true: write false"),
            ("a:\n  - 1\n  - OFF # why", "a:3: OFF is text"),
            ("a: &a { b: Yes }\nc: *a", "a:1: Yes is text, not a boolean: write true"),
            ("a: [on]", "a:1: on is text"),
            ("a: nil", "a:1: nil is text"),
            ("é: 010", "a:1: 010 is text, not a number: drop the leading zero"),
            ("a: { b: -07 }", "a:1: -07 is text"),
            ("a: 2,5", "a:1: 2,5 is text, not a number"),
            ("a: 1_000", "a:1: 1_000 is text"),
            ("\na: { worth:5 }", "a:2: worth:5 is one key with no value: put a space after the colon"),
            ("a: { worth: 2,5 }", "a:1: 5 is a key with no value"),
            ("a: { say: Hello, you }", "a:1: you is a key with no value"),
            ("a:\n  color: #ff8800\nb: 1", "a:2: color has no value, since # starts a comment"),
            ("a:\n  worth:5", "a:2: worth:5 is text, not a key and a value"),
            ("a:\n  # why\n  b:c\n  d:e", "a:3: b:c is text"),
            ("# why\nb:1\nd:2", "a:2: b:1 is text"),
            ("- worth:5", "a:1: worth:5 is text"),
        ] {
            let found = warnings(text);
            assert!(found.len() == 1 && found[0].starts_with(wanted), "{text:?} gave {found:?}");
        }
    }

    #[test]
    fn what_is_surely_meant_gets_none() {
        for text in [
            "a: 'no'\nb: \"010\"\nc: { 'x:y': , d: \"2,5\" }\ne: !!str no",
            "note: |-\n  no\non: >-\n  on\nc: |\n  a:1\nd:\n  'a:1'",
            "title: No\nno: false\n010: 0\nb: 0.5\nc: [2,5]\nd: { e: 2,f: 5 }",
            "a:\nb: # later\nc: { d: , e: null, f : ~ }\ng: #face the wall\nh:i:",
            "a: no way\nb: 1.2.3\nc: 12:30\nd: 2024-01-02\ne: kind:name\nf:\n  - kind:name\ng:\n  http://a.b",
        ] {
            assert_eq!(warnings(text), [""; 0], "{text}");
        }
    }

    #[test]
    fn a_mistake_in_every_row_is_counted() {
        let found = warnings(&"- no\n".repeat(5000));
        assert_eq!((found.len(), &found[20][..22]), (21, "a:21: 4980 more values"));
    }
}
