//! Plain data as Lua source.

use crate::base::Data;

const KEYWORDS: [&str; 22] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in", "local", "nil",
    "not", "or", "repeat", "return", "then", "true", "until", "while",
];

/// A table that would be longer than this on one line gets a line for each entry.
const LONGEST_TABLE: usize = 80;

pub fn quoted(text: &str) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        '\n' => "\\n".to_owned(),
        _ if letter.is_control() => format!("\\u{{{:x}}}", u32::from(letter)),
        _ => letter.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

fn as_name(key: &Data) -> Option<&str> {
    let Data::Text(text) = key else { return None };
    let is_word = text.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    let starts_well = text.starts_with(|letter: char| !letter.is_ascii_digit());
    (is_word && starts_well && !KEYWORDS.contains(&text.as_str())).then_some(text)
}

/// `.name` or `[key]`.
pub fn index(key: &Data) -> String {
    as_name(key).map_or_else(|| format!("[{}]", literal(key)), |name| format!(".{name}"))
}

pub fn literal(data: &Data) -> String {
    match data {
        Data::Nil | Data::Link(_) => "nil".to_owned(),
        Data::Bool(flag) => flag.to_string(),
        Data::Integer(i64::MIN) => "math.mininteger".to_owned(),
        Data::Integer(integer) => integer.to_string(),
        Data::Number(number) if number.is_nan() => "0 / 0".to_owned(),
        Data::Number(number) if number.is_infinite() => {
            if *number > 0.0 { "math.huge" } else { "-math.huge" }.to_owned()
        }
        Data::Number(number) => format!("{number:?}"),
        Data::Text(text) => quoted(text),
        Data::List(items) => table(items.iter().map(literal).collect()),
        Data::Map(entries) => {
            let entry =
                |(key, value): &(Data, Data)| format!("{} = {}", index(key).trim_start_matches('.'), literal(value));
            table(entries.iter().map(entry).collect())
        }
    }
}

fn table(entries: Vec<String>) -> String {
    match entries.join(", ") {
        line if line.is_empty() => "{}".to_owned(),
        line if line.len() <= LONGEST_TABLE => format!("{{ {line} }}"),
        _ => format!("{{\n  {},\n}}", entries.join(",\n").replace('\n', "\n  ")),
    }
}

/// A table's keys and values.
pub fn entries(data: &Data) -> Vec<(Data, &Data)> {
    match data {
        Data::List(items) => (1..).map(Data::Integer).zip(items).collect(),
        Data::Map(entries) => entries.iter().map(|(key, value)| (key.clone(), value)).collect(),
        _ => Vec::new(),
    }
}
