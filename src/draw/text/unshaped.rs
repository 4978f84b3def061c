//! Text as under `api: 1`: one font, a glyph for each character, from left to right. Released games depend on every
//! pixel of this, so it must not change.

use std::sync::Arc;

use super::builtin;
use super::glyph::{Glyph, Glyphs, Ink};
use super::layout::{Layout, Placed, Reach, Setting, letters};
use crate::base::geometry::Xy;

#[derive(Debug, Default)]
pub struct UnshapedFont {
    /// None for the built-in font.
    outlines: Option<fontdue::Font>,
    glyphs: Glyphs,
}

impl UnshapedFont {
    pub fn from_file(bytes: &[u8]) -> Result<UnshapedFont, String> {
        let outlines = fontdue::Font::from_bytes(bytes, fontdue::FontSettings::default())
            .map_err(|cause| format!("the font is damaged, or is not TrueType or OpenType: {cause}"))?;
        Ok(UnshapedFont { outlines: Some(outlines), glyphs: Glyphs::default() })
    }

    pub fn is_built_in(&self) -> bool {
        self.outlines.is_none()
    }

    pub fn draws_nothing(&self) -> bool {
        let is_blank = |font: &fontdue::Font, index| font.metrics_indexed(index, 16.0).width == 0;
        // Glyph 0 stands for missing characters, and counts only in a font that has no others.
        let blank = |font: &fontdue::Font| {
            (u16::from(font.glyph_count() > 1)..font.glyph_count()).all(|index| is_blank(font, index))
        };
        self.outlines.as_ref().is_some_and(blank)
    }

    /// Breaks at spaces, and inside a word only if it is wider than a line.
    pub fn lay_out(&self, text: &str, size: u16, Setting { smooth, room, .. }: Setting) -> Layout {
        let trailing_gap = if self.is_built_in() { builtin::GAP as f32 } else { 0.0 };
        let mut layout = Layout::default();
        let mut add_line = |line: Vec<(f32, Arc<Glyph>, u32)>| {
            let width = line.last().map_or(0, |(x, glyph, _)| (x + glyph.advance - trailing_gap).ceil() as i32);
            let place = |(x, glyph, character)| Placed { at: Xy::new(f32::round(x) as i32, 0), glyph, character };
            layout.add_line(line.into_iter().map(place).collect(), width, self.reach(size));
        };
        for paragraph in letters(text).split(|letter| letter.0 == '\n') {
            let (mut line, mut pen, mut previous) = (Vec::<(f32, _, _)>::new(), 0.0, ' ');
            // Where the last word ended and where the next began, as counts of glyphs.
            let mut gap: Option<(usize, usize)> = None;
            for &(character, place) in paragraph.iter().filter(|letter| !is_invisible(letter.0)) {
                let glyph = self.glyph(character, size, smooth);
                let count = line.len();
                pen += if count == 0 { 0.0 } else { self.kerning(previous, character, size) };
                if character == ' ' {
                    gap = Some((gap.filter(|_| previous == ' ').map_or(count, |(end, _)| end), count + 1));
                } else if pen + glyph.advance > room + trailing_gap && count > 0 {
                    let (end, start) = gap.take().filter(|(end, _)| *end > 0).unwrap_or((count, count));
                    let mut carried = line.split_off(start);
                    line.truncate(end);
                    let indent = carried.first().map_or(pen, |(x, ..)| *x);
                    carried.iter_mut().for_each(|(x, ..)| *x -= indent);
                    pen -= indent;
                    add_line(std::mem::replace(&mut line, carried));
                }
                let start = pen;
                (pen, previous) = (pen + glyph.advance, character);
                line.push((start, glyph, place));
            }
            add_line(line);
        }
        layout
    }

    fn reach(&self, size: u16) -> Reach {
        let Some(outlines) = &self.outlines else { return builtin::REACH };
        let line = outlines.horizontal_line_metrics(size.into());
        let [above, height] = line.map_or([size.into(); 2], |it| [it.ascent, it.new_line_size]).map(f32::round);
        Reach { above: above as i32, below: (height - above) as i32 }
    }

    fn kerning(&self, left: char, right: char, size: u16) -> f32 {
        self.outlines.as_ref().and_then(|outlines| outlines.horizontal_kern(left, right, size.into())).unwrap_or(0.0)
    }

    fn glyph(&self, character: char, size: u16, smooth: bool) -> Arc<Glyph> {
        let Some(outlines) = &self.outlines else { return builtin::glyph(character) };
        self.glyphs.get(character.into(), size, smooth, || rasterise(outlines, character, size.into(), smooth))
    }
}

fn rasterise(outlines: &fontdue::Font, character: char, size: f32, smooth: bool) -> Glyph {
    let metrics = outlines.metrics(character, size);
    if Glyph::is_outsize(metrics.width.max(metrics.height) as f32, size) {
        return Glyph::blank(size);
    }
    let (_, coverage) = outlines.rasterize(character, size);
    let corner = Xy::new(metrics.xmin, -metrics.ymin - metrics.height as i32);
    Glyph::new(Ink::covered(corner, metrics.width, &coverage, smooth), metrics.advance_width)
}

/// Soft hyphens, joiners, variation selectors and the byte order mark.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}
