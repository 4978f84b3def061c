//! The console's panel: the end of its log, and the line being typed.

use super::style::{ACCENT, OLD, PADDING, PANEL, QUIET};
use crate::app::console::{Console, Voice};
use crate::base::geometry::Xy;
use crate::draw::{Color, Glide, Painter, TextStyle};

/// Its share of the overlay's height.
const SHARE: f64 = 0.45;
const HINT: &str = "Lua: Tab completes, Up recalls, Esc closes";

/// Between `left` and `right`, and above what has been `taken` at the bottom. Returns what has been taken with it.
pub fn paint_console(console: &Console, painter: &mut Painter, [left, right]: [f64; 2], taken: f64) -> f64 {
    let (height, room) = ((painter.size().y * SHARE).floor(), right - left - 2.0 * PADDING);
    let (top, plain) = (painter.size().y - taken - height, TextStyle::default());
    painter.screen_layer(3.0, Glide::default());
    painter.rect(Xy::new(left, top), Xy::new(right - left, height), PANEL);

    // A long line slides left, so that the cursor stays in sight. The bar stands in for spaces, which have no width at the end.
    let (line, width) = (&console.line, |text: &str| plain.measure(&format!("> {text}|")).x - plain.measure("|").x);
    let starts: Vec<usize> = line.before.char_indices().map(|(at, _)| at).chain([line.before.len()]).collect();
    let before =
        &line.before[starts[starts.partition_point(|&at| width(&line.before[at..]) > room).min(starts.len() - 1)]..];
    let after: String = line
        .after
        .char_indices()
        .take_while(|&(at, _)| width(&format!("{before}{}", &line.after[..at])) < room - PADDING)
        .map(|(_, letter)| letter)
        .collect();
    let line_height = plain.measure(">").y;
    let mut y = top + height - PADDING - line_height;
    painter.text(&format!("> {before}{after}"), Xy::new(left + PADDING, y), &plain);
    painter.rect(Xy::new(left + PADDING + width(before), y), Xy::new(1.0, line_height), ACCENT);

    let hint = [(Voice::Printed, HINT.to_owned())];
    for (voice, text) in hint.iter().chain(&console.log).rev().skip(console.scrolled) {
        let color = match voice {
            Voice::Typed => ACCENT,
            Voice::Answer => Color::WHITE,
            Voice::Printed => QUIET,
            Voice::Error => OLD,
        };
        let style = TextStyle { width: room as f32, ..TextStyle::colored(color) };
        y -= style.measure(text).y.max(line_height);
        if y < top {
            break;
        }
        painter.text(text, Xy::new(left + PADDING, y), &style);
    }
    taken + height
}
