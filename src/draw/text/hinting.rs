//! Making pixels of a glyph's outline. Hinting first moves its edges on to the pixel grid, which keeps small text crisp.

use std::sync::{Mutex, OnceLock, PoisonError};

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use rustc_hash::FxHashMap;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::PathElement;
use skrifa::outline::{DrawSettings, Engine, GlyphStyles, HintingInstance, HintingOptions, Target};
use skrifa::{FontRef, GlyphId, MetadataProvider, OutlineGlyph, OutlineGlyphCollection};

use super::glyph::{Glyph, Ink};
use crate::base::geometry::Xy;

/// In px. Above this, hinting changes shapes more than it sharpens them.
const LARGEST_HINTED: u16 = 48;

/// A font's hinting, set up for each size and smoothness that has been asked for.
#[derive(Default)]
pub struct Hinters {
    /// The script that each glyph belongs to.
    styles: OnceLock<GlyphStyles>,
    /// None where the font's own hints are broken.
    instances: Mutex<FxHashMap<(u16, bool), Option<HintingInstance>>>,
}

impl Hinters {
    /// `advance` is the glyph's before hinting.
    pub fn rasterise(&self, font: &FontRef, id: GlyphId, size: u16, smooth: bool, advance: f32) -> Option<Glyph> {
        let (outlines, px) = (font.outline_glyphs(), Size::new(size.into()));
        let outline = outlines.get(id)?;
        let (mut path, mut advance) = (trace(&outline, px.into())?.0, advance);
        // A pixel font at its own size is exact already.
        let is_on_grid = points(&path).all(|at| [at.x, at.y].iter().all(|px| (px - px.round()).abs() < 0.05));
        if is_on_grid {
            return fill(&path, size, false, advance);
        }
        if size <= LARGEST_HINTED {
            let mut instances = self.instances.lock().unwrap_or_else(PoisonError::into_inner);
            let instance = instances.entry((size, smooth)).or_insert_with(|| {
                HintingInstance::new(&outlines, px, LocationRef::default(), self.options(&outlines, smooth)).ok()
            });
            if let Some((hinted, hinted_advance)) = instance.as_ref().and_then(|it| trace(&outline, it.into())) {
                let is_sane = |advance: &f32| !Glyph::is_outsize(advance.abs(), size.into());
                (path, advance) = (hinted, hinted_advance.filter(is_sane).map_or(advance, f32::round));
            }
        }
        fill(&path, size, smooth, advance)
    }

    /// Most fonts' own hints leave upright stems where they are, and so blurred. A few fonts fall apart without theirs.
    fn options(&self, outlines: &OutlineGlyphCollection, smooth: bool) -> HintingOptions {
        let automatic = || Engine::Auto(Some(self.styles.get_or_init(|| GlyphStyles::new(outlines)).clone()));
        let engine = if outlines.require_interpreter() { Engine::Interpreter } else { automatic() };
        HintingOptions { engine, target: if smooth { Target::default() } else { Target::Mono } }
    }
}

/// Whether it has anything that can be drawn.
pub fn has_outlines(font: &FontRef) -> bool {
    let (outlines, count) = (font.outline_glyphs(), font.metrics(Size::unscaled(), LocationRef::default()).glyph_count);
    let has_pictures = [b"EBDT", b"CBDT", b"sbix", b"bdat", b"COLR", b"SVG "]
        .iter()
        .any(|&tag| font.table_data(skrifa::Tag::new(tag)).is_some());
    let is_drawn =
        |id| outlines.get(id).and_then(|it| trace(&it, Size::unscaled().into())).is_some_and(|it| it.0.len() > 2);
    if has_pictures {
        // Such a font often has a few outlines besides: a box for missing characters, or its colour layers.
        font.charmap().mappings().any(|(_, id)| id != GlyphId::NOTDEF && is_drawn(id))
    } else {
        (0..count).any(|id| is_drawn(id.into()))
    }
}

/// The outline's path, and its advance if hinting has set that.
fn trace(outline: &OutlineGlyph, settings: DrawSettings) -> Option<(Vec<PathElement>, Option<f32>)> {
    let mut path = Vec::new();
    let metrics = outline.draw(settings, &mut path).ok()?;
    Some((path, metrics.advance_width))
}

/// With y downwards, as on the screen.
fn points(path: &[PathElement]) -> impl Iterator<Item = Point> {
    let of = |element: &PathElement| match *element {
        PathElement::MoveTo { x, y } | PathElement::LineTo { x, y } => [Some((x, y)), None, None],
        PathElement::QuadTo { cx0, cy0, x, y } => [Some((cx0, cy0)), Some((x, y)), None],
        PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => [Some((cx0, cy0)), Some((cx1, cy1)), Some((x, y))],
        PathElement::Close => [None; 3],
    };
    path.iter().flat_map(of).flatten().map(|(x, y)| point(x, -y))
}

fn fill(path: &[PathElement], size: u16, smooth: bool, advance: f32) -> Option<Glyph> {
    let extreme = |pick: fn(f32, f32) -> f32| points(path).reduce(|a, b| point(pick(a.x, b.x), pick(a.y, b.y)));
    let (min, max) = (extreme(f32::min)?, extreme(f32::max)?);
    let (corner, end) = (Xy::new(min.x, min.y).map(f32::floor), Xy::new(max.x, max.y).map(f32::ceil));
    if [corner.x, corner.y, end.x, end.y].iter().any(|px| Glyph::is_outsize(px.abs(), size.into())) {
        return None;
    }
    let Xy { x: width, y: height } = (end - corner).map(|px| px as usize);
    let mut rasterizer = Rasterizer::new(width, height);
    let (mut start, mut pen) = (Point::default(), Point::default());
    for element in path {
        let inside = |at: Point| point(at.x - corner.x, at.y - corner.y);
        let through: Vec<Point> = points(std::slice::from_ref(element)).map(inside).collect();
        match through[..] {
            [to] if matches!(element, PathElement::MoveTo { .. }) => start = to,
            [to] => rasterizer.draw_line(pen, to),
            [control, to] => rasterizer.draw_quad(pen, control, to),
            [first, second, to] => rasterizer.draw_cubic(pen, first, second, to),
            _ => rasterizer.draw_line(pen, start),
        }
        pen = through.last().copied().unwrap_or(start);
    }
    let mut coverage = vec![0; width * height];
    rasterizer.for_each_pixel(|index, cover| coverage[index] = (cover * 255.0).round() as u8);
    Some(Glyph::new(Ink::covered(corner.map(|px| px as i32), width, &coverage, smooth), advance))
}
