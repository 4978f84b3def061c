//! Entities that keep an offset from a parent.

use super::{BodyFlags, Slot, World};
use crate::base::geometry::{Point, Rect};

impl World {
    #[inline]
    pub fn parent(&self, slot: Slot) -> Option<Slot> {
        self.relations(slot)?.attachment.map(|(parent, _)| parent)
    }

    /// The entity itself, its parent, that one's parent, and so on.
    pub fn lineage(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        std::iter::successors(Some(slot), |&child| self.parent(child))
    }

    pub fn attach(&mut self, child: Slot, parent: Slot, offset: Point) -> Result<(), String> {
        if self.lineage(parent).any(|ancestor| ancestor == child) {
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
        self.relations_mut(child).attachment = None;
        let siblings = &mut self.relations_mut(parent).children;
        siblings.retain(|&sibling| sibling != child);
        let any_left = !siblings.is_empty();
        self.body_mut(parent).flags.set(BodyFlags::HAS_CHILDREN, any_left);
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
    fn place_descendants(&mut self, mut pending: Vec<Slot>) {
        while let Some(child) = pending.pop() {
            let Some((parent, offset)) = self.relations(child).and_then(|relations| relations.attachment) else {
                continue;
            };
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
