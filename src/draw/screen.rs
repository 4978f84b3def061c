//! The game's screen.

use super::snap;
use crate::base::geometry::Xy;
use crate::level::Settings;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Screen {
    /// In the game's pixels.
    pub size: Xy<usize>,
    /// Whether things may lie between those pixels, and are drawn at the window's resolution.
    pub is_smooth: bool,
}

impl Screen {
    pub fn of(settings: &Settings) -> Screen {
        let [width, height] = settings.screen.map(|px| px as usize);
        Screen { size: Xy::new(width, height), is_smooth: settings.is_smooth }
    }

    pub fn of_pixels(size: Xy<usize>) -> Screen {
        Screen { size, is_smooth: false }
    }

    /// How many pixels to draw it with, where it covers `shown` of the display's.
    pub fn resolution(self, shown: Xy<u32>) -> Xy<usize> {
        if self.is_smooth { shown.map(|px| px.max(1) as usize) } else { self.size }
    }

    /// Where on the screen, with no zoom, is what `zoom` puts at `point`.
    pub fn unzoomed(self, point: Xy<f64>, zoom: f64) -> Xy<f64> {
        self.inset(zoom) + point.map(|px| px / zoom)
    }

    /// How much of the world `zoom` takes off each side of the view. It is negative when zoomed out.
    pub(super) fn inset(self, zoom: f64) -> Xy<f64> {
        self.size.map(|px| px as f64 * (1.0 - 1.0 / zoom) / 2.0)
    }

    /// The nearest place to `px` at which something can be drawn.
    #[inline]
    pub(super) fn snap(self, px: f64) -> f64 {
        if self.is_smooth { px } else { snap(px) }
    }
}
