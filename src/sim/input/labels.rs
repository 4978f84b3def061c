//! What is printed on keys and pad buttons.

use super::PadKind;

/// The keys whose marks differ between layouts. Digits are left out, since every layout has them in the same places.
#[rustfmt::skip]
const KEYS_WITH_CAPS: [&str; 37] = [
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
    "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    "minus", "equals", "left_bracket", "right_bracket", "backslash", "semicolon", "apostrophe", "grave",
    "comma", "period", "slash",
];
const US_CAPS: &[u8; 37] = b"abcdefghijklmnopqrstuvwxyz-=[]\\;'`,./";

/// By [`PadKind`].
const PAD_MARKS: [(&str, [&str; 3]); 12] = [
    ("pad_a", ["A", "Cross", "B"]),
    ("pad_b", ["B", "Circle", "A"]),
    ("pad_x", ["X", "Square", "Y"]),
    ("pad_y", ["Y", "Triangle", "X"]),
    ("pad_start", ["Menu", "Options", "+"]),
    ("pad_back", ["View", "Share", "-"]),
    ("pad_left_shoulder", ["LB", "L1", "L"]),
    ("pad_right_shoulder", ["RB", "R1", "R"]),
    ("pad_left_trigger", ["LT", "L2", "ZL"]),
    ("pad_right_trigger", ["RT", "R2", "ZR"]),
    ("pad_stick_click", ["LS", "L3", "Left Stick Click"]),
    ("pad_right_stick_click", ["RS", "R3", "Right Stick Click"]),
];

/// A keyboard's layout: the character on each of [`KEYS_WITH_CAPS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keycaps([u16; KEYS_WITH_CAPS.len()]);

impl Default for Keycaps {
    fn default() -> Keycaps {
        Keycaps(US_CAPS.map(u16::from))
    }
}

impl Keycaps {
    /// A key of which `cap` knows nothing is as on a US keyboard.
    pub fn from_fn(mut cap: impl FnMut(&'static str) -> Option<char>) -> Keycaps {
        Keycaps(std::array::from_fn(|index| {
            let known = cap(KEYS_WITH_CAPS[index]).filter(|cap| !cap.is_control());
            known.and_then(|cap| u16::try_from(cap).ok()).unwrap_or(US_CAPS[index].into())
        }))
    }

    /// The reverse of [`Keycaps::to_text`].
    pub fn from_text(text: &str) -> Keycaps {
        let mut caps = text.chars();
        Keycaps::from_fn(|_| caps.next())
    }

    pub fn to_text(self) -> String {
        String::from_utf16_lossy(&self.0)
    }
}

/// What a menu calls a key or a button, given its [canonical](super::keys::canonical) name.
pub fn label(name: &str, keycaps: Keycaps, pad: PadKind) -> String {
    if let Some(cap) =
        KEYS_WITH_CAPS.iter().position(|key| *key == name).and_then(|at| keycaps.to_text().chars().nth(at))
    {
        // The capital of "ß" is two letters, and is not what the key shows.
        return if cap.to_uppercase().len() == 1 { cap.to_uppercase().to_string() } else { cap.to_string() };
    }
    if let Some((_, marks)) = PAD_MARKS.iter().find(|(button, _)| *button == name) {
        return marks[pad as usize].to_owned();
    }
    let words = match name.strip_prefix("pad_") {
        Some(rest) if rest.starts_with("stick_") => format!("left_{rest}"),
        Some(rest) if rest.starts_with("right_stick_") => rest.to_owned(),
        Some(rest) => format!("d-pad_{rest}"),
        None => name.to_owned(),
    };
    words.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect::<Vec<_>>().join(" ")
}
