//! Entities that keep an offset from a parent.

use super::{Attachment, BodyFlags, BodyKind, STEPS_FOR_A_FIND, Slot, SlotSet, World};
use crate::base::geometry::{Point, Rect};

impl World {
    #[inline]
    pub fn parent(&self, slot: Slot) -> Option<Slot> {
        self.attachment(slot).map(|attachment| attachment.parent)
    }

    #[inline]
    pub fn attachment(&self, slot: Slot) -> Option<Attachment> {
        self.relations(slot)?.attachment
    }

    /// Where an attached entity's offset puts it.
    pub fn place_on_parent(&self, child: Slot) -> Option<Rect> {
        let Attachment { parent, offset, .. } = self.attachment(child)?;
        Some(self.body(parent).place(&Rect::new(offset, self.body(child).rect.size())))
    }

    /// The entity itself, its parent, that one's parent, and so on.
    pub fn lineage(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        std::iter::successors(Some(slot), |&child| self.parent(child)).inspect(|_| self.spend(1))
    }

    /// Fails if it would make a loop. A child that collides is not moved here: `physics` brings it to its offset.
    pub fn attach(&mut self, child: Slot, attachment: Attachment) -> Result<(), String> {
        let (parent, has_children) = (attachment.parent, self.body(child).is(BodyFlags::HAS_CHILDREN));
        if child == parent || (has_children && self.lineage(parent).any(|ancestor| ancestor == child)) {
            let (child, parent) = (self.describe(child), self.describe(parent));
            return Err(format!("attaching {child} to {parent} would make a loop: it would be its own parent"));
        }
        let old = self.attachment(child).filter(|old| old.parent == parent && !old.collides && !attachment.collides);
        self.detach(child);
        self.relations_mut(child).attachment = Some(attachment);
        self.relations_mut(parent).children.push(child);
        self.body_mut(parent).flags.insert(BodyFlags::HAS_CHILDREN);
        if attachment.collides {
            let body = self.body_mut(child);
            body.flags.insert(BodyFlags::HELD);
            body.ground = None;
            self.relations_mut(child).kind_when_free = std::mem::replace(&mut body.kind, BodyKind::Dynamic);
        } else {
            self.body_mut(child).flags.insert(BodyFlags::ATTACHED);
            self.bring_held(child, self.place_on_parent(child).unwrap_or_default().min - self.body(child).rect.min);
        }
        self.role_changed(child);
        self.place_descendants(vec![child]);
        match old {
            Some(old) => self.note_old_offset(child, old.offset),
            None => self.cut_swing(child),
        }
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
        if self.body(child).is(BodyFlags::HELD) {
            self.body_mut(child).kind = self.relations_mut(child).kind_when_free;
        }
        self.body_mut(child).flags.remove(BodyFlags::ATTACHED | BodyFlags::HELD);
        self.role_changed(child);
    }

    pub fn children(&self, slot: Slot) -> &[Slot] {
        self.relations(slot).map_or(&[], |relations| &relations.children)
    }

    /// Takes along, by `offset`, the held bodies below a parent that is about to jump so far.
    pub(super) fn bring_held(&mut self, parent: Slot, offset: Point) {
        if !self.body(parent).is(BodyFlags::HAS_CHILDREN) {
            return;
        }
        let mut pending = self.children(parent).to_vec();
        while let Some(child) = pending.pop() {
            pending.extend_from_slice(self.children(child));
            let body = self.body_mut(child);
            if body.is(BodyFlags::HELD) {
                (body.rect, body.start) = (body.rect.shifted(offset), body.rect.min + offset);
                self.release(child);
                self.keep_in_bounds(child);
                self.strayed.push(self.handle(child));
            }
        }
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

    /// Puts children at their offsets. A child's path is as long as its parent's, so when the parent turns round, the
    /// child jumps across and does not sweep through it.
    pub(super) fn place_descendants(&mut self, mut pending: Vec<Slot>) {
        while let Some(child) = pending.pop() {
            let Some(Attachment { parent, offset, collides, own_facing, .. }) = self.attachment(child) else {
                continue;
            };
            self.spend(STEPS_FOR_A_FIND);
            let parent = self.body(parent);
            let rect = parent.place(&Rect::new(offset, self.body(child).rect.size()));
            let (travel, flags) = (parent.rect.min - parent.start, parent.flags);
            if !own_facing {
                self.set_mirroring(child, flags);
            }
            if !collides {
                let body = self.body_mut(child);
                (body.rect, body.start) = (rect, rect.min - travel);
                if !body.bounds.contains(&body.extent()) {
                    self.refit(child);
                }
            }
            pending.extend_from_slice(self.children(child));
        }
    }
}
