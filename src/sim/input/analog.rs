//! Input that is measured rather than pressed.

use super::PLAYERS;
use crate::base::geometry::Xy;
use serde::{Deserialize, Serialize};

/// The stored value of an axis that is tilted all the way.
const FULL_TILT: i8 = 100;
/// How far a stick or a trigger goes to count as a button.
pub const PRESSING_TILT: f64 = 0.49;
/// A stick this near its centre reads as centred. From twice as far on, it reads as it is.
const DEAD_ZONE: f64 = 0.2;

/// Recordings keep it as it is, so a field added here is recorded too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default)]
pub struct Analog {
    /// By player and [`PadAxis`], up to [`FULL_TILT`] either way.
    pub axes: [[i8; 6]; PLAYERS],
    /// The pixel of the game's screen that the mouse or a finger is on, once it has been anywhere.
    pub pointer: Option<[i16; 2]>,
    /// What each player last used.
    pub devices: [Device; PLAYERS],
    pub pads: [Option<PadKind>; PLAYERS],
    pub is_full_screen: bool,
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

/// Which of a pad's two sticks or triggers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Device {
    #[default]
    Keyboard,
    Mouse,
    Pad,
    Touch,
}

/// The make of a pad, which decides the labels on its buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PadKind {
    #[default]
    Xbox,
    PlayStation,
    Nintendo,
}

impl PadAxis {
    /// In the order of the browsers' standard gamepad, then the triggers.
    pub const ALL: [PadAxis; 6] =
        [PadAxis::LeftX, PadAxis::LeftY, PadAxis::RightX, PadAxis::RightY, PadAxis::LeftTrigger, PadAxis::RightTrigger];

    /// The buttons at its negative and positive ends.
    pub fn buttons(self) -> [Option<&'static str>; 2] {
        match self {
            PadAxis::LeftX => ["pad_stick_left", "pad_stick_right"].map(Some),
            PadAxis::LeftY => ["pad_stick_up", "pad_stick_down"].map(Some),
            PadAxis::RightX => ["pad_right_stick_left", "pad_right_stick_right"].map(Some),
            PadAxis::RightY => ["pad_right_stick_up", "pad_right_stick_down"].map(Some),
            PadAxis::LeftTrigger => [None, Some("pad_left_trigger")],
            PadAxis::RightTrigger => [None, Some("pad_right_trigger")],
        }
    }
}

impl Side {
    pub const NAMED: [(&str, Side); 2] = [("left", Side::Left), ("right", Side::Right)];

    pub fn stick(self) -> [PadAxis; 2] {
        if self == Side::Left { [PadAxis::LeftX, PadAxis::LeftY] } else { [PadAxis::RightX, PadAxis::RightY] }
    }

    pub fn trigger(self) -> PadAxis {
        if self == Side::Left { PadAxis::LeftTrigger } else { PadAxis::RightTrigger }
    }
}

impl Device {
    pub const NAMED: [(&str, Device); 4] =
        [("keyboard", Device::Keyboard), ("mouse", Device::Mouse), ("pad", Device::Pad), ("touch", Device::Touch)];

    pub fn name(self) -> &'static str {
        Device::NAMED[self as usize].0
    }
}

impl PadKind {
    pub const NAMED: [(&str, PadKind); 3] =
        [("xbox", PadKind::Xbox), ("playstation", PadKind::PlayStation), ("nintendo", PadKind::Nintendo)];

    pub fn name(self) -> &'static str {
        PadKind::NAMED[self as usize].0
    }

    /// By the USB number of its maker.
    pub fn of_vendor(vendor: u16) -> PadKind {
        match vendor {
            0x054c => PadKind::PlayStation,
            0x057e => PadKind::Nintendo,
            _ => PadKind::Xbox,
        }
    }
}

impl Analog {
    /// From -1 to 1.
    pub fn tilt(&self, player: usize, axis: PadAxis) -> f64 {
        (f64::from(self.axes[player][axis as usize]) / f64::from(FULL_TILT)).clamp(-1.0, 1.0)
    }

    pub fn set_tilt(&mut self, player: usize, axis: PadAxis, tilt: f64) {
        self.axes[player][axis as usize] = (tilt.clamp(-1.0, 1.0) * f64::from(FULL_TILT)).round() as i8;
    }

    /// After the dead zone, and no longer than 1.
    pub fn stick(&self, player: usize, side: Side) -> Xy<f64> {
        let [x, y] = side.stick().map(|axis| self.tilt(player, axis));
        let length = (x * x + y * y).sqrt();
        let wanted = length.min(2.0 * (length - DEAD_ZONE)).min(1.0);
        if wanted > 0.0 { Xy::new(x, y).map(|part| part * (wanted / length)) } else { Xy::default() }
    }

    /// The ends of a player's axes that count as pressed.
    pub fn pushed(&self, player: usize) -> impl Iterator<Item = &'static str> {
        let end = move |axis: PadAxis| {
            let tilt = self.tilt(player, axis);
            axis.buttons()[usize::from(tilt > 0.0)].filter(|_| tilt.abs() > PRESSING_TILT)
        };
        PadAxis::ALL.into_iter().filter_map(end)
    }

    /// Notes that a player has used their pad, and so has one.
    pub fn use_pad(&mut self, player: usize) {
        self.devices[player] = Device::Pad;
        self.pads[player].get_or_insert_default();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::proptests::repeatable())]
        #[test]
        fn a_stick_keeps_its_direction_and_stays_in_the_circle(x: i8, y: i8) {
            let mut analog = Analog::default();
            analog.axes[2][..2].copy_from_slice(&[x, y]);
            let (read, raw) = (analog.stick(2, Side::Left), Side::Left.stick().map(|axis| analog.tilt(2, axis)));
            prop_assert!(read.x.hypot(read.y) <= raw[0].hypot(raw[1]).min(1.0) + 1e-12);
            prop_assert!((read.x * raw[1] - read.y * raw[0]).abs() < 1e-12);
            prop_assert!(raw[0].hypot(raw[1]) < 0.21 || read != Xy::default());
        }
    }
}
