//! Where an entity's hitboxes and hurtbox are, and where they have swung from.

use super::{Slot, SwungFrom, World};
use crate::base::geometry::{Area, Hitbox, Point, Rect, Units};
use crate::sim::collision::Swing;

impl World {
    #[inline]
    fn place_hitbox(&self, slot: Slot, hitbox: &Hitbox) -> Area {
        let area = hitbox.area(self.body(slot).rect.size());
        Area { core: self.body(slot).place(&area.core), ..area }
    }

    #[inline]
    pub fn hurtbox(&self, slot: Slot) -> Area {
        self.combat(slot)
            .hurtbox
            .as_ref()
            .map_or(self.body(slot).rect.into(), |hurtbox| self.place_hitbox(slot, hurtbox))
    }

    /// Its hit boxes, or with none, its body stretched by `reach` as a cross.
    #[inline]
    pub fn hitboxes(&self, slot: Slot) -> impl Iterator<Item = Area> {
        let (body, combat) = (self.body(slot), self.combat(slot));
        let given = combat.hitboxes.as_deref().unwrap_or_default();
        let arms = if !given.is_empty() {
            0
        } else if combat.reach == 0 {
            1
        } else {
            2
        };
        let cross = [body.rect.grown(combat.reach, 0), body.rect.grown(0, combat.reach)];
        given
            .iter()
            .map(move |hitbox| self.place_hitbox(slot, hitbox))
            .chain(cross.into_iter().take(arms).map(Area::from))
    }

    #[inline]
    pub fn swung_from(&self, slot: Slot) -> Option<&SwungFrom> {
        self.combat(slot).swung_from.as_deref().filter(|from| from.round == self.hit_rounds && !from.cut)
    }

    /// How one of its [`World::hitboxes`] has moved since the last hits, other than with the body that bears it.
    /// One that has changed its size is another box, and has come from nowhere.
    pub fn swing(&self, slot: Slot, index: usize) -> Option<Swing> {
        let from = self.swung_from(slot)?;
        let center = |rect: Rect| (rect.min + rect.max).map(|twice| twice / 2);
        let mut swing = Swing { back: Point::default(), pivot: center(self.body(slot).rect) };
        if let (Some(old), Some(new)) = (&from.hitboxes, &self.combat(slot).hitboxes) {
            let [old, new] = [old.get(index).filter(|_| old.len() == new.len())?, &new[index]];
            let [old, new] = [old, new].map(|hitbox| self.place_hitbox(slot, hitbox));
            swing.back = old.core.min - new.core.min;
            (new.shifted(swing.back) == old).then_some(())?;
        }
        if let Some((old, now)) = from.offset.zip(self.attachment(slot)).filter(|(old, now)| *old != now.offset) {
            let parent = self.body(now.parent);
            let back = (old - now.offset) * Point::new(parent.facing(), parent.down());
            swing = Swing { back: swing.back + back, pivot: center(parent.rect) };
        }
        (swing.back != Point::default()).then_some(swing)
    }

    /// `None` where nothing swings: under `api: 1`, and for an entity that is being made or strikes nothing.
    fn swung_from_mut(&mut self, slot: Slot) -> Option<&mut SwungFrom> {
        if self.rules.api < 2 || self.assembling == Some(slot) || self.masks(slot).hits == 0 {
            return None;
        }
        let round = self.hit_rounds;
        let from = self.combat_mut(slot).swung_from.get_or_insert_default();
        if from.round != round {
            **from = SwungFrom { round, ..SwungFrom::default() };
        }
        Some(from)
    }

    /// To be called before an entity's hitboxes change.
    pub(super) fn note_old_hitboxes(&mut self, slot: Slot) {
        let old = self.combat(slot).hitboxes.clone().unwrap_or_default();
        if let Some(from) = self.swung_from_mut(slot) {
            from.hitboxes.get_or_insert(old);
        }
    }

    /// To be called when an entity has been attached to the same parent again.
    pub(super) fn note_old_offset(&mut self, slot: Slot, old: Point) {
        if let Some(from) = self.swung_from_mut(slot) {
            from.offset.get_or_insert(old);
            self.measure_overhang(slot);
        }
    }

    pub(super) fn cut_swing(&mut self, slot: Slot) {
        if let Some(from) = self.swung_from_mut(slot) {
            from.cut = true;
        }
    }

    pub(super) fn measure_overhang(&mut self, slot: Slot) {
        let (combat, size) = (self.combat(slot), self.body(slot).rect.size());
        let given = combat.hitboxes.as_deref().unwrap_or_default();
        let boxes = given.iter().chain(combat.hurtbox.as_deref()).map(|hitbox| hitbox.area(size).bounds());
        let sides = boxes.flat_map(|rect| [-rect.min.x, -rect.min.y, rect.max.x - size.x, rect.max.y - size.y]);
        // No point of an arc of under half a circle is further from its end than its start is.
        let swings = (0..given.len().max(1)).filter_map(|index| self.swing(slot, index));
        let swung = swings.map(|swing| swing.back.x.abs() + swing.back.y.abs()).max().unwrap_or(0);
        self.body_mut(slot).overhang = sides.fold(combat.reach, Units::max) + swung;
        self.refit(slot);
    }
}
