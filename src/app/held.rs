//! Keys, pads and the pointer as they are now, and the input that they make for the next tick.

use crate::base::geometry::Xy;
use crate::game::Game;
use crate::level::Action;
use crate::sim::input::{Controls, InputFrame, PadAxis, keys};

/// How far a stick or trigger goes to press, and how far back to release. The gap keeps a worn one from chattering.
const PRESS: f64 = 0.49;
const RELEASE: f64 = 0.34;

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
        if down && self.controls.pending.key.is_none() && game.is_some_and(Game::wants_key) {
            return self.controls.pending.key = Some(name);
        }
        self.keys.retain(|other| *other != (name, pad));
        self.keys.extend(down.then_some((name, pad)));
        self.apply(&game.map(Game::actions).unwrap_or_default());
    }

    /// To a waiting `input.capture` a button is its action's first key, so that "press any key" can be answered.
    pub fn touch(&mut self, action: String, down: bool, game: Option<&Game>) {
        let actions = game.map(Game::actions).unwrap_or_default();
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
        self.controls.pending.analog.axes[player][axis as usize] = (value.clamp(-1.0, 1.0) * 127.0).round() as i8;
        let ends = buttons_of(axis).into_iter().zip([-value, value]);
        for (name, tilt) in ends.filter_map(|(name, tilt)| Some((name?, tilt))) {
            let was_down = self.pushed.contains(&(name, player));
            if was_down != (tilt > if was_down { RELEASE } else { PRESS }) {
                self.pushed.retain(|other| *other != (name, player));
                self.pushed.extend((!was_down).then_some((name, player)));
                self.set(name, Some(player), !was_down, game);
            }
        }
    }

    pub fn remove_pad(&mut self, player: usize) {
        self.keys.retain(|&(_, pad)| pad != Some(player));
        self.pushed.retain(|&(_, pad)| pad != player);
        self.controls.pending.analog.axes[player] = Default::default();
    }

    /// `point` is on the game's screen.
    pub fn point_at(&mut self, point: Xy<f64>) {
        self.controls.pending.analog.pointer = Some([point.x, point.y].map(|px| px.floor() as i16));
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

/// The buttons at an axis's negative and positive ends.
fn buttons_of(axis: PadAxis) -> [Option<&'static str>; 2] {
    match axis {
        PadAxis::LeftX => ["pad_stick_left", "pad_stick_right"].map(Some),
        PadAxis::LeftY => ["pad_stick_up", "pad_stick_down"].map(Some),
        PadAxis::RightX => ["pad_right_stick_left", "pad_right_stick_right"].map(Some),
        PadAxis::RightY => ["pad_right_stick_up", "pad_right_stick_down"].map(Some),
        PadAxis::LeftTrigger => [None, Some("pad_left_trigger")],
        PadAxis::RightTrigger => [None, Some("pad_right_trigger")],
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
        assert_eq!((&input.buttons[..2], input.analog.axes[1][0]), (&wanted[..], 51));
    }
}
