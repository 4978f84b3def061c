//! The keys and the mouse of time travel.

use super::Window;
use crate::base::geometry::Xy;
use crate::platform::session::travel::Command;
use sdl2::event::Event;
use sdl2::keyboard::{Mod, Scancode};
use sdl2::mouse::MouseButton;

/// How far a notch of the wheel scrubs.
const TICKS_PER_NOTCH: isize = 3;

fn command_of(code: Scancode, modifiers: Mod) -> Option<Command> {
    let with_control = modifiers.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD);
    Some(match code {
        Scancode::F1 => Command::Help,
        Scancode::F3 => Command::Pause,
        Scancode::F4 => Command::SlowMotion,
        Scancode::F6 if with_control => Command::LevelStart,
        Scancode::F6 => Command::Hold(-1),
        Scancode::F7 if with_control => Command::Present,
        Scancode::F7 => Command::Hold(1),
        Scancode::F8 => Command::Replay,
        Scancode::F9 => Command::KeepScene,
        _ => return None,
    })
}

impl Window<'_> {
    /// True if the event was time travel's.
    pub(super) fn handle_travel(&mut self, event: &Event) -> bool {
        let pointer = |x, y| {
            let [width, height] = self.session.settings().screen.map(|px| px as usize);
            self.screen.pointer(x, y, Xy::new(width, height))
        };
        let command = match *event {
            Event::KeyDown { scancode: Some(code), keymod, repeat: false, .. } => command_of(code, keymod),
            Event::KeyUp { scancode: Some(Scancode::F6 | Scancode::F7), .. } | Event::MouseButtonUp { .. } => {
                Some(Command::Release)
            }
            Event::MouseWheel { y, .. } if !self.session.is_running() => {
                Some(Command::Scroll(-y as isize * TICKS_PER_NOTCH))
            }
            Event::MouseButtonDown { x, y, mouse_btn, .. } => {
                Some(Command::Click { pointer: pointer(x, y), second: mouse_btn == MouseButton::Right })
            }
            Event::MouseMotion { x, y, mousestate, .. } if mousestate.left() => Some(Command::Drag(pointer(x, y))),
            _ => None,
        };
        if let Some(command) = command {
            self.session.command(command, &mut |game| self.held.sample(&game.host().actions()));
            self.stale = true;
        }
        command.is_some()
    }
}
