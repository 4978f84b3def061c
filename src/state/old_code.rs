//! What edits have replaced in this level, which tasks and closures may still be running.
//!
//! Lua numbers its tables, functions, coroutines and compiled code as it makes them. That number is a *birth*, and
//! serves here as a clock.

use crate::assets::Files;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct OldCode {
    /// Oldest first.
    replaced: Vec<Replaced>,
    /// How many steps the level has begun.
    pub steps: usize,
    /// The birth of the oldest task or closure's timer that has failed in the last step.
    pub failed: Option<i64>,
}

#[derive(Clone)]
struct Replaced {
    path: String,
    /// The last birth before the edit.
    until: i64,
    bytes: Arc<[u8]>,
}

impl OldCode {
    /// `old` were the files until the birth `until`, and then those at `changed` were edited.
    pub fn note(&mut self, old: &Files, changed: &BTreeSet<String>, until: i64) {
        let is_code = |path: &&String| ["scripts/", "vendor/", "content/data/"].iter().any(|it| path.starts_with(it));
        let replaced = |path: &String| Some(Replaced { path: path.clone(), until, bytes: old.bytes(path).ok()? });
        self.replaced.extend(changed.iter().filter(is_code).filter_map(replaced));
    }

    /// The files that were otherwise at `birth` than they are in `files`, as they were then.
    pub fn at(&self, birth: i64, files: &Files) -> BTreeMap<&str, &[u8]> {
        let later = self.replaced.iter().rev().take_while(|it| it.until >= birth);
        let mut then: BTreeMap<&str, &[u8]> = later.map(|it| (&*it.path, &*it.bytes)).collect();
        then.retain(|path, bytes| files.bytes(path).ok().is_none_or(|now| *now != **bytes));
        then
    }

    /// The last birth before the edit that came first after `birth`.
    pub fn next_edit(&self, birth: i64) -> Option<i64> {
        self.replaced.iter().map(|it| it.until).find(|&until| until >= birth)
    }
}
