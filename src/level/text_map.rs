//! Maps drawn in text, one glyph a cell.

use super::copy_limit::CopyLimit;
use super::legend::EMOJI_SELECTOR;
use super::{Align, Level};
use crate::assets::Node;
use crate::base::Problem;
use crate::base::geometry::Xy;
use crate::sim::tiles::{Cell, Terrain};
use rustc_hash::FxHashMap;

pub struct TextMap<'a> {
    text: &'a str,
    /// Where the map is. With no file, it is a scene's.
    origin: Problem,
    /// The line of the first row and the columns before each, if the file has the rows just as they are.
    start: Option<(usize, usize)>,
    /// The bytes to drop from the start of each row.
    indent: usize,
}

impl<'a> TextMap<'a> {
    pub fn of_file(path: &str, text: &'a str) -> TextMap<'a> {
        TextMap { text, origin: Problem::in_file(path, ""), start: Some((1, 0)), indent: 0 }
    }

    /// The indent that all its rows share is not part of it.
    pub fn inline(text: &'a str) -> TextMap<'a> {
        let rows = || text.lines().filter(|row| !row.trim().is_empty());
        let first = rows().next().unwrap_or("");
        let shared =
            |row: &str| row.bytes().zip(first.bytes()).take_while(|(a, b)| a == b && b" \t".contains(a)).count();
        TextMap { text, origin: Problem::default(), start: None, indent: rows().map(shared).min().unwrap_or(0) }
    }

    /// `text` is the value of `node`.
    pub fn of_yaml(node: &Node, text: &'a str) -> TextMap<'a> {
        let mut rows = node.source_lines().skip(1).zip(text.lines()).filter(|(_, row)| !row.trim().is_empty());
        let indent = rows.next().and_then(|((_, line), row)| line.strip_suffix(row)).map(str::len);
        let start = node.source_lines().nth(1).map(|(number, _)| number).zip(indent);
        TextMap { text, origin: node.problem(""), start, indent: 0 }
    }

    /// Makes the level's terrain and placements by its legend. Blank lines at either end are not rows.
    pub fn fill(&self, level: &mut Level, types: &[String]) -> Result<(), Problem> {
        let skipped = self.text.lines().take_while(|row| row.trim().is_empty()).count();
        let height = self.text.trim_end().lines().count().saturating_sub(skipped);
        if height == 0 && !self.origin.file.is_empty() {
            level.warnings.push(self.origin.saying("the map is empty: give it at least one row, such as \".\""));
        }
        let rows = || self.text.lines().skip(skipped).take(height).map(|row| self.glyphs(row));
        let count = Xy::new(rows().map(Iterator::count).max().unwrap_or(0), height);
        let size = level.terrain.cell_size();
        let mut terrain = Terrain::new(size, Cell::default(), count).map_err(|message| self.origin.saying(message))?;
        let (mut meanings, mut copy_limit) = (FxHashMap::default(), CopyLimit::default());
        for (y, row) in rows().enumerate() {
            for (x, glyph) in row.enumerate() {
                let here = |message| self.problem(skipped, Xy::new(x, y), message);
                let (id, spawn) = match meanings.get(&glyph) {
                    Some(&meaning) => meaning,
                    None => {
                        let entry = level.legend.entry(glyph).map_err(here)?;
                        entry.spawn.iter().try_for_each(|spawn| spawn.check(types))?;
                        let id = terrain.define(entry.tile(glyph, size)?).map_err(here)?;
                        *meanings.entry(glyph).or_insert((id, entry.spawn.as_ref()))
                    }
                };
                let cell = Cell::new(x as i64, y as i64);
                terrain.lay(cell, id);
                let Some(spawn) = spawn else { continue };
                copy_limit.spend_on(&spawn.fields).map_err(here)?;
                let placement = spawn.place(format!("{x},{y}"), terrain.cell_rect(cell), Align::Bottom);
                placement.add_to(&mut level.placements).map_err(here)?;
            }
        }
        level.terrain = terrain;
        Ok(())
    }

    fn glyphs(&self, row: &'a str) -> impl Iterator<Item = char> + use<'a> {
        let row = if row.trim().is_empty() && self.origin.file.is_empty() { "" } else { &row[self.indent..] };
        row.trim_end_matches(' ').chars().filter(|&glyph| glyph != EMOJI_SELECTOR)
    }

    fn problem(&self, skipped: usize, cell: Xy<usize>, message: String) -> Problem {
        match self.start {
            Some((line, indent)) => {
                self.origin.saying(message).at_line(line + skipped + cell.y).at_column(indent + cell.x + 1)
            }
            None => self.origin.saying(format!("line {}, column {} of the map: {message}", cell.y + 1, cell.x + 1)),
        }
    }
}
