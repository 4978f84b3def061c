//! Text as editors save it.

use crate::base::Problem;

/// Decodes UTF-8 or UTF-16, drops a byte order mark, and ends every line with `\n`.
pub fn decode(path: &str, bytes: &[u8]) -> Result<String, Problem> {
    let unreadable = |what: &str| Problem::in_file(path, format!("the file is {what}: save it as UTF-8"));
    let wide = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, rest) = bytes.as_chunks();
        let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>();
        text.ok().filter(|_| rest.is_empty()).ok_or_else(|| unreadable("damaged UTF-16"))
    };
    let zeros = |parity| bytes.iter().take(4096).skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    // Without a mark, UTF-16 shows by the zero half of each ASCII character.
    let looks_wide = |parity| zeros(parity) > bytes.len().min(4096) / 16;
    let text = match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => return Err(unreadable("UTF-32")),
        [0xFF, 0xFE, rest @ ..] => wide(rest, u16::from_le_bytes)?,
        [0xFE, 0xFF, rest @ ..] => wide(rest, u16::from_be_bytes)?,
        _ if looks_wide(1) && zeros(1) > zeros(0) => wide(bytes, u16::from_le_bytes)?,
        _ if looks_wide(0) => wide(bytes, u16::from_be_bytes)?,
        _ => str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
            let (good, bad) = bytes.split_at(error.valid_up_to());
            unreadable(&format!("in an encoding other than UTF-8 or UTF-16 (it has the byte 0x{:02X})", bad[0]))
                .at_line(good.split(|&byte| byte == b'\n').count())
        })?,
    };
    if text.contains('\0') {
        return Err(unreadable("not text (it has a zero byte)"));
    }
    let text = match text.strip_prefix('\u{FEFF}') {
        Some(rest) => rest.trim_start_matches('\u{FEFF}').to_owned(),
        None => text,
    };
    Ok(if text.contains('\r') { unix_lines(&text) } else { text })
}

/// As [`decode`], for a file that may end in the middle of a character or in zeros.
pub fn decode_lossy(bytes: &[u8]) -> String {
    decode("", bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes).into_owned())
}

fn unix_lines(text: &str) -> String {
    // Two conversions to Windows line ends leave "\r\r\n".
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        for mark in ["", "\u{FEFF}"] {
            let text = format!("{mark}é世\r\nb\rc\n");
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
        assert!(decode("a", b"\xFF\xFE\0\0a\0\0\0").unwrap_err().message.contains("UTF-32"));
    }
}
