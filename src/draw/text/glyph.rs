//! A glyph at one size, as pictures.

use std::sync::{Arc, OnceLock};

use super::cache::Cache;
use crate::base::geometry::Xy;
use crate::draw::{Color, Image};

/// A white picture, as opaque as each pixel is covered.
#[derive(Debug)]
pub struct Ink {
    pub image: Arc<Image>,
    /// From the pen, on the baseline, to the picture's top-left corner.
    pub corner: Xy<i32>,
}

impl Ink {
    pub fn new(corner: Xy<i32>, size: Xy<usize>, cover: impl Fn(usize, usize) -> u8) -> Ink {
        Ink { image: Arc::new(Image::from_fn(size.x, size.y, |x, y| Color([255, 255, 255, cover(x, y)]))), corner }
    }

    /// From rows of `width` pixels. Unless it is `smooth`, each becomes all or nothing.
    pub fn covered(corner: Xy<i32>, width: usize, coverage: &[u8], smooth: bool) -> Ink {
        let size = Xy::new(width, coverage.len().checked_div(width).unwrap_or(0));
        let at = |x: usize, y: usize| if x < size.x && y < size.y { u32::from(coverage[y * width + x]) } else { 0 };
        // A stroke that is thin, or lies across two pixels, may cover half of neither. It keeps the one it covers more.
        let is_crest = |own: u32, [before, after]: [u32; 2], [above, below]: [u32; 2]| {
            let is_fringe = above.max(below) >= 128 && above.min(below) < own / 2;
            own > before && own >= after && before + own + after >= 128 && !is_fringe
        };
        Ink::new(corner, size, |x, y| {
            let (own, row) = (at(x, y), [at(x.wrapping_sub(1), y), at(x + 1, y)]);
            let column = [at(x, y.wrapping_sub(1)), at(x, y + 1)];
            let is_on = own >= 128 || is_crest(own, row, column) || is_crest(own, column, row);
            if smooth { own as u8 } else { 255 * u8::from(is_on) }
        })
    }

    fn outline(&self) -> Ink {
        let size = Xy::new(self.image.width(), self.image.height());
        // Counted from 2 px outside the picture, so that no neighbour is at a negative place.
        let cover = |x: usize, y: usize| match (x.wrapping_sub(2), y.wrapping_sub(2)) {
            (x, y) if x < size.x && y < size.y => (self.image.row(y)[x] >> 24) as u8,
            _ => 0,
        };
        Ink::new(self.corner - Xy::new(1, 1), size + Xy::new(2, 2), |x, y| match cover(x + 1, y + 1) {
            255 => 0,
            _ => (0..9).map(|near| cover(x + near % 3, y + near / 3)).fold(0, u8::max),
        })
    }
}

#[derive(Debug)]
pub struct Glyph {
    /// None for a space.
    ink: Option<Ink>,
    outline: OnceLock<Ink>,
    pub advance: f32,
}

impl Glyph {
    pub fn new(ink: Ink, advance: f32) -> Glyph {
        let is_blank = ink.image.width() == 0 || ink.image.height() == 0;
        Glyph { ink: (!is_blank).then_some(ink), ..Glyph::blank(advance) }
    }

    pub fn blank(advance: f32) -> Glyph {
        Glyph { ink: None, outline: OnceLock::new(), advance }
    }

    /// Whether `px` is too long for a glyph at `size`. A damaged font can claim any length.
    pub fn is_outsize(px: f32, size: f32) -> bool {
        px > size * 8.0 + 8.0
    }

    /// The memory that it takes, counting its outline.
    pub fn bytes(&self) -> usize {
        self.ink().map_or(0, |ink| 8 * ink.image.width() * ink.image.height())
    }

    pub fn ink(&self) -> Option<&Ink> {
        self.ink.as_ref()
    }

    /// The pixels next to its ink.
    pub fn outline(&self) -> Option<&Ink> {
        self.ink().map(|ink| self.outline.get_or_init(|| ink.outline()))
    }
}

/// The glyphs of one font that have been drawn.
#[derive(Debug, Default)]
pub struct Glyphs(Cache<(u32, u16, bool), Glyph>);

impl Glyphs {
    pub fn get(&self, id: u32, size: u16, smooth: bool, make: impl FnOnce() -> Glyph) -> Arc<Glyph> {
        self.0.get((id, size, smooth), make, Glyph::bytes)
    }
}
