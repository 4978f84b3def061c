//! What the page tells the engine: `PageEvent` in `web/page/engine.js`.

use crate::app::{Event, Window};
use crate::base::geometry::Xy;
use crate::sim::input::{PLAYERS, PadAxis, keys};
use serde::Deserialize;

/// In the order of the browsers' standard gamepad, then the triggers.
const AXES: [PadAxis; 6] =
    [PadAxis::LeftX, PadAxis::LeftY, PadAxis::RightX, PadAxis::RightY, PadAxis::LeftTrigger, PadAxis::RightTrigger];

/// Each is the [`Event`] of the same name.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum PageEvent {
    Key { name: String, down: bool, with_ctrl: bool, with_alt: bool },
    Action { name: String, down: bool },
    PadButton { player: usize, name: String, down: bool },
    PadAxis { player: usize, axis: usize, value: f64 },
    PadRemoved { player: usize },
    PointerMoved { x: f64, y: f64 },
    PointerButton { is_right: bool, down: bool },
    Window { width: u32, height: u32, refresh_rate: f64 },
}

impl PageEvent {
    /// `None` for a key, an axis or a player that the engine does not have.
    pub fn translate(self) -> Option<Event> {
        let known = |player: usize| Some(player).filter(|&player| player < PLAYERS);
        Some(match self {
            PageEvent::Key { name, down, with_ctrl, with_alt } => {
                Event::Key { name: keys::canonical(&name).ok()?, down, with_ctrl, with_alt }
            }
            PageEvent::Action { name, down } => Event::Action { name, down },
            PageEvent::PadButton { player, name, down } => {
                Event::PadButton { player: known(player)?, name: keys::canonical(&name).ok()?, down }
            }
            PageEvent::PadAxis { player, axis, value } => {
                Event::PadAxis { player: known(player)?, axis: *AXES.get(axis)?, value }
            }
            PageEvent::PadRemoved { player } => Event::PadRemoved { player: known(player)? },
            PageEvent::PointerMoved { x, y } => Event::PointerMoved(Xy::new(x, y)),
            PageEvent::PointerButton { is_right, down } => Event::PointerButton { is_right, down },
            PageEvent::Window { width, height, refresh_rate } => Event::Window(Window {
                size: Xy::new(width, height),
                refresh_rate: refresh_rate.max(1.0),
                // A hidden page asks for no frames.
                is_visible: true,
            }),
        })
    }

    pub fn window_size(&self) -> Option<Xy<u32>> {
        if let PageEvent::Window { width, height, .. } = *self { Some(Xy::new(width, height)) } else { None }
    }
}
