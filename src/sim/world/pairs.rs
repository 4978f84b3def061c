//! The pairs of entities that are near each other and whose masks match, with what is under way between them.

use super::{Handle, Slot, SlotSet, World};
use crate::base::geometry::Xy;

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
    /// Whether their masks let either touch the other, and strike it. A phase need not look up the bodies of the rest.
    pub may_touch: bool,
    pub may_strike: bool,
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

    #[inline]
    pub fn is_of_any(&self, slots: &SlotSet) -> bool {
        self.members.iter().any(|member| slots.has(member.slot))
    }

    fn is_active(&self) -> bool {
        self.since != [0, 0] || self.overlapped || self.striking != [false, false]
    }
}

#[derive(Clone, Default)]
pub struct Pairs {
    /// By older id, then newer: the order in which touches are delivered.
    pub list: Vec<Pair>,
    /// The entities whose bounds or masks have changed since their pairs were found.
    stale: Vec<Handle>,
    is_stale: SlotSet,
    /// Why the list could not be brought up to date, until it is reported.
    pub overflow: Option<String>,
}

impl Pairs {
    /// Drops the pairs of entities that have been removed.
    pub(super) fn forget(&mut self, removed: &[Slot]) {
        removed.iter().for_each(|&slot| self.is_stale.remove(slot));
        let removed = SlotSet::from(removed);
        self.list.retain(|pair| !pair.is_of_any(&removed));
    }

    /// Puts `found`, which is in order, in place of the stale entities' pairs, and keeps whatever is under way.
    fn merge(&mut self, found: &mut Vec<Pair>) {
        let (mut read, mut new) = (0, 0);
        self.list.retain_mut(|old| {
            if !old.is_of_any(&self.is_stale) {
                return true;
            }
            while found.get(read).is_some_and(|pair| pair.key() < old.key()) {
                found[new] = found[read];
                (read, new) = (read + 1, new + 1);
            }
            let Some(again) = found.get(read).filter(|pair| pair.key() == old.key()) else { return old.is_active() };
            (old.may_touch, old.may_strike, read) = (again.may_touch, again.may_strike, read + 1);
            true
        });
        found.drain(new..read);

        // From the back, so that no second list is needed.
        let mut old = self.list.len();
        self.list.extend_from_slice(found);
        for (newcomers_before, pair) in found.iter().enumerate().rev() {
            while old > 0 && self.list[old - 1].key() > pair.key() {
                self.list[old + newcomers_before] = self.list[old - 1];
                old -= 1;
            }
            self.list[old + newcomers_before] = *pair;
        }
    }
}

impl World {
    /// Whether `spare` or `hit_once` keeps one entity from striking another.
    pub fn is_sparing(&self, striker: Slot, target: Slot) -> bool {
        let id = self.identity(target).id;
        self.relations(striker).is_some_and(|relations| {
            relations.spared.get(&id).is_some_and(|&until| self.now(striker) < until)
                || (self.combat(striker).hit_once && relations.struck.contains(&id))
        })
    }

    pub(super) fn mark_pairs_stale(&mut self, slot: Slot) {
        let masks = self.masks(slot);
        if masks.groups | masks.collides_with | masks.hits != 0 && !self.pairs.is_stale.has(slot) {
            self.pairs.is_stale.insert(slot);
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
        let is_settled = |pair: &&Pair| !pair.is_of_any(&self.pairs.is_stale);
        let is_crowded = self.pairs.list.len() > MAX_PAIRS / 4;
        let settled = if is_crowded { self.pairs.list.iter().filter(is_settled).count() } else { 0 };
        let mut found = Vec::new();
        let bound = self.begin_bound();
        let culprit = stale.iter().take_while(|&&slot| self.may_work_on(slot)).find(|&&slot| {
            self.find_pairs(slot, &mut found);
            settled + found.len() > MAX_PAIRS
        });
        let too_many = culprit.map(|&slot| {
            format!("the entities heaped around {} are over the limit of 4,000,000 touching pairs", self.describe(slot))
        });
        self.pairs.overflow = self.end_bound(bound).err().or(too_many);
        if self.pairs.overflow.is_some() {
            return;
        }
        self.pairs.stale.clear();
        found.sort_unstable_by_key(Pair::key);
        self.pairs.merge(&mut found);
        stale.into_iter().for_each(|slot| self.pairs.is_stale.remove(slot));
    }

    fn find_pairs(&self, slot: Slot, found: &mut Vec<Pair>) {
        let (own, masks) = (self.handle(slot), self.masks(slot));
        let (groups, seeks) = (masks.groups, masks.collides_with | masks.hits);
        if self.is_asleep(slot) {
            return;
        }
        self.each_near(
            &self.body(slot).bounds.rect(),
            |tag| !tag.asleep && (tag.groups & seeks) | (tag.seeks & groups) != 0,
            |near| {
                let other = self.handle(near);
                // When both are stale, the older one reports the pair.
                if own.id < other.id || !self.pairs.is_stale.has(near) {
                    let (members, theirs) = ([own.min(other), own.max(other)], self.masks(near));
                    found.push(Pair {
                        members,
                        since: [0; 2],
                        side: Xy::default(),
                        overlapped: false,
                        striking: [false; 2],
                        may_touch: (masks.collides_with & theirs.groups) | (theirs.collides_with & groups) != 0,
                        may_strike: (masks.hits & theirs.groups) | (theirs.hits & groups) != 0,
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
