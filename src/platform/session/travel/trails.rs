//! Drawing a trail in the game's picture.

use crate::draw::{Color, Painter, TextAlign, TextStyle};
use crate::geometry::{Rect, Xy, to_px};

/// A dark edge makes a trail show on any art.
const EDGE: Color = Color::rgb(0x100e1a);
/// A trail has a dot this often, so that their spacing shows speed.
const TICKS_PER_DOT: usize = 4;
/// How far from the screen's edges the arrow for an unseen end stays, in px.
const ARROW_MARGIN: f64 = 6.0;
/// The share of the screen's height that the bar can hide.
const UNDER_THE_BAR: f64 = 0.11;
const ARROW_LENGTH: f64 = 8.0;

/// The path of the body's centre, and the body where it ends. An end that is out of sight gets an arrow, and its
/// distance on the `row`th line beside that, so that two trails which leave together can both be read.
pub fn paint_trail(painter: &mut Painter, path: &[Rect], color: Color, row: usize) {
    let Some(last) = path.last() else { return };
    let arrow = arrow_for(last.center_px(), painter.view(), painter.size());
    let sides = [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)].map(|(x, y)| (Xy::new(x, y), EDGE));
    for (offset, color) in sides.into_iter().chain([(Xy::default(), color)]) {
        for pair in path.windows(2) {
            painter.line(pair[0].center_px() + offset, pair[1].center_px() + offset, color);
        }
        for body in path.iter().step_by(TICKS_PER_DOT) {
            painter.rect(body.center_px() + offset - Xy::new(1.0, 1.0), Xy::new(3.0, 3.0), color);
        }
        arrow.iter().for_each(|arrow| arrow.paint(painter, offset, color, row));
    }
    painter.area(last, color.faded(0.35));
    outline(painter, last, color);
}

pub fn outline(painter: &mut Painter, rect: &Rect, color: Color) {
    painter.outline(rect.min.map(to_px), rect.size().map(to_px), color);
}

/// At the edge of the screen, pointing to something beyond it.
#[derive(Debug, PartialEq)]
struct Arrow {
    tip: Xy<f64>,
    /// From the tip to the thing.
    beyond: Xy<f64>,
}

/// `None` if `point` can be seen on a screen of `size` whose corner is at `view`.
fn arrow_for(point: Xy<f64>, view: Xy<f64>, size: Xy<f64>) -> Option<Arrow> {
    let seen = Xy::new(size.x, (size.y * (1.0 - UNDER_THE_BAR)).floor());
    let nearest = |margin: f64| {
        let along = |at: f64, start: f64, length: f64| at.min(start + length - margin).max(start + margin);
        Xy::new(along(point.x, view.x, seen.x), along(point.y, view.y, seen.y))
    };
    let tip = nearest(ARROW_MARGIN);
    (nearest(0.0) != point).then_some(Arrow { tip, beyond: point - tip })
}

impl Arrow {
    fn paint(&self, painter: &mut Painter, offset: Xy<f64>, color: Color, row: usize) {
        let (tip, distance) = (self.tip + offset, self.beyond.x.hypot(self.beyond.y));
        let back = self.beyond.map(|px| -px / distance * ARROW_LENGTH);
        for spread in -6..=6 {
            painter.line(tip, tip + back + Xy::new(-back.y, back.x).map(|px| px * f64::from(spread) / 10.0), color);
        }
        // The words go towards the middle of the screen.
        let inward = (painter.view() + painter.size().map(|px| px / 2.0) - self.tip).map(f64::signum);
        let align = if inward.x < 0.0 { TextAlign::Right } else { TextAlign::Left };
        let (words, style) = (format!("{distance:.0} px"), TextStyle { align, ..TextStyle::colored(color) });
        let height = style.measure(&words).y;
        let down = inward.y * (ARROW_LENGTH + height * (row as f64 + 0.5)) - height / 2.0;
        painter.text(&words, tip + Xy::new(0.0, down), &style);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_end_that_is_out_of_sight_gets_an_arrow() {
        let arrow = |x, y| arrow_for(Xy::new(x, y), Xy::new(100.0, 0.0), Xy::new(320.0, 180.0));
        assert_eq!(arrow(419.0, 1.0), None);
        assert_eq!(arrow(500.0, 90.0), Some(Arrow { tip: Xy::new(414.0, 90.0), beyond: Xy::new(86.0, 0.0) }));
        assert_eq!(arrow(90.0, -4.0), Some(Arrow { tip: Xy::new(106.0, 6.0), beyond: Xy::new(-16.0, -10.0) }));
        assert_eq!(arrow(200.0, 170.0).map(|arrow| arrow.tip), Some(Xy::new(200.0, 154.0)), "under the bar");
    }
}
