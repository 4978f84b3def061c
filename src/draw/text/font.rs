//! Fonts: the built-in one, and TrueType and OpenType files.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::builtin;
use super::glyph::{Glyph, Ink};
use crate::assets::{Files, Memo, Named};
use crate::base::Problem;
use crate::base::geometry::Xy;

/// How many rasterised glyphs a font keeps: text that grows and shrinks would otherwise keep every size.
const CACHED: usize = 2048;

#[derive(Debug)]
pub struct Font {
    /// None for the built-in font, which has one size.
    outlines: Option<fontdue::Font>,
    glyphs: Mutex<FxHashMap<(char, u16), Arc<Glyph>>>,
}

impl Font {
    pub fn built_in() -> Arc<Font> {
        static FONT: LazyLock<Arc<Font>> =
            LazyLock::new(|| Arc::new(Font { outlines: None, glyphs: Mutex::default() }));
        Arc::clone(&FONT)
    }

    /// Every font of a game.
    pub fn load_all(files: &Files) -> Result<Named<Font>, Problem> {
        static DECODED: Memo<Font> = Memo::new();
        let read = |path: &str| DECODED.get(files, path, |bytes| Font::from_file(bytes)).map(Some);
        Named::new("font", "content/fonts", "ttf").add_all(files, &["ttf", "otf"], read)
    }

    fn from_file(bytes: &[u8]) -> Result<Font, String> {
        let outlines = fontdue::Font::from_bytes(bytes, fontdue::FontSettings::default())
            .map_err(|cause| format!("the font is damaged, or is not TrueType or OpenType: {cause}"))?;
        Ok(Font { outlines: Some(outlines), glyphs: Mutex::default() })
    }

    pub(super) fn line_height(&self, size: u16) -> i32 {
        let Some(outlines) = &self.outlines else { return builtin::LINE_HEIGHT };
        outlines.horizontal_line_metrics(size.into()).map_or(size.into(), |line| line.new_line_size.round() as i32)
    }

    /// The part of a line's last advance that is only a gap, and so no part of the line's width.
    pub(super) fn trailing_gap(&self) -> f32 {
        if self.outlines.is_some() { 0.0 } else { 1.0 }
    }

    pub(super) fn kerning(&self, left: char, right: char, size: u16) -> f32 {
        self.outlines.as_ref().and_then(|outlines| outlines.horizontal_kern(left, right, size.into())).unwrap_or(0.0)
    }

    pub(super) fn glyph(&self, character: char, size: u16) -> Arc<Glyph> {
        let mut glyphs = self.glyphs.lock().unwrap_or_else(PoisonError::into_inner);
        if glyphs.len() >= CACHED {
            glyphs.clear();
        }
        let make = || match &self.outlines {
            Some(outlines) => rasterise(outlines, character, size.into()),
            None => builtin::glyph(character),
        };
        Arc::clone(glyphs.entry((character, size)).or_insert_with(|| Arc::new(make())))
    }
}

fn rasterise(outlines: &fontdue::Font, character: char, size: f32) -> Glyph {
    let ascent = outlines.horizontal_line_metrics(size).map_or(size, |line| line.ascent).round() as i32;
    let metrics = outlines.metrics(character, size);
    // A damaged font can claim a glyph of any size.
    if metrics.width.max(metrics.height) as f32 > size * 8.0 + 8.0 {
        return Glyph::blank(size);
    }
    let (_, coverage) = outlines.rasterize(character, size);
    let corner = Xy::new(metrics.xmin, ascent - metrics.ymin - metrics.height as i32);
    let ink = Ink::new(corner, Xy::new(metrics.width, metrics.height), |x, y| coverage[y * metrics.width + x]);
    Glyph::new(ink, metrics.advance_width)
}
