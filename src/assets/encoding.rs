//! Text as editors save it.

use crate::base::Problem;
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

/// Decodes UTF-8 or UTF-16, drops a byte order mark, and ends every line with `\n`.
pub fn decode(path: &str, bytes: &[u8]) -> Result<String, Problem> {
    let (text, is_damaged) = decode_any(bytes);
    let Some(at) = text.find('\0').or_else(|| is_damaged.then(|| text.find(char::REPLACEMENT_CHARACTER))?) else {
        return Ok(text);
    };
    let problem = Problem::in_file(path, "the file is not text in UTF-8 or UTF-16: save it as UTF-8");
    Err(problem.at_line(text[..at].split('\n').count()))
}

/// As [`decode`], for a file that may end in the middle of a character or in zeros.
pub fn decode_lossy(bytes: &[u8]) -> String {
    decode_any(bytes).0
}

/// Also tells whether some bytes were no character.
fn decode_any(bytes: &[u8]) -> (String, bool) {
    // With no byte order mark, UTF-16 shows by the zero half of the first or the last character.
    let unmarked = match bytes {
        [_, 0, ..] | [.., b'\n', 0] => UTF_16LE,
        [0, _, ..] | [.., 0, b'\n'] => UTF_16BE,
        _ => UTF_8,
    };
    let (text, _, is_damaged) = unmarked.decode(bytes);
    // Two conversions to Windows line ends leave "\r\r\n", which would put an empty row under each of a map's.
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    (text, is_damaged)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        for mark in ["", "\u{FEFF}"] {
            let text = format!("{mark}é世\r\nb\rc\r\r\n");
            let wide = |unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
            for bytes in [text.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
                assert_eq!(decode("a", &bytes).unwrap(), "é世\nb\nc\n", "{bytes:?}");
            }
        }
    }

    #[test]
    fn other_encodings_are_named_with_the_line() {
        let problem = decode("a.lua", b"x = 1\n-- caf\xE9\n").unwrap_err().to_string();
        assert!(problem.starts_with("a.lua:2: ") && problem.ends_with("save it as UTF-8"), "{problem}");
        assert!(decode("a", b"\xFF\xFE\0\0a\0\0\0").unwrap_err().message.ends_with("save it as UTF-8"));
    }
}
