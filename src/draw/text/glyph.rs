//! A glyph at one size, as pictures.

use std::sync::{Arc, OnceLock};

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

    pub fn ink(&self) -> Option<&Ink> {
        self.ink.as_ref()
    }

    /// The pixels next to its ink.
    pub fn outline(&self) -> Option<&Ink> {
        self.ink().map(|ink| self.outline.get_or_init(|| ink.outline()))
    }
}
