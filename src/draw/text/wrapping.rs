//! Shaped text in lines, broken where Unicode allows and each put in the order in which it is seen.

use std::ops::Range;

use unicode_bidi::BidiInfo;

use super::builtin;
use super::layout::{Layout, Letter, Placed, Reach, Setting, letters};
use super::shaping::{self, Cluster, Face};
use crate::base::geometry::Xy;

const SOFT_HYPHEN: char = '\u{ad}';

pub fn lay_out(text: &str, faces: &[Face], setting: Setting) -> Layout {
    let mut layout = Layout::default();
    for letters in letters(text).split(|letter| matches!(letter.0, '\n' | '\u{2028}' | '\u{2029}')) {
        let paragraph = Paragraph::new(letters, faces, setting.smooth);
        for line in paragraph.lines(setting.room) {
            paragraph.add_line(line, &mut layout);
        }
    }
    layout
}

struct Paragraph<'a> {
    text: String,
    /// For each byte, its character's place in the text as it was given.
    places: Vec<u32>,
    faces: &'a [Face],
    clusters: Vec<Cluster>,
    /// What ends a line that breaks at a soft hyphen.
    hyphen: Option<Cluster>,
}

impl<'a> Paragraph<'a> {
    fn new(letters: &[Letter], faces: &'a [Face], smooth: bool) -> Paragraph<'a> {
        let text: String = letters.iter().map(|letter| letter.0).collect();
        let places = letters.iter().flat_map(|&(character, place)| std::iter::repeat_n(place, character.len_utf8()));
        let hyphen = text.contains(SOFT_HYPHEN).then(|| shaping::shape("-", faces, smooth).pop()).flatten();
        Paragraph { clusters: shaping::shape(&text, faces, smooth), places: places.collect(), text, faces, hyphen }
    }

    fn is_space(&self, index: usize) -> bool {
        let is_breaking = |character: char| character.is_whitespace() && !"\u{a0}\u{2007}\u{202f}".contains(character);
        self.text[self.clusters[index].start..].starts_with(is_breaking)
    }

    /// The hyphen of a line that ends before the cluster `index`, if it needs one.
    fn hyphen_before(&self, index: usize) -> Option<&Cluster> {
        let start = self.clusters.get(index)?.start;
        self.hyphen.as_ref().filter(|_| self.text[..start].ends_with(SOFT_HYPHEN))
    }

    /// Its width at the end of a line.
    fn last_width(&self, cluster: &Cluster) -> i32 {
        cluster.advance - if let Face::BuiltIn = self.faces[cluster.face] { builtin::GAP } else { 0 }
    }

    /// The clusters of each line. A word is split only if it is wider than a line.
    fn lines(&self, room: f32) -> Vec<Range<usize>> {
        let breaks: Vec<usize> = unicode_linebreak::linebreaks(&self.text).map(|(byte, _)| byte).collect();
        let (mut lines, mut start) = (Vec::new(), 0);
        loop {
            let (mut pen, mut has_ink, mut last_break) = (0, false, None);
            let overflow = (start..self.clusters.len()).find(|&index| {
                let cluster = &self.clusters[index];
                let fits = |last: &Cluster| (pen + self.last_width(last)) as f32 <= room;
                if has_ink && breaks.binary_search(&cluster.start).is_ok() && self.hyphen_before(index).is_none_or(fits)
                {
                    last_break = Some(index);
                }
                let (is_space, fits) = (self.is_space(index), fits(cluster));
                (pen, has_ink) = (pen + cluster.advance, has_ink || !is_space);
                index > start && !is_space && !fits && cluster.advance > 0
            });
            let Some(end) = overflow.map(|index| last_break.unwrap_or(index)) else { break };
            lines.push(start..(start..end).rfind(|&index| !self.is_space(index)).map_or(start, |last| last + 1));
            start = end;
        }
        lines.push(start..self.clusters.len());
        lines
    }

    fn add_line(&self, line: Range<usize>, layout: &mut Layout) {
        let own = &self.clusters[line.clone()];
        let mut clusters: Vec<_> = own.iter().map(|it| (it, it.level, self.places[it.start])).collect();
        if let (Some(hyphen), Some(&(_, level, place))) = (self.hyphen_before(line.end), clusters.last()) {
            clusters.push((hyphen, level, place));
        }
        let levels: Vec<_> = clusters.iter().map(|(_, level, _)| *level).collect();
        let (mut glyphs, mut pen, mut width, mut reach) = (Vec::new(), 0, 0, self.faces[0].reach());
        for (cluster, _, character) in BidiInfo::reorder_visual(&levels).into_iter().map(|index| clusters[index]) {
            for shaped in &cluster.glyphs {
                glyphs.push(Placed { at: shaped.offset + Xy::new(pen, 0), glyph: shaped.glyph.clone(), character });
            }
            let Reach { above, below } = self.faces[cluster.face].reach();
            reach = Reach { above: reach.above.max(above), below: reach.below.max(below) };
            (width, pen) = (pen + self.last_width(cluster), pen + cluster.advance);
        }
        layout.add_line(glyphs, width.max(0), reach);
    }
}
