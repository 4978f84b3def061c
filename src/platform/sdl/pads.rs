//! Gamepads, which may come and go. Each new one goes to the first player who has none, or waits for a place.

use sdl2::GameControllerSubsystem;
use sdl2::controller::{Axis, Button, GameController};
use sdl2::event::Event as SdlEvent;
use std::collections::VecDeque;

use crate::app::Event;
use crate::sim::input::{PLAYERS, PadAxis, PadKind};

pub struct Pads {
    /// None where the system offers no pads; the keyboard still works.
    system: Option<GameControllerSubsystem>,
    players: [Option<GameController>; PLAYERS],
    /// Those that have no player yet, oldest first.
    waiting: VecDeque<GameController>,
}

impl Pads {
    /// SDL announces the pads that are already plugged in as it does later ones.
    pub fn new(sdl: &sdl2::Sdl) -> Pads {
        // Buttons are named for their place. By their labels, a Nintendo pad's A and B would be swapped, and X and Y.
        sdl2::hint::set("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0");
        Pads { system: sdl.game_controller().ok(), players: Default::default(), waiting: VecDeque::new() }
    }

    pub fn translate(&mut self, event: &SdlEvent) -> Vec<Event> {
        let mut events = Vec::from_iter(self.translate_one(event));
        for (player, place) in self.players.iter_mut().enumerate().filter(|(_, place)| place.is_none()) {
            *place = self.waiting.pop_front();
            let kind = place.as_ref().map(|pad| PadKind::of_vendor(pad.vendor_id().unwrap_or_default()));
            events.extend(kind.map(|kind| Event::PadAdded { player, kind }));
        }
        events
    }

    fn translate_one(&mut self, event: &SdlEvent) -> Option<Event> {
        match *event {
            SdlEvent::ControllerDeviceAdded { which, .. } => {
                self.plug_in(which);
                None
            }
            SdlEvent::ControllerDeviceRemoved { which, .. } => {
                self.waiting.retain(|pad| pad.instance_id() != which);
                let player = self.player_with(which)?;
                self.players[player] = None;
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
        self.waiting.push_back(controller);
    }

    /// A pad with no motors stays still.
    pub fn rumble(&mut self, player: usize, strength: f64, seconds: f64) {
        // To SDL, no time at all would mean for ever.
        let (power, milliseconds) = ((strength * f64::from(u16::MAX)) as u16, ((seconds * 1000.0) as u32).max(1));
        if let Some(pad) = &mut self.players[player] {
            pad.set_rumble(power, power, milliseconds).ok();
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
