//! Keys and pad buttons that are down, and the actions that they make.

use crate::level::Action;
use crate::sim::input::{Controls, InputFrame};

/// A key, or a button of one player's pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    /// One of [`crate::sim::input::keys`].
    pub name: &'static str,
    /// The player, from 0, whose pad it is on.
    pub pad: Option<usize>,
}

#[derive(Debug, Default)]
pub struct Held {
    keys: Vec<Key>,
    controls: Controls,
}

impl Held {
    pub fn set(&mut self, key: Key, down: bool, actions: &[Action]) {
        self.keys.retain(|other| *other != key);
        self.keys.extend(down.then_some(key));
        self.apply(actions);
    }

    /// The next tick's input.
    pub fn sample(&mut self, actions: &[Action]) -> InputFrame {
        // The bindings may have changed under a key that is down.
        self.apply(actions);
        self.controls.sample()
    }

    fn apply(&mut self, actions: &[Action]) {
        for (index, action) in actions.iter().enumerate() {
            for (player, bound) in action.bindings.iter().enumerate() {
                let mut own = self.keys.iter().filter(|key| key.pad.is_none_or(|pad| pad == player));
                self.controls.set(player, index, own.any(|key| bound.iter().any(|name| name == key.name)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Settings;
    use crate::sim::input::Buttons;

    #[test]
    fn an_action_is_down_while_any_of_its_keys_is_and_a_pad_is_its_players_own() {
        let (actions, mut held) = (Settings::default().actions, Held::default());
        let key = |name| Key { name, pad: None };
        held.set(key("left"), true, &actions);
        held.sample(&actions);
        held.set(key("a"), true, &actions);
        held.set(key("left"), false, &actions);
        held.set(Key { name: "pad_right", pad: Some(1) }, true, &actions);
        let wanted = [Buttons { down: 1, pressed: 0, released: 0 }, Buttons { down: 2, pressed: 2, released: 0 }];
        assert_eq!(held.sample(&actions)[..2], wanted);
    }
}
