//! The built-in pixel font. Letters are drawn in `glyphs.txt`; accented ones are put together here.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;
use unicode_normalization::char::decompose_canonical;

use super::glyph::{Glyph, Glyphs, Ink};
use super::layout::Reach;
use crate::base::geometry::Xy;

pub const REACH: Reach = Reach { above: BASELINE + 1, below: 2 };
/// The part of each advance that is only a gap, and so no part of a line's width at its end.
pub const GAP: i32 = 1;
/// The first row under the baseline, counting from the top of a capital.
const BASELINE: i32 = 7;
const SPACE_WIDTH: i32 = 2;
const MISSING: char = '□';

/// Characters that look like one already drawn, and those they look like.
const LOOKALIKES: [(&str, &str); 4] = [
    ("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧμνο", "ABEZHIKMNOPTYXµvo"),
    ("АВГЕКМНОПРСТФХІЈЅ", "ABΓEKMHOΠPCTΦXIJS"),
    ("аекорсухіјѕћ", "aeκopcyxijsħ"),
    ("Đẞ‐‑−‚►◄❤✔", "Ðß---,▶◀♥✓"),
];

#[derive(Clone, Copy)]
enum Side {
    Above,
    Below,
    /// At the top right.
    Horn,
}

/// Combining marks, as rows of pixels.
const ACCENTS: [(char, Side, &[&str]); 17] = [
    ('\u{300}', Side::Above, &["#.", ".#"]),
    ('\u{301}', Side::Above, &[".#", "#."]),
    ('\u{302}', Side::Above, &[".#.", "#.#"]),
    ('\u{303}', Side::Above, &[".#.#", "#.#."]),
    ('\u{304}', Side::Above, &["###"]),
    ('\u{306}', Side::Above, &["#..#", ".##."]),
    ('\u{307}', Side::Above, &["#"]),
    ('\u{308}', Side::Above, &["#.#"]),
    ('\u{309}', Side::Above, &["##", ".#"]),
    ('\u{30a}', Side::Above, &["##", "##"]),
    ('\u{30b}', Side::Above, &[".#.#", ".#.#"]),
    ('\u{30c}', Side::Above, &["#.#", ".#."]),
    ('\u{31b}', Side::Horn, &["#", "#"]),
    ('\u{323}', Side::Below, &[".", "#"]),
    ('\u{326}', Side::Below, &["..", ".#", "#."]),
    ('\u{327}', Side::Below, &[".#", "##"]),
    ('\u{328}', Side::Below, &["..#.", "..##"]),
];

#[derive(Clone, Default)]
struct Dots {
    width: i32,
    lit: Vec<Xy<i32>>,
}

impl Dots {
    fn from_rows(rows: &[&str]) -> Dots {
        let lit = (0..).zip(rows).flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| Xy::new(x as i32, y)));
        Dots { width: rows[0].len() as i32, lit: lit.collect() }
    }

    fn add_accent(&mut self, side: Side, rows: &[&str]) {
        let accent = Dots::from_rows(rows);
        let top = self.lit.iter().map(|dot| dot.y).min().unwrap_or(0);
        let y = match side {
            Side::Above => top - 1 - rows.len() as i32,
            Side::Horn => top - 1,
            Side::Below => self.lit.iter().map(|dot| dot.y + 1).fold(BASELINE, i32::max),
        };
        let x = if let Side::Horn = side { self.width } else { (self.width - accent.width + 1) / 2 };
        let corner = Xy::new(x, y);
        self.lit.extend(accent.lit.iter().map(|&dot| dot + corner));
    }
}

/// Each block of the file is a line of characters, then their rows side by side.
static DRAWN: LazyLock<FxHashMap<char, Dots>> = LazyLock::new(|| {
    let lines: Vec<Vec<&str>> = include_str!("glyphs.txt").lines().map(|it| it.split_whitespace().collect()).collect();
    let mut drawn = FxHashMap::default();
    for block in lines.split(Vec::is_empty) {
        for (column, character) in block[0].concat().chars().enumerate() {
            let rows: Vec<&str> = block[1..].iter().map(|row| row[column]).collect();
            drawn.insert(character, Dots::from_rows(&rows));
        }
    }
    for (new, original) in LOOKALIKES.iter().flat_map(|(new, originals)| new.chars().zip(originals.chars())) {
        drawn.insert(new, drawn[&original].clone());
    }
    drawn
});

fn dots(character: char) -> Option<Dots> {
    if character.is_whitespace() {
        return Some(Dots { width: SPACE_WIDTH, lit: Vec::new() });
    }
    if let Some(dots) = DRAWN.get(&character) {
        return Some(dots.clone());
    }
    let mut parts = Vec::new();
    decompose_canonical(character, |part| parts.push(part));
    let accents = parts[1..].iter().map(|part| ACCENTS.iter().find(|(mark, ..)| mark == part));
    let accents: Vec<_> = accents.collect::<Option<_>>()?;
    let loses_dot = accents.iter().any(|(_, side, _)| matches!(side, Side::Above));
    let base = match parts[0] {
        'i' | 'і' if loses_dot => 'ı',
        'j' if loses_dot => 'ȷ',
        base => base,
    };
    let mut dots = DRAWN.get(&base)?.clone();
    for (_, side, rows) in accents {
        dots.add_accent(*side, rows);
    }
    Some(dots)
}

pub fn has(character: char) -> bool {
    DRAWN.contains_key(&character) || dots(character).is_some()
}

pub fn glyph(character: char) -> Arc<Glyph> {
    static GLYPHS: LazyLock<Glyphs> = LazyLock::new(Glyphs::default);
    GLYPHS.get(character.into(), 0, false, || draw(character))
}

fn draw(character: char) -> Glyph {
    let Dots { width, lit } = dots(character).unwrap_or_else(|| DRAWN[&MISSING].clone());
    let advance = (width + GAP) as f32;
    let Some(&first) = lit.first() else { return Glyph::blank(advance) };
    let extreme = |pick: fn(i32, i32) -> i32| lit.iter().fold(first, |a, b| Xy::new(pick(a.x, b.x), pick(a.y, b.y)));
    let (min, max) = (extreme(i32::min), extreme(i32::max));
    let cover = |x, y| if lit.contains(&(min + Xy::new(x as i32, y as i32))) { 255 } else { 0 };
    Glyph::new(Ink::new(min - Xy::new(0, BASELINE), (max - min).map(|px| px as usize + 1), cover), advance)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_promised_alphabets_are_all_there() {
        let ranges = [' '..='~', '\u{a0}'..='¬', '®'..='ÿ', 'Α'..='Ρ', 'Σ'..='ώ', 'Ѐ'..='џ', 'Ạ'..='ỹ'];
        let others = "ĄąĆćČčĎďĐđĘęĚěĞğĢģİıĶķŁłŃńŇňŐőŒœŘřŚśŞşŠšȘșȚțŤťŪūŮůŰűŴŵŹźŻżŽž←↑→↓♥★▶◀✓•…€";
        let all = ranges.into_iter().flatten().chain(others.chars());
        assert_eq!(all.filter(|&character| dots(character).is_none()).collect::<String>(), "");
    }

    #[test]
    fn an_accent_sits_above_its_letter_and_the_rest_is_a_box() {
        let top = |character| glyph(character).ink().map(|ink| ink.corner.y);
        assert_eq!([top('e'), top('é'), top('E'), top('É')], [Some(-5), Some(-8), Some(-7), Some(-10)]);
        assert_eq!(glyph('猫').ink().unwrap().image, glyph(MISSING).ink().unwrap().image);
    }
}
