//! Keys, pads and the pointer as they are now, and the input that they make for the next tick.

use crate::base::geometry::Xy;
use crate::game::Game;
use crate::level::{Action, pressed_by};
use crate::sim::input::{Analog, Controls, Device, InputFrame, Keycaps, PLAYERS, PRESSING_TILT, PadAxis, keys};

/// How far back a stick or trigger goes to release. The gap keeps a worn one from chattering.
const RELEASING_TILT: f64 = 0.34;
const MODIFIERS: [&str; 4] = ["left_ctrl", "right_ctrl", "left_alt", "right_alt"];

#[derive(Debug, Default)]
pub struct Held {
    /// Each with the player whose pad it is on, if it is on one.
    keys: Vec<(&'static str, Option<usize>)>,
    /// The ends of axes that are pushed. One that was captured is not among the keys.
    pushed: Vec<(&'static str, usize)>,
    /// The actions whose buttons on a touch screen are held.
    touched: Vec<String>,
    controls: Controls,
}

impl Held {
    /// A key that `input.capture` is waiting for presses no action.
    pub fn set(&mut self, name: &'static str, pad: Option<usize>, down: bool, game: Option<&Game>) {
        let actions = game.map(Game::actions).unwrap_or_default();
        if down {
            self.note_device(name, pad, &actions);
        }
        if down && self.controls.pending.key.is_none() && game.is_some_and(Game::wants_key) {
            return self.controls.pending.key = Some(name);
        }
        self.keys.retain(|other| *other != (name, pad));
        self.keys.extend(down.then_some((name, pad)));
        self.apply(&actions);
    }

    /// A key is the first player's, unless it is bound only for another. A click says nothing that its move has not.
    fn note_device(&mut self, name: &str, pad: Option<usize>, actions: &[Action]) {
        match pad {
            Some(player) => self.analog().use_pad(player),
            None if keys::MOUSE_BUTTONS.contains(&name) => {}
            None => {
                let owner = (0..PLAYERS).find(|&player| pressed_by(actions, player, [name].into_iter()) != 0);
                self.analog().devices[owner.unwrap_or(0)] = Device::Keyboard;
            }
        }
    }

    pub fn analog(&mut self) -> &mut Analog {
        &mut self.controls.pending.analog
    }

    pub fn type_in(&mut self, text: &str) {
        self.controls.typing.extend(text.chars().filter(|letter| !letter.is_control()));
    }

    pub fn set_keycaps(&mut self, keycaps: Keycaps) {
        self.controls.pending.keycaps = keycaps;
    }

    /// Whether a Ctrl or Alt is down that the game has no use for.
    pub fn has_spare_modifier(&self, game: &Game) -> bool {
        let is_spare = |key: &str| !game.actions().iter().flat_map(|it| it.bindings.concat()).any(|bound| bound == key);
        self.keys.iter().any(|(key, _)| MODIFIERS.contains(key) && is_spare(key))
    }

    /// To a waiting `input.capture` a button is its action's first key, so that "press any key" can be answered.
    pub fn touch(&mut self, action: String, down: bool, game: Option<&Game>) {
        let actions = game.map(Game::actions).unwrap_or_default();
        self.analog().devices[0] = Device::Touch;
        if down && self.controls.pending.key.is_none() && game.is_some_and(Game::wants_key) {
            let first = actions.iter().find(|other| other.name == action).and_then(|it| it.bindings[0].first());
            return self.controls.pending.key = first.and_then(|key| keys::canonical(key).ok());
        }
        self.touched.retain(|other| *other != action);
        self.touched.extend(down.then_some(action));
        self.apply(&actions);
    }

    /// Each end of an axis also counts as a button.
    pub fn tilt(&mut self, player: usize, axis: PadAxis, value: f64, game: Option<&Game>) {
        self.analog().set_tilt(player, axis, value);
        let ends = axis.buttons().into_iter().zip([-value, value]);
        for (name, tilt) in ends.filter_map(|(name, tilt)| Some((name?, tilt))) {
            let was_down = self.pushed.contains(&(name, player));
            if was_down != (tilt > if was_down { RELEASING_TILT } else { PRESSING_TILT }) {
                self.pushed.retain(|other| *other != (name, player));
                self.pushed.extend((!was_down).then_some((name, player)));
                self.set(name, Some(player), !was_down, game);
            }
        }
    }

    pub fn remove_pad(&mut self, player: usize) {
        self.keys.retain(|&(_, pad)| pad != Some(player));
        self.pushed.retain(|&(_, pad)| pad != player);
        (self.analog().axes[player], self.analog().pads[player]) = Default::default();
    }

    /// `point` is on the game's screen.
    pub fn point_at(&mut self, point: Xy<f64>, is_touch: bool) {
        self.analog().devices[0] = if is_touch { Device::Touch } else { Device::Mouse };
        self.analog().pointer = Some([point.x, point.y].map(|px| px.floor() as i16));
    }

    /// The next tick's input.
    pub fn sample(&mut self, game: &Game) -> InputFrame {
        // The bindings may have changed under a key that is down.
        self.apply(&game.actions());
        self.controls.sample()
    }

    fn apply(&mut self, actions: &[Action]) {
        for (index, action) in actions.iter().enumerate() {
            for (player, bound) in action.bindings.iter().enumerate() {
                let mut own = self.keys.iter().filter(|(_, pad)| pad.is_none_or(|pad| pad == player));
                let has_key_down = own.any(|(key, _)| bound.iter().any(|name| name == key));
                self.controls.set(player, index, has_key_down || (player == 0 && self.touched.contains(&action.name)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::input::Buttons;

    #[test]
    fn an_action_is_down_while_any_of_its_keys_is_and_a_pad_is_its_players_own() {
        let (game, mut held) = (Game::loaded(Default::default()).unwrap(), Held::default());
        held.set("left", None, true, Some(&game));
        held.sample(&game);
        held.set("a", None, true, Some(&game));
        held.set("left", None, false, Some(&game));
        held.tilt(1, PadAxis::LeftX, 0.6, Some(&game));
        held.tilt(1, PadAxis::LeftX, 0.4, Some(&game));
        let wanted = [Buttons { down: 1, pressed: 0, released: 0 }, Buttons { down: 2, pressed: 2, released: 0 }];
        let input = held.sample(&game);
        assert_eq!((&input.buttons[..2], input.analog.axes[1][0]), (&wanted[..], 40));
    }
}
