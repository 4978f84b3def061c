//! Paths within a game's folder: relative, with forward slashes.

/// The path without `.`, `..` or backslashes. `None` if it leaves the game's folder.
pub fn clean(path: &str) -> Option<String> {
    if is_absolute(path) {
        return None;
    }
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\']) || matches!(path.as_bytes(), [drive, b':', ..] if drive.is_ascii_alphabetic())
}

/// The path that `link` means when `file` holds it.
pub fn beside(file: &str, link: &str) -> Result<String, String> {
    let path = if is_absolute(link) { None } else { clean(&format!("./{}/{link}", folder(file))) };
    path.ok_or_else(|| outside(link))
}

/// The message for a path that leaves the game's folder.
pub(super) fn outside(path: &str) -> String {
    format!("\"{path}\" is outside the game's folder")
}

pub fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// In lower case, without the dot.
pub fn extension(path: &str) -> String {
    file_name(path).rsplit_once('.').map_or_else(String::new, |(_, extension)| extension.to_lowercase())
}

pub fn without_extension(path: &str) -> &str {
    file_name(path).rsplit_once('.').map_or(path, |(_, extension)| &path[..path.len() - extension.len() - 1])
}

/// Whether it is Lua under `tests/`, which is no part of play.
pub fn is_scene_file(path: &str) -> bool {
    path.starts_with("tests/") && extension(path) == "lua"
}

/// What is left of `path` below `folder`.
pub fn below<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    if folder.is_empty() { Some(path) } else { path.strip_prefix(folder)?.strip_prefix('/') }
}

/// A name for a file, of at most `longest` characters: the words of `text` in lower case, joined by `-`.
pub fn slug(text: &str, longest: usize) -> String {
    let words: Vec<&str> = text.split(|glyph: char| !glyph.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-").to_lowercase().chars().take(longest).collect()
}

/// Whether a file or folder of this name is hidden, or is an editor's swap file or backup.
pub(super) fn is_clutter(name: &str) -> bool {
    const ENDINGS: [&str; 9] = ["~", ".swp", ".swo", ".swx", ".tmp", ".bak", ".orig", "___jb_tmp___", "___jb_old___"];
    name.starts_with('.')
        || (name.starts_with('#') && name.ends_with('#'))
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_are_followed_only_within_the_game() {
        assert_eq!(beside("content/levels/a.yaml", "../../maps\\a.tmx").unwrap(), "maps/a.tmx");
        assert_eq!(beside("a.tmx", "./b.tsx").unwrap(), "b.tsx");
        for link in ["../../x", "/x", "C:\\x", "a/../../../x"] {
            assert!(beside("content/a.yaml", link).unwrap_err().contains("outside"), "{link}");
        }
    }
}
