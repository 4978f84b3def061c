//! From a paragraph's characters to its glyphs: a direction, a script and a font for each, and then the font's own rules.

use std::ops::Range;
use std::sync::Arc;

use harfrust::Script;
use smallvec::SmallVec;
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_normalization::char::is_combining_mark;

use super::builtin;
use super::font::{Font, Run, Shaped};
use super::layout::Reach;
use crate::base::geometry::Xy;

/// A font at a size.
#[derive(Clone, Debug)]
pub enum Face {
    BuiltIn,
    File(Arc<Font>, u16),
}

impl Face {
    pub fn reach(&self) -> Reach {
        match self {
            Face::BuiltIn => builtin::REACH,
            Face::File(font, size) => font.reach(*size),
        }
    }

    fn has(&self, character: char) -> bool {
        match self {
            _ if is_invisible(character) => true,
            Face::BuiltIn => builtin::has(character),
            // The shaper makes up the spaces that a font lacks.
            Face::File(font, _) => font.has(character) || (character.is_whitespace() && font.has(' ')),
        }
    }

    fn shape(&self, run: &Run, smooth: bool) -> Vec<Shaped> {
        let Face::File(font, size) = self else { return shape_built_in(run) };
        font.shape(run, *size, smooth)
    }
}

/// Glyphs that stay together: a letter and its marks, or a ligature.
pub struct Cluster {
    /// Its first byte in the paragraph.
    pub start: usize,
    /// Odd for right to left.
    pub level: Level,
    /// Which of the faces it is in.
    pub face: usize,
    /// With their offsets from the cluster's left edge.
    pub glyphs: SmallVec<[Shaped; 1]>,
    pub advance: i32,
}

/// A character and the marks on it.
struct Unit {
    bytes: Range<usize>,
    level: Level,
    script: Script,
    face: usize,
}

/// The clusters of `paragraph`, in the order in which they are read. Each is in the first of `faces` that has it.
pub fn shape(paragraph: &str, faces: &[Face], smooth: bool) -> Vec<Cluster> {
    let mut clusters = Vec::<Cluster>::new();
    for units in units(paragraph, faces).chunk_by(|a, b| (a.level, a.script, a.face) == (b.level, b.script, b.face)) {
        let Unit { level, script, face, .. } = units[0];
        let bytes = units[0].bytes.start..units[units.len() - 1].bytes.end;
        let first = clusters.len();
        for mut shaped in faces[face].shape(&Run { paragraph, bytes, script, is_rtl: level.is_rtl() }, smooth) {
            if clusters[first..].last().is_none_or(|last| last.start != shaped.start) {
                clusters.push(Cluster { start: shaped.start, level, face, glyphs: SmallVec::new(), advance: 0 });
            }
            if let Some(cluster) = clusters.last_mut() {
                shaped.offset.x += cluster.advance;
                cluster.advance += shaped.advance;
                cluster.glyphs.push(shaped);
            }
        }
        if level.is_rtl() {
            clusters[first..].reverse();
        }
    }
    clusters
}

fn units(paragraph: &str, faces: &[Face]) -> Vec<Unit> {
    let levels = ParagraphBidiInfo::new(paragraph, None).reordered_levels(0..paragraph.len());
    // Spaces, digits and punctuation go with the script before them.
    let mut script = paragraph.chars().find_map(script_of).unwrap_or(Script::LATIN);
    let mut units = Vec::<Unit>::new();
    for (start, character) in paragraph.char_indices() {
        let end = start + character.len_utf8();
        script = script_of(character).unwrap_or(script);
        match units.last_mut() {
            Some(last) if is_combining_mark(character) || is_invisible(character) => last.bytes.end = end,
            _ => units.push(Unit { bytes: start..end, level: levels[start], script, face: 0 }),
        }
    }
    for unit in &mut units {
        let characters = paragraph[unit.bytes.clone()].chars();
        let having = |count| faces.iter().position(|face| characters.clone().take(count).all(|it| face.has(it)));
        unit.face = having(usize::MAX).or_else(|| having(1)).unwrap_or(0);
    }
    units
}

fn script_of(character: char) -> Option<Script> {
    let script = harfrust::unicode::script(character.into());
    (![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(&script)).then_some(script)
}

/// Soft hyphens, joiners, marks of direction, variation selectors and the byte order mark.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(character, '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e0fff}')
}

/// The built-in font has no rules, but its brackets must face the other way in a run from right to left.
fn shape_built_in(run: &Run) -> Vec<Shaped> {
    const PAIRS: [char; 10] = ['(', ')', '[', ']', '{', '}', '<', '>', '«', '»'];
    let shaped = |(index, character)| {
        let paired = PAIRS.iter().position(|&it| it == character).filter(|_| run.is_rtl);
        let glyph = builtin::glyph(paired.map_or(character, |at| PAIRS[at ^ 1]));
        Shaped { start: run.bytes.start + index, advance: glyph.advance as i32, glyph, offset: Xy::default() }
    };
    let visible = run.paragraph[run.bytes.clone()].char_indices().filter(|(_, character)| !is_invisible(*character));
    if run.is_rtl { visible.rev().map(shaped).collect() } else { visible.map(shaped).collect() }
}
