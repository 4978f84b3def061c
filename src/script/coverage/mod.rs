//! Which lines of a script can run, and how often each has.

mod bytecode;

use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

pub use bytecode::FunctionLine;

/// How often each line has run, by the path of its file.
#[derive(Clone, Debug, Default)]
pub struct LineCounts {
    files: FxHashMap<Vec<u8>, FxHashMap<FunctionLine, u64>>,
    /// Files whose lines are no longer those on disk.
    edited: BTreeSet<Vec<u8>>,
}

impl LineCounts {
    pub fn add(&mut self, path: &[u8], place: FunctionLine, times: u64) {
        if self.edited.contains(path) {
            return;
        }
        match self.files.get_mut(path) {
            Some(counts) => *counts.entry(place).or_default() += times,
            None => drop(self.files.insert(path.to_vec(), FxHashMap::from_iter([(place, times)]))),
        }
    }

    pub fn merge(&mut self, other: &LineCounts) {
        for (path, counts) in &other.files {
            counts.iter().for_each(|(&place, &times)| self.add(path, place, times));
        }
    }

    pub fn stop_counting(&mut self, path: &str) {
        self.edited.insert(path.into());
    }

    /// The count for each line of a file that can run, given its source and what that compiles to.
    /// A line counts as run only if every function with code on it has run that code.
    pub fn by_line(&self, path: &str, source: &str, dump: &[u8]) -> Option<BTreeMap<u32, u64>> {
        let (counts, source) = (self.files.get(path.as_bytes()), source.replace("\r\n", "\n"));
        let texts: Vec<&str> = source.split(['\n', '\r']).collect();
        let mut lines = BTreeMap::new();
        for place in bytecode::lines_with_code(dump)? {
            if !texts.get(place.line as usize - 1).is_some_and(|text| only_closes(text)) {
                let times = counts.and_then(|counts| counts.get(&place)).copied().unwrap_or(0);
                let total: &mut u64 = lines.entry(place.line).or_insert(times);
                *total = if times == 0 || *total == 0 { 0 } else { times.max(*total) };
            }
        }
        Some(lines)
    }
}

/// Whether a line has only such as `end`, `else` and `})`. Lua files some instructions there that may never run, and
/// others that run without the block above.
fn only_closes(line: &str) -> bool {
    let code = if line.contains("--[") { line } else { line.split("--").next().unwrap_or(line) };
    code.split(|glyph: char| glyph.is_whitespace() || ")},;".contains(glyph))
        .all(|word| matches!(word, "" | "end" | "else"))
}
