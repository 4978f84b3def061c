//! The picture that stands for a game: on its window, its program and its page.

use std::ops::Range;
use std::sync::Arc;

use super::{Color, Image};
use crate::assets::Files;
use crate::base::Problem;
use crate::level::Settings;

#[derive(Debug, PartialEq)]
pub struct Icon(Arc<Image>);

impl Icon {
    /// The picture that `icon` in `game.yaml` names, or else Ledge's own.
    pub fn load(files: &Files, settings: &Settings) -> Result<Icon, Problem> {
        match &settings.icon {
            Some(path) => Image::load(files, path).and_then(|image| image.check().map(|()| Icon(image))),
            None => Image::from_file(include_bytes!("icon.png")).map(|image| Icon(image.into())).map_err(Problem::new),
        }
    }

    /// The icon as large as fits in a square of `side` px, centred, with nothing around it.
    /// Each pixel is the average of the area that it covers, so pixel art stays sharp and fine art stays smooth.
    pub fn square(&self, side: usize) -> Image {
        let (width, height) = (self.0.width(), self.0.height());
        let longest = width.max(height);
        let step = longest as f64 / side as f64;
        let covered = |at: usize, length: usize| {
            let start = at as f64 * step - ((longest - length) / 2) as f64;
            shares(start..start + step, length)
        };
        Image::from_fn(side, side, |x, y| {
            // Colours are weighed by alpha, so that clear pixels lend none.
            let (mut sums, mut cover) = ([0.0; 3], 0.0);
            for (row, tall) in covered(y, height) {
                for (column, wide) in covered(x, width) {
                    let Color([r, g, b, a]) = self.0.get(column, row);
                    let weight = wide * tall * f64::from(a);
                    sums.iter_mut().zip([r, g, b]).for_each(|(sum, channel)| *sum += weight * f64::from(channel));
                    cover += weight;
                }
            }
            let [r, g, b] = sums.map(|sum| if cover > 0.0 { (sum / cover).round() as u8 } else { 0 });
            Color([r, g, b, (cover / (step * step)).round() as u8])
        })
    }
}

/// Each pixel of a line of `length` that `span` lies on, and how much of it.
fn shares(span: Range<f64>, length: usize) -> impl Iterator<Item = (usize, f64)> {
    let pixels = span.start.max(0.0) as usize..(span.end.ceil().max(0.0) as usize).min(length);
    pixels.map(move |pixel| (pixel, span.end.min(pixel as f64 + 1.0) - span.start.max(pixel as f64)))
}

#[cfg(test)]
mod tests {
    use super::*;

    const RED: Color = Color::rgb(0xff0000);

    fn icon(width: usize, height: usize, color: impl Fn(usize, usize) -> Color) -> Icon {
        Icon(Image::from_fn(width, height, color).into())
    }

    #[test]
    fn pixel_art_stays_sharp_and_a_wide_picture_is_centred() {
        let stripes = |x: usize| if x.is_multiple_of(2) { RED } else { Color::WHITE };
        let wanted = Image::from_fn(12, 12, |x, y| if (3..9).contains(&y) { stripes(x / 3) } else { Color::CLEAR });
        assert_eq!(icon(4, 2, |x, _| stripes(x)).square(12), wanted);
    }

    #[test]
    fn shrinking_averages_and_clear_pixels_do_not_darken() {
        assert_eq!(icon(2, 2, |x, _| if x == 0 { RED } else { Color::CLEAR }).square(1).get(0, 0).0, [255, 0, 0, 128]);
        assert_eq!(icon(100, 100, |_, _| RED).square(48), Image::from_fn(48, 48, |_, _| RED));
    }
}
