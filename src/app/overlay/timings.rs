//! The overlay that shows where ticks spend their time.

use super::style::{PADDING, PANEL};
use crate::base::geometry::Xy;
use crate::draw::{Glide, Painter, TextAlign, TextStyle};
use crate::state::Profile;

const HANDLERS_SHOWN: usize = 8;

pub fn paint_timings(painter: &mut Painter, profile: &Profile, left: f64) {
    let rows = profile.rows(HANDLERS_SHOWN);
    let columns = [0, 1, 2].map(|column| rows.iter().map(|row| &*row[column]).collect::<Vec<_>>().join("\n"));
    let [names, times, calls] = columns.each_ref().map(|column| TextStyle::default().measure(column));
    painter.screen_layer(1.0, Glide::default());
    painter.rect(
        Xy::new(left, 0.0),
        Xy::new(names.x + times.x + calls.x + 6.0 * PADDING, names.y + 2.0 * PADDING),
        PANEL,
    );
    painter.text(&columns[0], Xy::new(left + PADDING, PADDING), &TextStyle::default());
    let mut right = left + names.x + PADDING;
    for (column, size) in columns[1..].iter().zip([times, calls]) {
        right += size.x + 2.0 * PADDING;
        painter.text(column, Xy::new(right, PADDING), &TextStyle { align: TextAlign::Right, ..TextStyle::default() });
    }
}
