//! Drawing a trail in the game's picture.

use crate::base::geometry::{Rect, Xy, to_px};
use crate::draw::{Color, Painter};

/// A dark edge makes a trail show on any art.
const EDGE: Color = Color::rgb(0x100e1a);
/// A trail has a dot this often, so that their spacing shows speed.
const TICKS_PER_DOT: usize = 4;
/// How far from the screen's edges the arrow for an unseen end stays, in px.
const ARROW_MARGIN: f64 = 6.0;
/// The share of the screen's height that the bar can hide.
const UNDER_THE_BAR: f64 = 0.11;
const ARROW_LENGTH: f64 = 8.0;

/// The path of the body's centre, and the body where it ends, or an arrow towards that if it is out of sight.
pub fn paint_trail(painter: &mut Painter, path: &[Rect], color: Color) {
    let Some(last) = path.last() else { return };
    let (corner, size) = painter.shown();
    let arrow = arrow_for(last.center_px(), corner, size);
    let sides = [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)].map(|(x, y)| (Xy::new(x, y), EDGE));
    for (offset, color) in sides.into_iter().chain([(Xy::default(), color)]) {
        for pair in path.windows(2) {
            painter.line(pair[0].center_px() + offset, pair[1].center_px() + offset, color);
        }
        for body in path.iter().step_by(TICKS_PER_DOT) {
            painter.rect(body.center_px() + offset - Xy::new(1.0, 1.0), Xy::new(3.0, 3.0), color);
        }
        arrow.iter().for_each(|arrow| arrow.paint(painter, offset, color));
    }
    painter.area(last, color.faded(0.35));
    outline(painter, last, color);
}

pub fn outline(painter: &mut Painter, rect: &Rect, color: Color) {
    painter.outline(rect.min.map(to_px), rect.size().map(to_px), color);
}

/// Where the `new` path ends, from where the `old` one does.
pub fn difference(old: &[Rect], new: &[Rect]) -> Option<String> {
    let shift = (new.last()?.center_px() - old.last()?.center_px()).map(f64::round);
    let words =
        |px: f64, less, more| (px != 0.0).then(|| format!("{} px {}", px.abs(), if px < 0.0 { less } else { more }));
    let parts: Vec<String> =
        [words(shift.x, "left", "right"), words(shift.y, "up", "down")].into_iter().flatten().collect();
    Some(if parts.is_empty() { "ends alike".to_owned() } else { format!("ends {}", parts.join(", ")) })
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
    fn paint(&self, painter: &mut Painter, offset: Xy<f64>, color: Color) {
        let (tip, distance) = (self.tip + offset, libm::hypot(self.beyond.x, self.beyond.y));
        let back = self.beyond.map(|px| -px / distance * ARROW_LENGTH);
        for spread in -6..=6 {
            painter.line(tip, tip + back + Xy::new(-back.y, back.x).map(|px| px * f64::from(spread) / 10.0), color);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ends_of_two_paths_are_compared_in_whole_pixels() {
        let path = |x, y| [Rect::from_px(x, y, 8.0, 8.0)];
        for (x, y, words) in
            [(0.2, 0.0, "ends alike"), (12.4, 0.0, "ends 12 px right"), (-3.0, -9.0, "ends 3 px left, 9 px up")]
        {
            assert_eq!(difference(&path(0.0, 0.0), &path(x, y)).unwrap(), words);
        }
    }

    #[test]
    fn only_an_end_that_is_out_of_sight_gets_an_arrow() {
        let arrow = |x, y| arrow_for(Xy::new(x, y), Xy::new(100.0, 0.0), Xy::new(320.0, 180.0));
        assert_eq!(arrow(419.0, 1.0), None);
        assert_eq!(arrow(500.0, 90.0), Some(Arrow { tip: Xy::new(414.0, 90.0), beyond: Xy::new(86.0, 0.0) }));
        assert_eq!(arrow(90.0, -4.0), Some(Arrow { tip: Xy::new(106.0, 6.0), beyond: Xy::new(-16.0, -10.0) }));
        assert_eq!(arrow(200.0, 170.0).map(|arrow| arrow.tip), Some(Xy::new(200.0, 154.0)), "under the bar");
    }
}
