//! Actions: what each player holds, tick by tick. Keys and pads are the platform's business.

pub mod keys;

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

/// Every player's actions in one tick.
pub type InputFrame = [Buttons; PLAYERS];

/// Gathers presses and releases between ticks, so that a tap shorter than a tick still counts.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    pending: InputFrame,
}

impl Controls {
    /// Players count from 0.
    pub fn set(&mut self, player: usize, action: usize, down: bool) {
        let (buttons, bit) = (&mut self.pending[player], 1 << action);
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
        let frame = self.pending.map(|buttons| Buttons { down: buttons.down | buttons.pressed, ..buttons });
        self.pending = self.pending.map(|buttons| Buttons { down: buttons.down, ..Buttons::default() });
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
        assert_eq!(controls.sample()[1], Buttons { down: 4, pressed: 4, released: 4 });
        assert_eq!(controls.sample(), InputFrame::default());
    }
}
