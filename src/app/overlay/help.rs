//! The panel that lists the developer's keys.

use super::style::{ACCENT, PADDING, PANEL};
use crate::base::geometry::Xy;
use crate::draw::{Glide, Painter, TextStyle};

const HELP: [(&str, &str); 20] = [
    ("F1", "This help"),
    ("`  Ctrl F1", "The Lua console"),
    ("F2", "Bodies, hitboxes and hurtboxes"),
    ("Ctrl F2", "Inspect the next entity in view, then game"),
    ("F3", "Pause, or go on with your own input"),
    ("F4", "Slow motion"),
    ("F5", "Start the level again; game is not kept"),
    ("Ctrl F5", "Start the level again, and keep game"),
    ("F6  F7", "A tick back, a tick on. Hold to scrub"),
    ("Ctrl F6  F7", "To the level's start, to the present"),
    ("F8", "Go on with the recorded input"),
    ("Ctrl F8", "Redo what runs old code, under the new"),
    ("F9", "Keep the level so far as a scene"),
    ("F10", "Time by phase and by handler"),
    ("F11", "Full screen"),
    ("F12", "Find a way from here to the next level"),
    ("Wheel, bar", "Scrub, while paused"),
    ("Click", "Inspect an entity, paused or with Ctrl"),
    ("Right click", "A second one: why do they touch, or not?"),
    ("Save a file", "In the past: see the old and new paths"),
];

/// Centred in what the bar has not `taken`.
pub fn paint_help(painter: &mut Painter, taken: f64) {
    let (keys, uses) = (HELP.map(|(key, _)| key).join("\n"), HELP.map(|(_, usage)| usage).join("\n"));
    let [keys_size, uses_size] = [&keys, &uses].map(|column| TextStyle::default().measure(column));
    let size = Xy::new(keys_size.x + uses_size.x + 6.0 * PADDING, uses_size.y + 4.0 * PADDING);
    let corner = (painter.size() - Xy::new(0.0, taken) - size).map(|spare| (spare / 2.0).max(0.0));
    painter.screen_layer(3.0, Glide::default());
    painter.rect(corner, size, PANEL);
    let at = corner + Xy::new(2.0 * PADDING, 2.0 * PADDING);
    painter.text(&keys, at, &TextStyle::colored(ACCENT));
    painter.text(&uses, at + Xy::new(keys_size.x + 2.0 * PADDING, 0.0), &TextStyle::default());
}
