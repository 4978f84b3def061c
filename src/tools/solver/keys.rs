//! What the solver holds down in a tick, and that as input and as a scene's lines.

use crate::level::{Action, pressed_by};
use crate::sim::input::{Buttons, InputFrame, MAX_ACTIONS, PadAxis};
use crate::tools::timeline::quoted;

/// The first player's input: a bit for each action, and then two for each axis of the pad, tilted fully back or
/// forward.
pub type Keys = u128;

const AXES: usize = 6;
/// The first axes are the sticks'. The rest are triggers, which only go forward.
pub const STICK_AXES: usize = 4;

pub fn axis_keys(axis: usize) -> [Keys; 2] {
    [0, 1].map(|forward| 1 << (MAX_ACTIONS + 2 * axis + forward))
}

/// Every key that is down in any of these ticks.
pub fn ever_down(ticks: &[Keys]) -> Keys {
    ticks.iter().fold(0, |all, keys| all | keys)
}

/// Each key of a set, alone.
pub fn each_key(keys: Keys) -> impl Iterator<Item = Keys> + Clone {
    (0..MAX_ACTIONS + 2 * AXES).map(|bit| 1 << bit).filter(move |key| keys & key != 0)
}

fn tilt(keys: Keys, axis: usize) -> i8 {
    let [back, forward] = axis_keys(axis).map(|key| i8::from(keys & key != 0));
    forward - back
}

/// The input at the start of a search, and the actions that each end of each axis presses.
#[derive(Clone, Copy, Debug)]
pub struct Pad {
    start: InputFrame,
    presses: [[u64; 2]; AXES],
}

impl Pad {
    pub fn new(start: InputFrame, actions: &[Action]) -> Pad {
        let presses = PadAxis::ALL.map(|axis| axis.buttons().map(|name| pressed_by(actions, 0, name.into_iter())));
        Pad { start: InputFrame { buttons: Default::default(), ..start.without_news() }, presses }
    }

    fn actions_down(&self, keys: Keys) -> u64 {
        let tilted = (0..AXES).filter(|&axis| tilt(keys, axis) != 0);
        tilted.fold(keys as u64, |down, axis| down | self.presses[axis][usize::from(tilt(keys, axis) > 0)])
    }

    /// A tick's input, when `before` was held in the last.
    pub fn frame(&self, keys: Keys, before: Keys) -> InputFrame {
        let (mut frame, down, was) = (self.start, self.actions_down(keys), self.actions_down(before));
        frame.buttons[0] = Buttons { down, pressed: down & !was, released: was & !down };
        for axis in PadAxis::ALL {
            frame.analog.set_tilt(0, axis, tilt(keys, axis as usize).into());
        }
        frame
    }

    pub fn frames(&self, keys: &[Keys], held: Keys) -> Vec<InputFrame> {
        with_last(keys, held).map(|(keys, before)| self.frame(keys, before)).collect()
    }
}

/// Pairs each tick's keys with those of the tick before.
fn with_last(keys: &[Keys], held: Keys) -> impl Iterator<Item = (Keys, Keys)> {
    keys.iter().copied().zip([held].into_iter().chain(keys.iter().copied()))
}

/// How often a key goes down or up.
pub fn changes(keys: &[Keys]) -> usize {
    with_last(keys, 0).map(|(keys, before)| (keys ^ before).count_ones() as usize).sum()
}

/// A scene's lines that play `keys`: one for each change, ending in its `t:step`.
pub fn as_lines(keys: &[Keys], actions: &[Action]) -> Vec<String> {
    let mut before = 0;
    let line = |same: &[Keys]| {
        let (keys, changed) = (same[0], same[0] ^ std::mem::replace(&mut before, same[0]));
        let mut calls = Vec::new();
        for (verb, wanted) in [("release", changed & !keys), ("hold", changed & keys)] {
            let named = actions.iter().enumerate().filter(|(bit, _)| wanted >> bit & 1 == 1);
            calls.extend(named.map(|(_, action)| format!("t:{verb}({})", quoted(&action.name))));
        }
        let has_moved = |axis| axis_keys(axis).iter().any(|key| changed & key != 0);
        for (index, side) in ["left", "right"].into_iter().enumerate() {
            let (x, y, trigger) = (2 * index, 2 * index + 1, STICK_AXES + index);
            if has_moved(x) || has_moved(y) {
                calls.push(format!("t:stick(\"{side}\", {}, {})", tilt(keys, x), tilt(keys, y)));
            }
            if has_moved(trigger) {
                calls.push(format!("t:trigger(\"{side}\", {})", tilt(keys, trigger)));
            }
        }
        calls.push(format!("t:step({})", same.len()));
        calls.join("; ")
    };
    keys.chunk_by(|a, b| a == b).map(line).collect()
}
