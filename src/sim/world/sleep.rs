//! Rooms as the world sees them: which one is current, and who sleeps outside it.
//!
//! A sleeper is on no roster and in no new pair, and its clock stands still. It stays in the grid, so queries find it
//! and a solid one still blocks.

use super::{BodyFlags, Handle, Pace, Slot, World};
use crate::base::geometry::Rect;
use crate::sim::floor_plan::FloorPlan;
use rustc_hash::FxHashMap;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Rooms {
    pub plan: Rc<FloorPlan>,
    /// `None` with no rooms, and until the level has started.
    pub current: Option<usize>,
    /// The entities that are awake. It may still list some that have been removed.
    awake: Vec<Handle>,
    /// Sleepers that may have been given a reason to wake.
    stirred: Vec<Handle>,
    /// Whether an entity has been spawned or stirred since the last look.
    pub is_unsettled: bool,
    /// Those that have just woken, and have never had a tick.
    pub(super) joining: Vec<Handle>,
    /// By placement: its last entity, and whether that has `resets_with_room`. Snapshots share it.
    placed: Rc<FxHashMap<Arc<str>, (Handle, bool)>>,
}

impl World {
    #[inline]
    pub fn is_asleep(&self, slot: Slot) -> bool {
        self.identity(slot).pace == Pace::Asleep
    }

    pub fn current_room_area(&self) -> Option<Rect> {
        self.rooms.current.map(|room| self.rooms.plan.area(room))
    }

    /// Puts another plan in force, after which everyone is looked at again.
    pub fn set_floor_plan(&mut self, plan: Rc<FloorPlan>, current: Option<usize>) {
        let everyone = self.oldest_first().into_iter().map(|slot| self.handle(slot));
        (self.rooms.stirred, self.rooms.awake) = everyone.partition(|handle| self.is_asleep(handle.slot));
        (self.rooms.plan, self.rooms.current, self.rooms.is_unsettled) = (plan, current, true);
        if self.rooms.plan.is_empty() {
            std::mem::take(&mut self.rooms.stirred).into_iter().for_each(|sleeper| self.wake(sleeper.slot));
            (self.rooms.awake, self.rooms.is_unsettled) = Default::default();
        }
    }

    pub(super) fn note_spawn(&mut self, slot: Slot) {
        if !self.rooms.plan.is_empty() {
            self.rooms.awake.push(self.handle(slot));
            self.rooms.is_unsettled = true;
        }
    }

    /// To be called when something about an entity changes that may wake it.
    #[inline]
    pub(super) fn stir(&mut self, slot: Slot) {
        if self.is_asleep(slot) && self.rooms.stirred.last() != Some(&self.handle(slot)) {
            self.rooms.stirred.push(self.handle(slot));
            self.rooms.is_unsettled = true;
        }
    }

    pub fn set_placement(&mut self, slot: Slot, key: Arc<str>) {
        self.relations_mut(slot).placement = Some(key);
        self.note_placement(slot);
    }

    pub(super) fn note_placement(&mut self, slot: Slot) {
        let Some(relations) = self.relations(slot) else { return };
        let entry = (self.handle(slot), relations.resets_with_room);
        if let Some(key) = relations.placement.clone() {
            Rc::make_mut(&mut self.rooms.placed).insert(key, entry);
        }
    }

    /// The living entity that has a placement.
    pub fn placed_at(&self, key: &str) -> Option<Slot> {
        let has_it = |slot| self.relations(slot).is_some_and(|it| it.placement.as_deref() == Some(key));
        self.find(self.rooms.placed.get(key)?.0).filter(|&slot| self.identity(slot).alive && has_it(slot))
    }

    /// Whether a placement's last entity, dead or not, has `resets_with_room`.
    pub fn resets_with_room(&self, key: &str) -> bool {
        self.rooms.placed.get(key).is_some_and(|&(_, resets)| resets)
    }

    fn root_of(&self, slot: Slot) -> Slot {
        self.lineage(slot).last().unwrap_or(slot)
    }

    /// The roots of the families that stay awake for the sake of the `followed`: their own, and those that they ride.
    pub fn companions_of(&self, followed: &[Slot]) -> Vec<Slot> {
        let mut roots = Vec::new();
        for &subject in followed {
            let mut next = Some(subject);
            while let Some(slot) = next.filter(|&slot| !roots.contains(&self.root_of(slot))) {
                roots.push(self.root_of(slot));
                next = self.body(self.root_of(slot)).ground.and_then(|ground| ground.entity());
            }
        }
        roots
    }

    pub fn is_among(&self, slot: Slot, companions: &[Slot]) -> bool {
        companions.contains(&self.root_of(slot))
    }

    fn belongs_awake(&self, slot: Slot, area: &Rect, companions: &[Slot]) -> bool {
        let root = self.root_of(slot);
        self.body(root).rect.overlaps(area)
            || companions.contains(&root)
            || self.lineage(slot).any(|it| self.relations(it).is_some_and(|relations| relations.stays_awake))
    }

    /// Wakes those that belong awake, and returns those that should now sleep, oldest first.
    ///
    /// Until the room `has_changed`, one that strays into no room at all stays awake, to fall back in or out of the level.
    pub fn sort_out_sleepers(&mut self, companions: &[Slot], has_changed: bool) -> Vec<Slot> {
        let Some(area) = self.current_room_area() else { return Vec::new() };
        let stirred = std::mem::take(&mut self.rooms.stirred).into_iter().filter_map(|handle| self.find(handle));
        let mut candidates: Vec<Slot> =
            stirred.chain(companions.iter().copied().filter(|&it| self.is_asleep(it))).collect();
        if has_changed {
            self.each_near(&area, |tag| tag.asleep, |slot| candidates.push(slot));
            self.sort_by_age(&mut candidates);
        }
        let mut next = 0;
        while let Some(&slot) = candidates.get(next) {
            if self.is_asleep(slot) && self.identity(slot).alive && self.belongs_awake(slot, &area, companions) {
                self.wake(slot);
                candidates.extend_from_slice(self.children(slot));
            }
            next += 1;
        }
        let (mut awake, mut drowsy) = (std::mem::take(&mut self.rooms.awake), Vec::new());
        awake.retain(|&handle| {
            let Some(slot) = self.find(handle) else { return false };
            let body = self.body(slot);
            let stays = body.rect.overlaps(&area) && !body.is(BodyFlags::ATTACHED | BodyFlags::HELD)
                || self.belongs_awake(slot, &area, companions)
                || !has_changed && self.rooms.plan.overlapping(&self.body(self.root_of(slot)).rect).is_empty();
            drowsy.extend((!stays).then_some(slot));
            stays
        });
        (self.rooms.awake, self.rooms.is_unsettled) = (awake, false);
        self.sort_by_age(&mut drowsy);
        drowsy
    }

    pub fn put_to_sleep(&mut self, slot: Slot) {
        self.set_pace(slot, Pace::Asleep);
        let is_new = self.identity(slot).id >= self.first_newcomer;
        let body = self.body_mut(slot);
        body.start = body.rect.min;
        body.flags.set(BodyFlags::SLEPT_FROM_BIRTH, is_new);
        self.enrol(slot);
        self.refit(slot);
    }

    fn wake(&mut self, slot: Slot) {
        self.set_pace(slot, Pace::Played);
        self.choose_pace(slot);
        self.enrol(slot);
        self.refit(slot);
        let handle = self.handle(slot);
        self.rooms.awake.push(handle);
        if self.body(slot).is(BodyFlags::SLEPT_FROM_BIRTH) && handle.id < self.first_newcomer {
            self.rooms.joining.push(handle);
        }
    }
}
