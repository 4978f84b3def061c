//! Things that are probably mistakes, each reported once.

use crate::base::{Problem, spelling};
use crate::sim::world::{Groups, TILES};
use std::collections::{BTreeMap, BTreeSet};

/// A script that makes up a new name each tick must not fill the memory.
const MOST_REMEMBERED: usize = 1000;

#[derive(Clone, Default)]
pub struct Warnings {
    seen: BTreeSet<Problem>,
    fresh: Vec<Problem>,
    fresh_hints: Vec<Problem>,
    /// The bits of the groups that some type or entity has been put in.
    pub joined_groups: u64,
    /// The groups looked for, with the first place that did until it has been checked.
    sought_groups: BTreeMap<String, Option<Problem>>,
    unchecked: bool,
}

impl Warnings {
    pub fn add(&mut self, warning: Problem) {
        if self.is_new(&warning) {
            self.fresh.push(warning);
        }
    }

    /// For what may well be meant, and so does not fail `ledge check --strict`.
    pub fn add_hint(&mut self, hint: Problem) {
        if self.is_new(&hint) {
            self.fresh_hints.push(hint);
        }
    }

    fn is_new(&mut self, problem: &Problem) -> bool {
        self.seen.len() < MOST_REMEMBERED && self.seen.insert(problem.clone())
    }

    /// The warnings and the hints added since the last call.
    pub fn take(&mut self) -> (Vec<Problem>, Vec<Problem>) {
        (std::mem::take(&mut self.fresh), std::mem::take(&mut self.fresh_hints))
    }

    pub fn is_new_group(&self, name: &str) -> bool {
        name != TILES && self.sought_groups.len() < MOST_REMEMBERED && !self.sought_groups.contains_key(name)
    }

    pub fn seek_group(&mut self, name: &str, place: Problem) {
        self.sought_groups.insert(name.to_owned(), Some(place));
        self.unchecked = true;
    }

    /// Warns of the groups looked for that nothing is in. It waits for this call, since members may come later.
    pub fn check_groups(&mut self, groups: &Groups) {
        if !std::mem::take(&mut self.unchecked) {
            return;
        }
        let sought: Vec<_> =
            self.sought_groups.iter_mut().filter_map(|(name, place)| Some((name.clone(), place.take()?))).collect();
        for (name, place) in sought {
            if groups.find(&name).is_none_or(|bit| bit & self.joined_groups == 0) {
                let nearest = spelling::nearest(&name, groups.names_in(self.joined_groups).chain([TILES]));
                let hint = nearest.map(|other| format!(" (did you mean \"{other}\"?)")).unwrap_or_default();
                self.add(place.saying(format!("no type is in the group \"{name}\"{hint}")));
            }
        }
    }
}
