//! The panel that tells of the chosen entities.

use super::style::{ACCENT, PADDING, PANEL};
use crate::app::App;
use crate::base::geometry::Xy;
use crate::draw::{Color, Glide, Painter, TextStyle};

const PANEL_WIDTH: f64 = 190.0;

/// On the side away from the entity, and above what the bar has `taken`.
pub fn paint_inspector(app: &App, painter: &mut Painter, taken: f64) {
    let Some(game) = app.game_in_view() else { return };
    let Some(first) = app.inspector.chosen_in(&game.world()).first().copied() else { return };
    let (sections, size) = (app.inspector.sections(game), painter.size());
    let middle = app.footage.nearest(app.position()).map_or(0.0, |frame| frame.view().x + frame.size().x as f64 / 2.0);
    let is_right = game.world().body(first).rect.center_px().x > middle;
    let left = if is_right { 0.0 } else { size.x - PANEL_WIDTH };
    painter.screen_layer(3.0, Glide::default());
    let mut y = PADDING;
    for (text, color) in sections.iter().flat_map(|(heading, text)| [(heading, ACCENT), (text, Color::WHITE)]) {
        let style = TextStyle { width: (PANEL_WIDTH - 2.0 * PADDING) as f32, ..TextStyle::colored(color) };
        let text = shortened_to(text, &style, size.y - taken - y);
        if !text.is_empty() {
            painter.text(&text, Xy::new(left + PADDING, y), &style);
            y += style.measure(&text).y + 1.0;
        }
    }
    painter.screen_layer(2.0, Glide::default());
    painter.rect(Xy::new(left, 0.0), Xy::new(PANEL_WIDTH, (y + PADDING).min(size.y - taken)), PANEL);
}

/// As much of `text` as fits in `height`.
fn shortened_to(text: &str, style: &TextStyle, height: f64) -> String {
    if style.measure(text).y <= height {
        return text.to_owned();
    }
    let cuts: Vec<usize> = text.match_indices(' ').map(|(at, _)| at).collect();
    let cut = |at: usize| format!("{} ...", text[..at].trim_end());
    let fitting = cuts.partition_point(|&at| style.measure(&cut(at)).y <= height);
    fitting.checked_sub(1).map_or(String::new(), |last| cut(cuts[last]))
}
