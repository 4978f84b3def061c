//! What each player does, tick by tick. Turning keys into actions is the app's business.

mod analog;
pub mod keys;
mod labels;
mod typed;

use std::collections::VecDeque;

pub use analog::{Analog, Device, PRESSING_TILT, PadAxis, PadKind, Side};
pub use labels::{Keycaps, label};
pub use typed::Typed;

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

/// All that players do in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InputFrame {
    pub buttons: [Buttons; PLAYERS],
    pub analog: Analog,
    /// The key or pad button for a waiting `input.capture`.
    pub key: Option<&'static str>,
    pub typed: Typed,
    pub keycaps: Keycaps,
}

/// Which of the measured inputs scripts have asked for. Play never depends on this: it tells the window, the solver and
/// the writer of scenes what they can leave out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Interest {
    /// A bit for each [`PadAxis`].
    pub axes: u8,
    pub pointer: bool,
    pub devices: bool,
    /// Whether typed text was asked for in the last step.
    pub text: bool,
}

impl InputFrame {
    /// What goes on being held, with nothing new.
    pub fn held(self) -> InputFrame {
        let buttons = self.buttons.map(|buttons| Buttons { down: buttons.down, ..Buttons::default() });
        InputFrame { buttons, ..self.without_news() }
    }

    /// With no captured key and no text.
    pub fn without_news(self) -> InputFrame {
        InputFrame { key: None, typed: Typed::default(), ..self }
    }

    /// This input, with the presses and releases of an `earlier` tick in which nothing ran.
    pub fn after(mut self, earlier: InputFrame) -> InputFrame {
        for (now, earlier) in self.buttons.iter_mut().zip(earlier.buttons) {
            now.down |= earlier.pressed;
            now.pressed |= earlier.pressed;
            now.released |= earlier.released;
        }
        InputFrame { key: earlier.key.or(self.key), typed: earlier.typed.followed_by(self.typed), ..self }
    }
}

/// Gathers presses and releases between ticks, so that a tap shorter than a tick still counts.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    pub pending: InputFrame,
    /// Typed text that is waiting. Each tick takes as much as fits in a [`Typed`].
    pub typing: VecDeque<char>,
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
        let mut frame = InputFrame { typed: Typed::take_from(&mut self.typing), ..self.pending };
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
