//! Writing commands for people to paste into a shell.

/// `text` as one word. Double quotes suit every shell, but a POSIX one still expands `$` and the like within them.
pub fn quoted(text: &str) -> String {
    if !text.is_empty() && text.chars().all(|glyph| glyph.is_alphanumeric() || "_-./".contains(glyph)) {
        text.to_owned()
    } else if cfg!(windows) || !text.contains(['"', '$', '`', '\\', '!']) {
        format!("\"{}\"", text.replace('"', "\\\""))
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
