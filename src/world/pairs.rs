//! The pairs of entities that are near each other and whose masks match, with what is under way between them.

use super::{BodyFlags, Handle, Slot, World};
use crate::geometry::Xy;

/// A heap of entities in one place makes pairs by the square of their number.
const MAX_PAIRS: usize = 4_000_000;

#[derive(Clone, Copy, Debug)]
pub struct Pair {
    /// The older, then the newer. Each array below is indexed alike.
    pub members: [Handle; 2],
    /// When each one's touch of the other began, on its own clock, plus one; 0 while there is none.
    pub since: [u32; 2],
    /// The side of the older that the newer came from.
    pub side: Xy<i8>,
    /// Whether their bodies overlapped when last looked at.
    pub overlapped: bool,
    /// Whether each one's hit boxes were on the other when last looked at.
    pub striking: [bool; 2],
}

impl Pair {
    #[inline]
    pub fn slots(&self) -> [Slot; 2] {
        [self.members[0].slot, self.members[1].slot]
    }

    #[inline]
    pub fn is_touching(&self, member: usize) -> bool {
        self.since[member] != 0
    }

    #[inline]
    fn key(&self) -> (u64, u64) {
        (self.members[0].id, self.members[1].id)
    }

    fn is_active(&self) -> bool {
        self.since != [0, 0] || self.overlapped || self.striking != [false, false]
    }
}

#[derive(Default)]
pub struct Pairs {
    /// By older id, then newer: the order in which touches are delivered.
    pub list: Vec<Pair>,
    stale: Vec<Handle>,
    spare: Vec<Pair>,
    /// Why the list could not be brought up to date, until it is reported.
    pub overflow: Option<String>,
}

impl World {
    /// Whether `spare` or `hit_once` keeps one entity from striking another.
    pub fn is_sparing(&self, striker: Slot, target: Slot) -> bool {
        let id = self.identity(target).id;
        self.relations(striker).is_some_and(|relations| {
            relations.spared.iter().any(|&(spared, until)| spared == id && self.now(striker) < until)
                || (self.combat(striker).hit_once && relations.struck.contains(&id))
        })
    }

    pub(super) fn mark_pairs_stale(&mut self, slot: Slot) {
        let masks = self.masks(slot);
        if masks.groups | masks.collides_with | masks.hits != 0 && !self.body(slot).is(BodyFlags::STALE_PAIRS) {
            self.body_mut(slot).flags.insert(BodyFlags::STALE_PAIRS);
            self.pairs.stale.push(self.handle(slot));
        }
    }

    /// Brings the list up to date. Only bodies that left their loose box or changed a mask are looked up again.
    pub fn refresh_pairs(&mut self) {
        self.pairs.overflow = None;
        if self.pairs.stale.is_empty() {
            return;
        }
        let stale: Vec<Slot> = self.pairs.stale.iter().filter_map(|&handle| self.find(handle)).collect();
        let is_settled = |pair: &&Pair| !pair.slots().iter().any(|&slot| self.body(slot).is(BodyFlags::STALE_PAIRS));
        let is_crowded = self.pairs.list.len() > MAX_PAIRS / 4;
        let settled = if is_crowded { self.pairs.list.iter().filter(is_settled).count() } else { 0 };
        let mut found = Vec::new();
        for &slot in &stale {
            self.find_pairs(slot, &mut found);
            if settled + found.len() > MAX_PAIRS {
                let culprit = self.describe(slot);
                self.pairs.overflow = Some(format!(
                    "the entities heaped around {culprit} are over the limit of 4,000,000 touching pairs"
                ));
                return;
            }
        }
        self.pairs.stale.clear();
        found.sort_unstable_by_key(Pair::key);

        let mut merged = std::mem::take(&mut self.pairs.spare);
        merged.clear();
        let mut found = found.into_iter().peekable();
        for old in &self.pairs.list {
            merged.extend(std::iter::from_fn(|| found.next_if(|new| new.key() < old.key())));
            let found_again = found.next_if(|new| new.key() == old.key()).is_some();
            if found_again
                || old.is_active()
                || !old.slots().iter().any(|&slot| self.body(slot).is(BodyFlags::STALE_PAIRS))
            {
                merged.push(*old);
            }
        }
        merged.extend(found);
        self.pairs.spare = std::mem::replace(&mut self.pairs.list, merged);
        for slot in stale {
            self.body_mut(slot).flags.remove(BodyFlags::STALE_PAIRS);
        }
    }

    fn find_pairs(&self, slot: Slot, found: &mut Vec<Pair>) {
        let (own, masks) = (self.handle(slot), self.masks(slot));
        let (groups, seeks) = (masks.groups, masks.collides_with | masks.hits);
        self.each_near(
            &self.body(slot).bounds,
            |tag| (tag.groups & seeks) | (tag.seeks & groups) != 0,
            |near| {
                let other = self.handle(near);
                // When both are stale, the older one reports the pair.
                if own.id < other.id || !self.body(near).is(BodyFlags::STALE_PAIRS) {
                    let members = [own.min(other), own.max(other)];
                    found.push(Pair {
                        members,
                        since: [0; 2],
                        side: Xy::default(),
                        overlapped: false,
                        striking: [false; 2],
                    });
                }
            },
        );
    }

    /// Whether `toucher` is between an `on_enter` and an `on_exit` for `other`.
    pub fn is_touching(&self, toucher: Slot, other: Slot) -> bool {
        let (own, other) = (self.identity(toucher).id, self.identity(other).id);
        let index = self.pairs.list.binary_search_by_key(&(own.min(other), own.max(other)), Pair::key);
        index.is_ok_and(|index| self.pairs.list[index].is_touching(usize::from(own > other)))
    }
}
