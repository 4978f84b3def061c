//! Entities that keep an offset from a parent.

use super::{BodyFlags, STEPS_FOR_A_FIND, Slot, SlotSet, World};
use crate::base::geometry::{Point, Rect};

impl World {
    #[inline]
    pub fn parent(&self, slot: Slot) -> Option<Slot> {
        self.relations(slot)?.attachment.map(|(parent, _)| parent)
    }

    /// The entity itself, its parent, that one's parent, and so on.
    pub fn lineage(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        std::iter::successors(Some(slot), |&child| self.parent(child)).inspect(|_| self.spend(1))
    }

    pub fn attach(&mut self, child: Slot, parent: Slot, offset: Point) -> Result<(), String> {
        let has_children = self.body(child).is(BodyFlags::HAS_CHILDREN);
        if child == parent || (has_children && self.lineage(parent).any(|ancestor| ancestor == child)) {
            let (child, parent) = (self.describe(child), self.describe(parent));
            return Err(format!("attaching {child} to {parent} would make a loop: it would be its own parent"));
        }
        self.detach(child);
        self.relations_mut(child).attachment = Some((parent, offset));
        self.relations_mut(parent).children.push(child);
        self.body_mut(parent).flags.insert(BodyFlags::HAS_CHILDREN);
        self.body_mut(child).flags.insert(BodyFlags::ATTACHED);
        self.role_changed(child);
        self.place_descendants(vec![child]);
        Ok(())
    }

    pub fn detach(&mut self, child: Slot) {
        let Some(parent) = self.parent(child) else { return };
        self.disown(parent, |sibling| sibling == child);
        self.set_free(child);
    }

    /// Parts entities that are about to be removed from their parents and children. Each family is gone through
    /// once, however many of it leave.
    pub(super) fn cut_ties(&mut self, slots: &[Slot]) {
        let mut parents: Vec<Slot> = slots.iter().filter_map(|&slot| self.parent(slot)).collect();
        let children: Vec<Slot> = slots.iter().flat_map(|&slot| self.children(slot)).copied().collect();
        if parents.is_empty() && children.is_empty() {
            return;
        }
        // A parent that loses its last solid moves at another point in the phase.
        self.movers_version += 1;
        let leaving = SlotSet::from(slots);
        parents.sort_unstable();
        parents.dedup();
        parents.into_iter().for_each(|parent| self.disown(parent, |child| leaving.has(child)));
        children.into_iter().filter(|&child| !leaving.has(child)).for_each(|orphan| self.set_free(orphan));
    }

    fn disown(&mut self, parent: Slot, leaves: impl Fn(Slot) -> bool) {
        let children = &mut self.relations_mut(parent).children;
        children.retain(|&child| !leaves(child));
        let any_left = !children.is_empty();
        self.body_mut(parent).flags.set(BodyFlags::HAS_CHILDREN, any_left);
    }

    fn set_free(&mut self, child: Slot) {
        self.relations_mut(child).attachment = None;
        self.body_mut(child).flags.remove(BodyFlags::ATTACHED);
        self.role_changed(child);
    }

    pub fn children(&self, slot: Slot) -> &[Slot] {
        self.relations(slot).map_or(&[], |relations| &relations.children)
    }

    #[inline(always)]
    pub(super) fn bring_children(&mut self, parent: Slot) {
        if self.body(parent).is(BodyFlags::HAS_CHILDREN) {
            self.place_children(parent);
        }
    }

    #[inline(never)]
    fn place_children(&mut self, parent: Slot) {
        self.place_descendants(self.children(parent).to_vec());
    }

    /// A child travels as far as its parent did, so turning round is a jump rather than a sweep through the parent.
    pub(super) fn place_descendants(&mut self, mut pending: Vec<Slot>) {
        while let Some(child) = pending.pop() {
            let Some((parent, offset)) = self.relations(child).and_then(|relations| relations.attachment) else {
                continue;
            };
            self.spend(STEPS_FOR_A_FIND);
            let parent = self.body(parent);
            let rect = parent.place(&Rect::new(offset, self.body(child).rect.size()));
            let (travel, faces_left) = (parent.rect.min - parent.start, parent.is(BodyFlags::FACES_LEFT));
            let body = self.body_mut(child);
            (body.rect, body.start) = (rect, rect.min - travel);
            body.flags.set(BodyFlags::FACES_LEFT, faces_left);
            if !body.bounds.contains(&body.extent()) {
                self.refit(child);
            }
            pending.extend_from_slice(self.children(child));
        }
    }
}
