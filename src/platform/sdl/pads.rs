//! Gamepads, which may come and go. Each new one goes to the first player who has none.

use sdl2::GameControllerSubsystem;
use sdl2::controller::{Axis, Button, GameController};
use sdl2::event::Event;

use crate::platform::held::Key;
use crate::sim::input::PLAYERS;

/// How far a stick or trigger goes to press, and how far back to release. The gap keeps a worn one from chattering.
const PRESS: i32 = 16_000;
const RELEASE: i32 = 11_000;

struct Pad {
    controller: GameController,
    down: Vec<&'static str>,
}

pub struct Pads {
    /// None where the system offers no pads; the keyboard still works.
    system: Option<GameControllerSubsystem>,
    players: [Option<Pad>; PLAYERS],
}

impl Pads {
    /// SDL announces the pads that are already plugged in as it does later ones.
    pub fn new(sdl: &sdl2::Sdl) -> Pads {
        Pads { system: sdl.game_controller().ok(), players: Default::default() }
    }

    /// Calls `report` for each button that the event presses or releases.
    pub fn handle(&mut self, event: &Event, mut report: impl FnMut(Key, bool)) {
        match *event {
            Event::ControllerDeviceAdded { which, .. } => self.plug_in(which),
            Event::ControllerDeviceRemoved { which, .. } => {
                let Some(player) = self.player_with(which) else { return };
                for name in self.players[player].take().into_iter().flat_map(|pad| pad.down) {
                    report(Key { name, pad: Some(player) }, false);
                }
            }
            Event::ControllerButtonDown { which, button, .. } | Event::ControllerButtonUp { which, button, .. } => {
                let down = matches!(event, Event::ControllerButtonDown { .. });
                self.update(which, button_name(button), |_| down, &mut report);
            }
            Event::ControllerAxisMotion { which, axis, value, .. } => {
                for (name, tilt) in axis_names(axis).into_iter().zip([-i32::from(value), i32::from(value)]) {
                    self.update(which, name, |was_down| tilt > if was_down { RELEASE } else { PRESS }, &mut report);
                }
            }
            _ => {}
        }
    }

    fn plug_in(&mut self, index: u32) {
        let Some(controller) = self.system.as_ref().and_then(|system| system.open(index).ok()) else { return };
        if self.player_with(controller.instance_id()).is_none()
            && let Some(free) = self.players.iter_mut().find(|pad| pad.is_none())
        {
            *free = Some(Pad { controller, down: Vec::new() });
        }
    }

    fn player_with(&self, id: u32) -> Option<usize> {
        self.players.iter().position(|pad| pad.as_ref().is_some_and(|pad| pad.controller.instance_id() == id))
    }

    fn update(
        &mut self,
        id: u32,
        name: Option<&'static str>,
        is_down: impl Fn(bool) -> bool,
        report: &mut impl FnMut(Key, bool),
    ) {
        let (Some(name), Some(player)) = (name, self.player_with(id)) else { return };
        let Some(pad) = &mut self.players[player] else { return };
        let was_down = pad.down.contains(&name);
        if is_down(was_down) != was_down {
            pad.down.retain(|other| *other != name);
            pad.down.extend((!was_down).then_some(name));
            report(Key { name, pad: Some(player) }, !was_down);
        }
    }
}

fn button_name(button: Button) -> Option<&'static str> {
    Some(match button {
        Button::A => "pad_a",
        Button::B => "pad_b",
        Button::X => "pad_x",
        Button::Y => "pad_y",
        Button::Start => "pad_start",
        Button::Back => "pad_back",
        Button::DPadLeft => "pad_left",
        Button::DPadRight => "pad_right",
        Button::DPadUp => "pad_up",
        Button::DPadDown => "pad_down",
        Button::LeftShoulder => "pad_left_shoulder",
        Button::RightShoulder => "pad_right_shoulder",
        Button::LeftStick => "pad_stick_click",
        Button::RightStick => "pad_right_stick_click",
        _ => return None,
    })
}

/// The buttons at an axis's negative and positive ends.
fn axis_names(axis: Axis) -> [Option<&'static str>; 2] {
    match axis {
        Axis::LeftX => ["pad_stick_left", "pad_stick_right"].map(Some),
        Axis::LeftY => ["pad_stick_up", "pad_stick_down"].map(Some),
        Axis::RightX => ["pad_right_stick_left", "pad_right_stick_right"].map(Some),
        Axis::RightY => ["pad_right_stick_up", "pad_right_stick_down"].map(Some),
        Axis::TriggerLeft => [None, Some("pad_left_trigger")],
        Axis::TriggerRight => [None, Some("pad_right_trigger")],
    }
}
