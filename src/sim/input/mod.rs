//! What each player does, tick by tick. Turning keys into actions is the app's business.

pub mod keys;

use serde::{Deserialize, Serialize};

/// The most actions a game may name, since a player's held actions are one 64-bit set.
pub const MAX_ACTIONS: usize = 64;
pub const PLAYERS: usize = 4;

/// One player's actions in one tick, a bit for each in the order `game.yaml` gives them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Buttons {
    pub down: u64,
    pub pressed: u64,
    pub released: u64,
}

/// What is measured rather than pressed. Recordings keep it as it is, so a field added here is recorded too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default)]
pub struct Analog {
    /// By player and [`PadAxis`], from -127 to 127.
    pub axes: [[i8; 6]; PLAYERS],
    /// The pixel of the game's screen that the mouse or a finger is on, once it has been anywhere.
    pub pointer: Option<[i16; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadAxis {
    LeftX,
    LeftY,
    RightX,
    RightY,
    LeftTrigger,
    RightTrigger,
}

/// All that players do in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InputFrame {
    pub buttons: [Buttons; PLAYERS],
    pub analog: Analog,
    /// The key or pad button for a waiting `input.capture`.
    pub key: Option<&'static str>,
}

impl InputFrame {
    /// What goes on being held, with nothing new.
    pub fn held(self) -> InputFrame {
        let buttons = self.buttons.map(|buttons| Buttons { down: buttons.down, ..Buttons::default() });
        InputFrame { buttons, analog: self.analog, ..InputFrame::default() }
    }

    /// This input, with the presses and releases of an `earlier` tick in which nothing ran.
    pub fn after(mut self, earlier: InputFrame) -> InputFrame {
        for (now, earlier) in self.buttons.iter_mut().zip(earlier.buttons) {
            now.down |= earlier.pressed;
            now.pressed |= earlier.pressed;
            now.released |= earlier.released;
        }
        InputFrame { key: earlier.key.or(self.key), ..self }
    }
}

/// Gathers presses and releases between ticks, so that a tap shorter than a tick still counts.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    pub pending: InputFrame,
}

impl Controls {
    /// Players count from 0.
    pub fn set(&mut self, player: usize, action: usize, down: bool) {
        let (buttons, bit) = (&mut self.pending.buttons[player], 1 << action);
        if down {
            buttons.pressed |= bit & !buttons.down;
            buttons.down |= bit;
        } else {
            buttons.released |= bit & buttons.down;
            buttons.down &= !bit;
        }
    }

    /// The next tick's input. A tap that has already ended reads as pressed, down and released.
    pub fn sample(&mut self) -> InputFrame {
        let mut frame = self.pending;
        frame.buttons.iter_mut().for_each(|buttons| buttons.down |= buttons.pressed);
        self.pending.buttons = self.pending.buttons.map(|buttons| Buttons { down: buttons.down, ..Buttons::default() });
        self.pending.key = None;
        frame
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_between_two_ticks_counts_once() {
        let mut controls = Controls::default();
        controls.set(1, 2, true);
        controls.set(1, 2, false);
        assert_eq!(controls.sample().buttons[1], Buttons { down: 4, pressed: 4, released: 4 });
        assert_eq!(controls.sample(), InputFrame::default());
    }
}
