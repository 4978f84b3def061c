//! Sticks, triggers, the mouse and typing as a scene's calls.

use super::literal::quoted;
use crate::sim::input::{Analog, Device, InputFrame, Interest, PLAYERS, Side};

/// What the scene has said so far.
#[derive(Default)]
pub struct Devices(Analog);

impl Devices {
    /// The calls that give a tick as much of `input` as the game takes an `interest` in.
    pub fn calls(&mut self, input: &InputFrame, interest: Interest) -> Vec<String> {
        let (said, now, mut calls) = (&mut self.0, &input.analog, Vec::new());
        if let Some([x, y]) = now.pointer.filter(|_| interest.pointer && now.pointer != said.pointer) {
            calls.push(format!("t:mouse({x}, {y})"));
            (said.pointer, said.devices[0]) = (now.pointer, Device::Mouse);
        }
        if !input.typed.text().is_empty() {
            calls.push(format!("t:type({})", quoted(input.typed.text())));
            said.devices[0] = Device::Keyboard;
        }
        for player in 0..PLAYERS {
            let whose = if player == 0 { String::new() } else { format!(", {}", player + 1) };
            for (name, side) in Side::NAMED {
                for (verb, axes) in [("stick", &side.stick()[..]), ("trigger", &[side.trigger()])] {
                    let is_read = interest.axes >> axes[0] as u8 & 1 == 1;
                    if is_read && axes.iter().any(|&axis| said.tilt(player, axis) != now.tilt(player, axis)) {
                        let tilts: Vec<String> = axes.iter().map(|&axis| now.tilt(player, axis).to_string()).collect();
                        calls.push(format!("t:{verb}(\"{name}\", {}{whose})", tilts.join(", ")));
                        axes.iter().for_each(|&axis| said.set_tilt(player, axis, now.tilt(player, axis)));
                        said.use_pad(player);
                    }
                }
            }
            let (device, pad) = (now.devices[player], now.pads[player]);
            if interest.devices && std::mem::replace(&mut said.pads[player], pad) != pad {
                calls.push(format!("t:pad({}{whose})", pad.map_or("nil".to_owned(), |kind| quoted(kind.name()))));
            }
            if interest.devices && std::mem::replace(&mut said.devices[player], device) != device {
                calls.push(format!("t:device(\"{}\"{whose})", device.name()));
            }
        }
        calls
    }
}
