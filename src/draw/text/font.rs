//! A TrueType or OpenType file, for shaped text.

use std::sync::{Arc, Mutex, PoisonError};

use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};
use skrifa::instance::{LocationRef, Size};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::glyph::{Glyph, Glyphs};
use super::hinting::{self, Hinters};
use super::layout::Reach;
use crate::base::geometry::Xy;

pub const NO_OUTLINES: &str = "the font has only bitmaps or colour layers, which Ledge does not draw: \
    use a version of it with plain outlines";

#[derive(derive_more::Debug)]
#[debug("Font({} bytes)", bytes.len())]
pub struct Font {
    bytes: Arc<[u8]>,
    shaper: harfrust::Font,
    /// One for each script and direction that it has shaped. Making one costs more than shaping a line.
    plans: Mutex<Vec<ShapePlan>>,
    hinters: Hinters,
    glyphs: Glyphs,
    /// In ems.
    ascent: f32,
    line_height: f32,
}

/// A glyph that shaping has chosen. Lengths are whole pixels, so that a hinted stem stays on the grid.
pub struct Shaped {
    /// The first byte of the characters that it stands for, in the paragraph.
    pub start: usize,
    pub glyph: Arc<Glyph>,
    /// From the pen.
    pub offset: Xy<i32>,
    pub advance: i32,
}

/// Part of a paragraph that is all in one font, script and direction.
pub struct Run<'a> {
    pub paragraph: &'a str,
    pub bytes: std::ops::Range<usize>,
    pub script: Script,
    pub is_rtl: bool,
}

impl Font {
    /// Of a collection, the first font.
    pub fn from_file(bytes: &Arc<[u8]>) -> Result<Font, String> {
        if bytes.starts_with(b"wOF") {
            return Err("the font is WOFF, which Ledge does not read: use its TrueType or OpenType version".to_owned());
        }
        let damaged = |cause: &str| format!("the font is damaged, or is not TrueType or OpenType: {cause}");
        let tables = FontRef::from_index(bytes, 0).map_err(|_| damaged("it has no list of tables"))?;
        let mut records = tables.table_directory().table_records().iter();
        if records.any(|it| u64::from(it.offset()) + u64::from(it.length()) > bytes.len() as u64) {
            return Err(damaged("it is cut short"));
        }
        if !hinting::has_outlines(&tables) && tables.cmap().is_ok() {
            return Err(NO_OUTLINES.to_owned());
        }
        let metrics = tables.metrics(Size::unscaled(), LocationRef::default());
        let is_whole = tables.hhea().is_ok() && tables.hmtx().is_ok() && tables.cmap().is_ok();
        let shared: Arc<dyn AsRef<[u8]> + Send + Sync> = Arc::new(Arc::clone(bytes));
        let shaper = harfrust::Font::new(shared, 0).filter(|_| is_whole && metrics.units_per_em > 0);
        let ems = |units: f32| (units / f32::from(metrics.units_per_em)).clamp(0.0, 8.0);
        Ok(Font {
            bytes: Arc::clone(bytes),
            shaper: shaper.ok_or_else(|| damaged("a table that every font needs is missing"))?,
            plans: Mutex::default(),
            hinters: Hinters::default(),
            glyphs: Glyphs::default(),
            ascent: ems(metrics.ascent),
            line_height: ems(metrics.ascent - metrics.descent + metrics.leading),
        })
    }

    pub fn has(&self, character: char) -> bool {
        self.shaper.charmap().map_unicode(character).is_some_and(|glyph| glyph != GlyphId::NOTDEF)
    }

    pub fn reach(&self, size: u16) -> Reach {
        let [above, height] = [self.ascent, self.line_height].map(|ems| (ems * f32::from(size)).round() as i32);
        Reach { above, below: height - above }
    }

    /// The run's glyphs, from left to right.
    pub fn shape(&self, run: &Run, size: u16, smooth: bool) -> Vec<Shaped> {
        let direction = if run.is_rtl { Direction::RightToLeft } else { Direction::LeftToRight };
        let mut buffer = Buffer::new();
        buffer.push_str(&run.paragraph[run.bytes.clone()]);
        // Letters join across a change of font.
        buffer.set_pre_context(&run.paragraph[..run.bytes.start]);
        buffer.set_post_context(&run.paragraph[run.bytes.end..]);
        buffer.set_direction(direction);
        buffer.set_script(Some(run.script));

        let mut plans = self.plans.lock().unwrap_or_else(PoisonError::into_inner);
        let known = plans.iter().position(|plan| plan.direction() == direction && plan.script() == Some(run.script));
        let plan = known.unwrap_or_else(|| {
            plans.push(ShapePlan::new(&self.shaper, direction, Some(run.script), None, &[]));
            plans.len() - 1
        });
        let font = ShaperFont::new(&self.shaper);
        if harfrust::shape(&font, &mut buffer, ShapeOptions::new().plan(Some(&plans[plan]))).is_err() {
            return Vec::new();
        }
        let (px_per_unit, most) = (f32::from(size) / f32::from(self.shaper.units_per_em()), 16.0 * f32::from(size));
        let exact = |units: i32| (units as f32 * px_per_unit).clamp(-most, most);
        let px = |units: i32| exact(units).round() as i32;
        let shaped = buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(|(info, position)| {
            let id = GlyphId::new(info.glyph_id);
            let own_advance = font.glyph_h_advance(id);
            let glyph = self.glyph(id, size, smooth, px(own_advance));
            // Hinting changes a glyph's own advance, and kerning is added to that. Rounding it up would make small letters touch.
            let kerning = exact(position.x_advance.saturating_sub(own_advance));
            let kerning = (kerning + 0.25f32.copysign(kerning)) as i32;
            let advance = if position.x_advance == 0 { 0 } else { glyph.advance as i32 + kerning };
            let offset = Xy::new(px(position.x_offset), -px(position.y_offset));
            Shaped { start: run.bytes.start + info.cluster as usize, glyph, offset, advance }
        });
        shaped.collect()
    }

    fn glyph(&self, id: GlyphId, size: u16, smooth: bool, advance: i32) -> Arc<Glyph> {
        self.glyphs.get(id.to_u32(), size, smooth, || {
            let tables = FontRef::from_index(&self.bytes, 0).ok();
            let drawn = tables.and_then(|tables| self.hinters.rasterise(&tables, id, size, smooth, advance as f32));
            drawn.unwrap_or_else(|| Glyph::blank(advance as f32))
        })
    }
}
