//! Where things go in a window: the game's screen, and an overlay at a scale of its own.

use crate::base::geometry::Xy;
use crate::draw::Screen;

/// An overlay is scaled up by as much as leaves it at least this many pixels.
const OVERLAY_ROOM: Xy<u32> = Xy::new(426, 240);

/// In the display's own pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    /// Of the game's screen: centred, at the largest scale that fits. That is a whole number, if one fits and the screen
    /// is not smooth.
    pub corner: Xy<i32>,
    pub size: Xy<u32>,
    pub overlay_scale: u32,
    /// In the overlay's pixels.
    pub overlay_size: Xy<usize>,
    scale: f64,
}

impl Layout {
    pub fn new(Screen { size: screen, is_smooth }: Screen, window: Xy<u32>) -> Layout {
        let window = window.map(|px| px.max(1));
        let (screen, room) = (screen.map(|px| px as f64), window.map(f64::from));
        let most = (room.x / screen.x).min(room.y / screen.y);
        let scale = if most >= 1.0 && !is_smooth { most.floor() } else { most };
        let size = screen.map(|px| (px * scale).round());
        let overlay_scale = (window.x / OVERLAY_ROOM.x).min(window.y / OVERLAY_ROOM.y).max(1);
        Layout {
            corner: (room - size).map(|spare| (spare / 2.0) as i32),
            size: size.map(|px| px as u32),
            overlay_scale,
            overlay_size: window.map(|px| px.div_ceil(overlay_scale) as usize),
            scale,
        }
    }

    /// Where a point of the window is on the game's screen.
    pub fn in_game(&self, point: Xy<f64>) -> Xy<f64> {
        (point - self.corner.map(f64::from)).map(|px| px / self.scale)
    }

    pub fn in_overlay(&self, point: Xy<f64>) -> Xy<f64> {
        point.map(|px| px / f64::from(self.overlay_scale))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_screen_is_scaled_by_whole_numbers_and_shrunk_only_when_it_must_be() {
        let placed = |width, height| {
            let Layout { corner, size, .. } = Layout::new(Screen::of_pixels(Xy::new(320, 180)), Xy::new(width, height));
            (corner.x, corner.y, size.x, size.y)
        };
        assert_eq!(placed(1920, 1080), (0, 0, 1920, 1080));
        assert_eq!(placed(1000, 1000), (20, 230, 960, 540));
        assert_eq!(placed(160, 100), (0, 5, 160, 90));
    }
}
