//! What the page tells the engine: `PageEvent` in `web/page/engine.js`.

use crate::app::{Event, Window};
use crate::base::geometry::Xy;
use crate::sim::input::{Keycaps, PLAYERS, PadAxis, PadKind, keys};
use serde::Deserialize;
use std::collections::BTreeMap;

/// Each is the [`Event`] of the same name.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum PageEvent {
    Key {
        name: String,
        down: bool,
        with_ctrl: bool,
        with_alt: bool,
    },
    Action {
        name: String,
        down: bool,
    },
    PadButton {
        player: usize,
        name: String,
        down: bool,
    },
    PadAxis {
        player: usize,
        axis: usize,
        value: f64,
    },
    PadAdded {
        player: usize,
        vendor: u16,
    },
    PadRemoved {
        player: usize,
    },
    PointerMoved {
        x: f64,
        y: f64,
        is_touch: bool,
    },
    PointerButton {
        name: String,
        down: bool,
    },
    Wheel {
        notches: i32,
    },
    Typed {
        text: String,
    },
    Layout {
        caps: BTreeMap<String, String>,
    },
    Window {
        width: u32,
        height: u32,
        refresh_rate: f64,
        #[serde(default)]
        is_full_screen: bool,
    },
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
                Event::PadAxis { player: known(player)?, axis: *PadAxis::ALL.get(axis)?, value }
            }
            PageEvent::PadRemoved { player } => Event::PadRemoved { player: known(player)? },
            PageEvent::PadAdded { player, vendor } => {
                Event::PadAdded { player: known(player)?, kind: PadKind::of_vendor(vendor) }
            }
            PageEvent::PointerMoved { x, y, is_touch } => Event::PointerMoved { to: Xy::new(x, y), is_touch },
            PageEvent::PointerButton { name, down } => {
                Event::PointerButton { name: keys::canonical(&name).ok()?, down }
            }
            PageEvent::Wheel { notches } => Event::Wheel(notches),
            PageEvent::Typed { text } => Event::Typed(text),
            PageEvent::Layout { caps } => Event::Layout(Keycaps::from_fn(|key| caps.get(key)?.chars().next())),
            PageEvent::Window { width, height, refresh_rate, is_full_screen } => Event::Window(Window {
                is_full_screen,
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
