//! Text: choosing fonts for it, laying it out in lines, and giving renderers its glyphs as pictures.

mod builtin;
mod cache;
mod family;
mod font;
mod glyph;
mod hinting;
mod layout;
mod shaping;
#[cfg(test)]
mod tests;
mod unshaped;
mod wrapping;

use std::sync::Arc;

use super::{Color, Image};
use crate::base::geometry::Xy;
use family::Family;
pub use family::Fonts;
use glyph::{Glyph, Ink};
use layout::{Layout, Setting};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextAlign {
    Left,
    Center,
    Right,
}

#[derive(Clone, Debug)]
pub struct TextStyle {
    pub family: Arc<Family>,
    /// In px; None is the family's own.
    pub size: Option<u16>,
    /// Without this, each pixel is on or off.
    pub smooth: bool,
    /// How many screen pixels wide each of the font's is; at least 1.
    pub scale: u8,
    pub align: TextAlign,
    /// Lines wrap at this many screen pixels.
    pub width: f32,
    /// How many characters are drawn. The rest keep their places.
    pub reveal: u32,
    pub color: Color,
    /// The characters that have another colour, in order.
    pub spans: Vec<(std::ops::Range<u32>, Color)>,
    pub shadow: Color,
    pub outline: Color,
}

impl Default for TextStyle {
    fn default() -> TextStyle {
        TextStyle {
            family: Family::of_engine(),
            size: None,
            smooth: true,
            scale: 1,
            align: TextAlign::Left,
            width: f32::INFINITY,
            reveal: u32::MAX,
            color: Color::WHITE,
            spans: Vec::new(),
            shadow: Color::CLEAR,
            outline: Color::CLEAR,
        }
    }
}

impl TextStyle {
    pub fn colored(color: Color) -> TextStyle {
        TextStyle { color, ..TextStyle::default() }
    }

    /// The width and height of `text` on the screen.
    pub fn measure(&self, text: &str) -> Xy<f64> {
        let layout = self.layout(text);
        let width = layout.lines.iter().map(|line| line.width).max().unwrap_or(0);
        Xy::new(width, layout.height).map(|px| f64::from(px) * f64::from(self.scale))
    }

    fn layout(&self, text: &str) -> Arc<Layout> {
        let room = self.width / f32::from(self.scale);
        self.family.lay_out(text, Setting { size: self.size, smooth: self.smooth, room })
    }

    fn color_of(&self, character: u32) -> Color {
        let span = self.spans.get(self.spans.partition_point(|(span, _)| span.end <= character));
        span.filter(|(span, _)| span.contains(&character)).map_or(self.color, |(_, color)| *color)
    }

    /// All that a renderer needs. Gives `lay` the pictures that make up `text`, from back to front, each with the place
    /// of its top-left corner from the text's `x, y`, and the colour that multiplies it. Each of their pixels is `scale`
    /// screen pixels wide. A glyph's picture is the same one from frame to frame.
    pub fn images(&self, text: &str, mut lay: impl FnMut(&Arc<Image>, Xy<i64>, Color)) {
        let layout = self.layout(text);
        let (outlined, shadowed) = (self.outline.alpha() > 0, self.shadow.alpha() > 0);
        // All outlines go down before any letter, so that none cuts into its neighbour.
        type Part = fn(&Glyph) -> Option<&Ink>;
        let passes: [(bool, Part, i64, _); 4] = [
            (shadowed && outlined, Glyph::outline, 1, Some(self.shadow)),
            (shadowed, Glyph::ink, 1, Some(self.shadow)),
            (outlined, Glyph::outline, 0, Some(self.outline)),
            (true, Glyph::ink, 0, None),
        ];
        for (_, ink, drop, color) in passes.into_iter().filter(|(is_used, ..)| *is_used) {
            for line in &layout.lines {
                let left = match self.align {
                    TextAlign::Left => 0,
                    TextAlign::Center => -line.width / 2,
                    TextAlign::Right => -line.width,
                };
                for placed in line.glyphs.iter().filter(|placed| placed.character < self.reveal) {
                    let Some(Ink { image, corner }) = ink(&placed.glyph) else { continue };
                    let at =
                        Xy::new(left, line.baseline).map(i64::from) + placed.at.map(i64::from) + corner.map(i64::from);
                    let color = color.unwrap_or_else(|| self.color_of(placed.character));
                    lay(image, at.map(|px| (px + drop) * i64::from(self.scale)), color);
                }
            }
        }
    }
}
