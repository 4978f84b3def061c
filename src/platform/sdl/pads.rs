//! Gamepads, which may come and go. Each new one goes to the first player who has none, or waits for a place.

use sdl2::GameControllerSubsystem;
use sdl2::controller::{Axis, Button, GameController};
use sdl2::event::Event as SdlEvent;
use std::collections::VecDeque;

use crate::app::Event;
use crate::sim::input::{PLAYERS, PadAxis};

pub struct Pads {
    /// None where the system offers no pads; the keyboard still works.
    system: Option<GameControllerSubsystem>,
    players: [Option<GameController>; PLAYERS],
    /// Those that came when every player had one, oldest first.
    waiting: VecDeque<GameController>,
}

impl Pads {
    /// SDL announces the pads that are already plugged in as it does later ones.
    pub fn new(sdl: &sdl2::Sdl) -> Pads {
        // Buttons are named for their place. By their labels, a Nintendo pad's A and B would be swapped, and X and Y.
        sdl2::hint::set("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0");
        Pads { system: sdl.game_controller().ok(), players: Default::default(), waiting: VecDeque::new() }
    }

    pub fn translate(&mut self, event: &SdlEvent) -> Option<Event> {
        match *event {
            SdlEvent::ControllerDeviceAdded { which, .. } => {
                self.plug_in(which);
                None
            }
            SdlEvent::ControllerDeviceRemoved { which, .. } => {
                self.waiting.retain(|pad| pad.instance_id() != which);
                let player = self.player_with(which)?;
                self.players[player] = self.waiting.pop_front();
                Some(Event::PadRemoved { player })
            }
            SdlEvent::ControllerButtonDown { which, button, .. }
            | SdlEvent::ControllerButtonUp { which, button, .. } => {
                let down = matches!(event, SdlEvent::ControllerButtonDown { .. });
                Some(Event::PadButton { player: self.player_with(which)?, name: button_name(button)?, down })
            }
            SdlEvent::ControllerAxisMotion { which, axis, value, .. } => {
                let value = f64::from(value) / f64::from(i16::MAX);
                Some(Event::PadAxis { player: self.player_with(which)?, axis: pad_axis(axis), value })
            }
            _ => None,
        }
    }

    fn plug_in(&mut self, index: u32) {
        let Some(controller) = self.system.as_ref().and_then(|system| system.open(index).ok()) else { return };
        if self.players.iter().flatten().chain(&self.waiting).any(|pad| pad.instance_id() == controller.instance_id()) {
            return;
        }
        match self.players.iter_mut().find(|pad| pad.is_none()) {
            Some(free) => *free = Some(controller),
            None => self.waiting.push_back(controller),
        }
    }

    fn player_with(&self, id: u32) -> Option<usize> {
        self.players.iter().position(|pad| pad.as_ref().is_some_and(|pad| pad.instance_id() == id))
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

fn pad_axis(axis: Axis) -> PadAxis {
    match axis {
        Axis::LeftX => PadAxis::LeftX,
        Axis::LeftY => PadAxis::LeftY,
        Axis::RightX => PadAxis::RightX,
        Axis::RightY => PadAxis::RightY,
        Axis::TriggerLeft => PadAxis::LeftTrigger,
        Axis::TriggerRight => PadAxis::RightTrigger,
    }
}
