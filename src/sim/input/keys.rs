//! The names of keys and pad buttons, as `game.yaml` and scripts spell them.

use crate::base::spelling;

/// Keys are named for their place on a US keyboard.
#[rustfmt::skip]
pub const KEYS: &[&str] = &[
    "left", "right", "up", "down", "space", "enter", "escape", "tab", "backspace",
    "left_shift", "right_shift", "left_ctrl", "right_ctrl", "left_alt", "right_alt", "caps_lock",
    "insert", "delete", "home", "end", "page_up", "page_down",
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
    "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
    "minus", "equals", "left_bracket", "right_bracket", "backslash", "semicolon", "apostrophe", "grave",
    "comma", "period", "slash",
    "keypad_0", "keypad_1", "keypad_2", "keypad_3", "keypad_4", "keypad_5", "keypad_6", "keypad_7", "keypad_8",
    "keypad_9", "keypad_enter", "keypad_plus", "keypad_minus", "keypad_multiply", "keypad_divide", "keypad_period",
];

/// Buttons are named for their place on an Xbox pad. A stick's direction and a trigger count as buttons.
#[rustfmt::skip]
const PAD_BUTTONS: &[&str] = &[
    "pad_a", "pad_b", "pad_x", "pad_y", "pad_start", "pad_back",
    "pad_left", "pad_right", "pad_up", "pad_down",
    "pad_left_shoulder", "pad_right_shoulder", "pad_left_trigger", "pad_right_trigger",
    "pad_stick_left", "pad_stick_right", "pad_stick_up", "pad_stick_down", "pad_stick_click",
    "pad_right_stick_left", "pad_right_stick_right", "pad_right_stick_up", "pad_right_stick_down",
    "pad_right_stick_click",
];

pub const MOUSE_BUTTONS: [&str; 5] = ["mouse_left", "mouse_right", "mouse_middle", "wheel_up", "wheel_down"];

/// What other engines call some keys.
const ALIASES: &[(&str, &str)] = &[
    ("return", "enter"),
    ("esc", "escape"),
    ("lshift", "left_shift"),
    ("rshift", "right_shift"),
    ("lctrl", "left_ctrl"),
    ("rctrl", "right_ctrl"),
    ("lalt", "left_alt"),
    ("ralt", "right_alt"),
];

/// The table's spelling of a key or pad button. Letter case is ignored, and a space may stand for `_`.
pub fn canonical(written: &str) -> Result<&'static str, String> {
    let name = written.trim().to_lowercase().replace(' ', "_");
    let name = ALIASES.iter().find(|(alias, _)| *alias == name).map_or(name.as_str(), |(_, name)| name);
    let all = || KEYS.iter().chain(PAD_BUTTONS).chain(&MOUSE_BUTTONS).copied();
    all().find(|known| *known == name).ok_or_else(|| match name {
        "shift" | "ctrl" | "alt" => format!("unknown key \"{written}\" (use \"left_{name}\" or \"right_{name}\")"),
        _ => spelling::unknown("key", written, all()),
    })
}

/// Whether a [`canonical`] name is a pad's.
pub fn is_pad_button(name: &str) -> bool {
    name.starts_with("pad_")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_found_in_any_case_and_slips_are_named() {
        assert_eq!(canonical("Left Shift"), Ok("left_shift"));
        assert_eq!(canonical("Return"), Ok("enter"));
        assert_eq!(canonical("spcae").unwrap_err(), r#"unknown key "spcae" (did you mean "space"?)"#);
    }
}
