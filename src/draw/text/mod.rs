//! Text: laying it out in lines, and rasterising it.

mod builtin;
mod font;
mod glyph;

use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::{Color, Image, color};
use crate::base::geometry::Xy;
pub use font::Font;
use glyph::{Glyph, Ink};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextAlign {
    Left,
    Center,
    Right,
}

#[derive(Clone, Debug)]
pub struct TextStyle {
    pub font: Arc<Font>,
    /// In px. The built-in font ignores it.
    pub size: u16,
    /// How many screen pixels wide each of the font's is; at least 1.
    pub scale: u8,
    pub align: TextAlign,
    /// Lines wrap at this many screen pixels.
    pub width: f32,
    pub color: Color,
    pub shadow: Color,
    pub outline: Color,
}

impl Default for TextStyle {
    fn default() -> TextStyle {
        TextStyle {
            font: Font::built_in(),
            size: 16,
            scale: 1,
            align: TextAlign::Left,
            width: f32::INFINITY,
            color: Color::WHITE,
            shadow: Color::CLEAR,
            outline: Color::CLEAR,
        }
    }
}

/// Glyphs and where each starts, in the font's pixels.
#[derive(Default)]
struct Line {
    glyphs: Vec<(f32, Arc<Glyph>)>,
}

impl TextStyle {
    pub fn colored(color: Color) -> TextStyle {
        TextStyle { color, ..TextStyle::default() }
    }

    /// The width and height of `text` on the screen.
    pub fn measure(&self, text: &str) -> Xy<f64> {
        let lines = self.lines(text);
        let width = lines.iter().map(|line| self.width_of(line)).max().unwrap_or(0);
        let height = lines.len() as f64 * f64::from(self.font.line_height(self.size));
        Xy::new(f64::from(width), height).map(|px| px * f64::from(self.scale))
    }

    fn width_of(&self, line: &Line) -> i32 {
        line.glyphs.last().map_or(0, |(x, glyph)| (x + glyph.advance - self.font.trailing_gap()).ceil() as i32)
    }

    /// Breaks at spaces, and inside a word only if it is wider than a line.
    fn lines(&self, text: &str) -> Vec<Line> {
        let room = self.width / f32::from(self.scale) + self.font.trailing_gap();
        let mut lines = Vec::new();
        for paragraph in text.split('\n') {
            let (mut line, mut pen, mut previous) = (Line::default(), 0.0, ' ');
            // Where the last word ended and where the next began, as counts of glyphs.
            let mut gap: Option<(usize, usize)> = None;
            for character in paragraph.nfc().filter(|&character| !is_invisible(character)) {
                let character = if character == '\t' { ' ' } else { character };
                let glyph = self.font.glyph(character, self.size);
                let count = line.glyphs.len();
                pen += if count == 0 { 0.0 } else { self.font.kerning(previous, character, self.size) };
                if character == ' ' {
                    gap = Some((gap.filter(|_| previous == ' ').map_or(count, |(end, _)| end), count + 1));
                } else if pen + glyph.advance > room && count > 0 {
                    let (end, start) = gap.take().filter(|(end, _)| *end > 0).unwrap_or((count, count));
                    let mut carried = line.glyphs.split_off(start);
                    line.glyphs.truncate(end);
                    let indent = carried.first().map_or(pen, |(x, _)| *x);
                    carried.iter_mut().for_each(|(x, _)| *x -= indent);
                    pen -= indent;
                    lines.push(std::mem::replace(&mut line, Line { glyphs: carried }));
                }
                let start = pen;
                (pen, previous) = (pen + glyph.advance, character);
                line.glyphs.push((start, glyph));
            }
            lines.push(line);
        }
        lines
    }

    /// All that a renderer needs. Gives `lay` the pictures that make up `text`, from back to front, each with the place
    /// of its top-left corner from the text's `x, y`, and the colour that multiplies it. Each of their pixels is `scale`
    /// screen pixels wide. A glyph's picture is the same one from frame to frame.
    pub fn images(&self, text: &str, mut lay: impl FnMut(&Arc<Image>, Xy<i64>, Color)) {
        let lines = self.lines(text);
        let outlined = self.outline.alpha() > 0;
        let (flat, dropped) = (Xy::new(0, 0), Xy::new(1, 1));
        // All outlines go down before any letter, so that none cuts into its neighbour.
        type Part = fn(&Glyph) -> Option<&Ink>;
        let passes: [(bool, Part, _, _); 4] = [
            (outlined, Glyph::outline, dropped, self.shadow),
            (true, Glyph::ink, dropped, self.shadow),
            (true, Glyph::outline, flat, self.outline),
            (true, Glyph::ink, flat, self.color),
        ];
        for (_, ink, offset, color) in passes.into_iter().filter(|(used, _, _, color)| *used && color.alpha() > 0) {
            for (row, line) in (0i64..).zip(&lines) {
                let left = match self.align {
                    TextAlign::Left => 0,
                    TextAlign::Center => -self.width_of(line) / 2,
                    TextAlign::Right => -self.width_of(line),
                };
                let top = row * i64::from(self.font.line_height(self.size));
                for (x, glyph) in &line.glyphs {
                    let Some(Ink { image, corner }) = ink(glyph) else { continue };
                    let pen = Xy::new(i64::from(left) + x.round() as i64, top) + offset;
                    lay(image, (pen + corner.map(i64::from)).map(|px| px * i64::from(self.scale)), color);
                }
            }
        }
    }

    pub(super) fn rasterise(&self, target: &mut Image, text: &str, at: Xy<i32>) {
        let scale = i64::from(self.scale);
        self.images(text, |image, corner, color| {
            let (corner, pixel) = (at.map(i64::from) + corner, color.pixel());
            let covered = |start: i64, length: usize, room: usize| {
                start.clamp(0, room as i64) as usize..(start + length as i64 * scale).clamp(0, room as i64) as usize
            };
            let source = |px: usize, start: i64| (px as i64 - start) as usize / scale as usize;
            let columns = covered(corner.x, image.width(), target.width());
            for y in covered(corner.y, image.height(), target.height()) {
                let (from, onto) = (image.row(source(y, corner.y)), target.row_mut(y));
                for x in columns.clone() {
                    onto[x] = color::over(color::scale(pixel, from[source(x, corner.x)] >> 24), onto[x]);
                }
            }
        });
    }
}

/// Control characters, soft hyphens, joiners, variation selectors and the byte order mark.
fn is_invisible(character: char) -> bool {
    let formatting = matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}');
    formatting || (character.is_control() && character != '\t')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::tests::{ink, painted};

    #[test]
    fn text_wraps_at_spaces_and_splits_only_words_that_cannot_fit() {
        let wrapped = |text: &str, width: f32| {
            let lines = TextStyle { width, ..TextStyle::default() }.lines(text);
            lines.iter().map(|line| line.glyphs.len()).collect::<Vec<_>>()
        };
        assert_eq!(wrapped("AA  AA AAA", 30.0), [6, 3]);
        assert_eq!(wrapped("AA  AA", 28.0), [2, 2]);
        assert_eq!(wrapped("AAAAA\r\n\r\nA", 11.0), [2, 2, 1, 0, 1]);
        assert_eq!(wrapped("AA", 0.0), [1, 1]);
    }

    #[test]
    fn the_size_is_that_of_the_widest_line_however_accents_are_spelt() {
        let doubled = TextStyle { scale: 2, ..TextStyle::default() };
        assert_eq!(doubled.measure("A\nAA"), Xy::new(22.0, 40.0));
        assert_eq!(doubled.measure("e\u{301}"), doubled.measure("é"));
    }

    #[test]
    fn text_is_aligned_and_outlined() {
        let style = TextStyle { align: TextAlign::Right, outline: ink('o'), ..TextStyle::colored(ink('x')) };
        assert_eq!(painted(4, 4, |it| it.text("'", Xy::new(3.0, 0.0), &style)), ".ooo .oxo .oxo .ooo");
    }
}
