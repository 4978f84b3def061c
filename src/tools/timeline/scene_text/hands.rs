//! Input as a scene's `t:hold`, `t:release` and `t:press`.

use super::literal::quoted;
use crate::level::Action;
use crate::sim::input::{Buttons, PLAYERS};

type AllButtons = [Buttons; PLAYERS];

/// What the scene is holding so far.
#[derive(Default)]
pub struct Hands {
    held: [u64; PLAYERS],
    /// Pressed for the last tick, which lets go by itself.
    tapped: [u64; PLAYERS],
}

impl Hands {
    /// The calls that give a tick the input `now`. How a tap ends shows only in the tick after, `next`.
    pub fn calls(&mut self, now: &AllButtons, next: &AllButtons, actions: &[Action]) -> Vec<String> {
        let mut calls = Vec::new();
        for player in 0..PLAYERS {
            let tapped = std::mem::take(&mut self.tapped[player]);
            let whose = if player == 0 { String::new() } else { format!(", {}", player + 1) };
            for (bit, action) in actions.iter().enumerate() {
                let read =
                    |Buttons { down, pressed, released }| [down, pressed, released].map(|set| set >> bit & 1 == 1);
                let [held, was_tapped] = [self.held[player], tapped].map(|set| set >> bit & 1 == 1);
                let verbs = verbs(held, was_tapped, read(now[player]), read(next[player]));
                if let Some(&last) = verbs.last() {
                    self.held[player] = self.held[player] & !(1 << bit) | u64::from(last == "hold") << bit;
                    self.tapped[player] |= u64::from(last == "press") << bit;
                }
                calls.extend(verbs.iter().map(|verb| format!("t:{verb}({}{whose})", quoted(&action.name))));
            }
        }
        calls
    }

    /// The calls that hold what is still down in the first tick, `first`, from before it.
    pub fn already_holding(&mut self, before: &AllButtons, first: &AllButtons, actions: &[Action]) -> Vec<String> {
        let held: AllButtons = std::array::from_fn(|player| {
            let Buttons { down, pressed, released } = first[player];
            let down = down & !pressed | released & (before[player].down | !pressed);
            Buttons { down, pressed: down, released: 0 }
        });
        self.calls(&held, &held.map(|buttons| Buttons { pressed: 0, ..buttons }), actions)
    }
}

/// For one action. `now` and `next` are whether it is down, pressed and released.
fn verbs(held: bool, was_tapped: bool, now: [bool; 3], next: [bool; 3]) -> &'static [&'static str] {
    let [down, pressed, released] = now;
    let stays = next[2] || next[0] && !next[1];
    match (held, pressed, released && !was_tapped) {
        (false, true, false) if next == [false, false, true] => &["press"],
        (false, true, false) => &["hold"],
        (false, true, true) if next[0] && !next[1] || next == [false, false, true] => &["hold", "release", "hold"],
        (false, true, true) => &["hold", "release"],
        (true, true, _) if stays => &["release", "hold"],
        (true, true, _) => &["release", "hold", "release"],
        (true, false, _) if !down => &["release"],
        (false, false, _) if down => &["hold"],
        _ => &[],
    }
}
