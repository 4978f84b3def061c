//! What laying out text takes and gives. Lengths are in the font's pixels, before any `scale`.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::decompose_canonical;

use super::glyph::Glyph;
use crate::base::geometry::Xy;

/// The options that move glyphs.
#[derive(Clone, Copy)]
pub struct Setting {
    pub size: Option<u16>,
    pub smooth: bool,
    /// The width at which lines wrap.
    pub room: f32,
}

#[derive(Debug, Default)]
pub struct Layout {
    pub lines: Vec<Line>,
    pub height: i32,
}

#[derive(Debug)]
pub struct Line {
    pub width: i32,
    /// From the top of the text.
    pub baseline: i32,
    pub glyphs: Vec<Placed>,
}

#[derive(Debug)]
pub struct Placed {
    /// From the left end of the line's baseline.
    pub at: Xy<i32>,
    pub glyph: Arc<Glyph>,
    /// The first of the text's characters that it stands for, from 0.
    pub character: u32,
}

/// How far a line reaches from its baseline, with the gap to the next.
#[derive(Clone, Copy)]
pub struct Reach {
    pub above: i32,
    pub below: i32,
}

impl Layout {
    pub fn add_line(&mut self, glyphs: Vec<Placed>, width: i32, reach: Reach) {
        let baseline = self.height.saturating_add(reach.above);
        self.height = baseline.saturating_add(reach.below);
        self.lines.push(Line { width, baseline, glyphs });
    }

    /// About how much memory it keeps in use. That includes its pictures, which their font may since have dropped.
    pub fn bytes(&self) -> usize {
        let placed = self.lines.iter().flat_map(|line| &line.glyphs);
        let glyphs: FxHashMap<_, _> = placed.clone().map(|it| (Arc::as_ptr(&it.glyph), it.glyph.bytes())).collect();
        size_of_val(&*self.lines) + placed.count() * size_of::<Placed>() + glyphs.values().sum::<usize>()
    }
}

/// A character, and its place in the text as it was given.
pub type Letter = (char, u32);

/// `text` with each accent joined to its letter where Unicode has the pair, spaces for tabs, and no control characters
/// but `\n`.
pub fn letters(text: &str) -> Vec<Letter> {
    let parts = |character| {
        let mut count = 0;
        decompose_canonical(character, |_| count += 1);
        count
    };
    // Joining keeps the number of parts, so counting them finds a character's place.
    let mut places = (0..).zip(text.chars()).flat_map(|(place, it)| std::iter::repeat_n(place, parts(it)));
    let letter = |character| {
        let place = places.by_ref().take(parts(character)).min().unwrap_or(0);
        (if character == '\t' { ' ' } else { character }, place)
    };
    text.nfc().map(letter).filter(|&(character, _)| character == '\n' || !character.is_control()).collect()
}
