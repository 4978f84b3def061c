//! SDL's keys by our names.

use sdl2::keyboard::{Keycode, Scancode};

use crate::sim::input::{Keycaps, keys};

/// Keys that SDL calls something that `game.yaml` would not accept.
const RENAMED: [(Scancode, &str); 19] = [
    (Scancode::CapsLock, "caps_lock"),
    (Scancode::PageUp, "page_up"),
    (Scancode::PageDown, "page_down"),
    (Scancode::Minus, "minus"),
    (Scancode::Equals, "equals"),
    (Scancode::LeftBracket, "left_bracket"),
    (Scancode::RightBracket, "right_bracket"),
    (Scancode::Backslash, "backslash"),
    (Scancode::Semicolon, "semicolon"),
    (Scancode::Apostrophe, "apostrophe"),
    (Scancode::Grave, "grave"),
    (Scancode::Comma, "comma"),
    (Scancode::Period, "period"),
    (Scancode::Slash, "slash"),
    (Scancode::KpPlus, "keypad_plus"),
    (Scancode::KpMinus, "keypad_minus"),
    (Scancode::KpMultiply, "keypad_multiply"),
    (Scancode::KpDivide, "keypad_divide"),
    (Scancode::KpPeriod, "keypad_period"),
];

pub fn name(code: Scancode) -> Option<&'static str> {
    match code {
        // SDL's own names for these depend on the system: "Option" on macOS.
        Scancode::LAlt => Some("left_alt"),
        Scancode::RAlt => Some("right_alt"),
        _ => RENAMED.iter().find(|(other, _)| *other == code).map(|it| it.1).or(keys::canonical(code.name()).ok()),
    }
}

/// The layout that is in use.
pub fn keycaps() -> Keycaps {
    Keycaps::from_fn(|key| {
        let code = RENAMED.iter().find(|(_, name)| *name == key).map(|it| it.0).or_else(|| Scancode::from_name(key))?;
        char::from_u32(Keycode::from_scancode(code)?.into_i32() as u32)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_that_a_game_can_name_can_be_pressed() {
        let pressable: Vec<&str> = (4..=231)
            .filter(|code| !(130..224).contains(code))
            .filter_map(Scancode::from_i32)
            .filter_map(name)
            .collect();
        assert_eq!(keys::KEYS.iter().filter(|key| !pressable.contains(key)).collect::<Vec<_>>(), [&""; 0]);
    }
}
