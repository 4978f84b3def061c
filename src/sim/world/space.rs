//! Moving bodies, and keeping the broad phase in step with them.
//!
//! The grid holds a loose box around each body and hears of a body only when it leaves that box, so bodies at rest
//! cost nothing and slow ones little.

use super::{BodyFlags, BodyKind, DT, Masks, STEPS_FOR_A_FIND, STEPS_FOR_A_SEARCH, Slot, Solidity, World};
use crate::base::geometry::{Axis, PX, PixelBox, Point, Rect, Units, to_units};

/// A mover's loose box has this much room all round, and room ahead for some ticks of travel, up to a limit.
const MARGIN: Units = 2 * PX;
const TICKS_AHEAD: f64 = 24.0;
const MOST_AHEAD: Units = 96 * PX;

/// What the broad phase knows of a body without looking it up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tag {
    pub groups: u64,
    /// The groups that it touches or strikes.
    pub seeks: u64,
    pub solid: bool,
    pub dynamic: bool,
    pub asleep: bool,
}

impl World {
    /// Calls `visit` for every `wanted` entity whose path in this tick crosses `area`, and for some that are only
    /// near it. The order is not defined.
    #[inline]
    pub fn each_near(&self, area: &Rect, wanted: impl Fn(&Tag) -> bool, mut visit: impl FnMut(Slot)) {
        let mut finds = 0;
        let steps = self.grid.each(area, wanted, |item| {
            finds += 1;
            visit(Slot(item));
        });
        self.spend(STEPS_FOR_A_SEARCH + steps + finds * STEPS_FOR_A_FIND);
    }

    /// The living entities that overlap `area` and are in one of `groups`, if given; oldest first.
    pub fn overlapping(&self, area: &Rect, groups: Option<u64>) -> Vec<Slot> {
        let mut found = Vec::new();
        self.each_near(
            area,
            |tag| groups.is_none_or(|groups| tag.groups & groups != 0),
            |slot| {
                if self.identity(slot).alive && self.body(slot).rect.overlaps(area) {
                    found.push(slot);
                }
            },
        );
        self.sort_by_age(&mut found);
        found
    }

    #[inline]
    pub fn has_solid_entities(&self) -> bool {
        self.solid_entities > 0
    }

    #[inline]
    pub fn has_had_strikers(&self) -> bool {
        self.has_had_strikers
    }

    #[inline]
    pub fn has_had_upside_down(&self) -> bool {
        self.has_had_upside_down
    }

    /// Moves a body along this tick's path, so that touches meet what is on the way.
    #[inline(always)]
    pub fn move_to(&mut self, slot: Slot, rect: Rect) {
        self.body_mut(slot).rect = rect;
        self.keep_in_bounds(slot);
        self.bring_children(slot);
    }

    /// Starts a body's path for this tick from where it is.
    #[inline]
    pub fn begin_path(&mut self, slot: Slot) {
        let body = self.body_mut(slot);
        body.start = body.rect.min;
        self.bring_children(slot);
    }

    /// Puts a body somewhere without its meeting anything on the way. An attached one stays with its parent.
    pub fn teleport(&mut self, slot: Slot, corner: Point) {
        if !self.body(slot).is(BodyFlags::ATTACHED | BodyFlags::HELD) {
            self.put(slot, corner);
        }
    }

    /// [`World::teleport`], for a held body too.
    pub fn put(&mut self, slot: Slot, corner: Point) {
        let offset = corner - self.body(slot).rect.min;
        if offset == Point::default() {
            return;
        }
        self.stir(slot);
        self.bring_held(slot, offset);
        let body = self.body_mut(slot);
        let rect = Rect::new(corner, body.rect.size());
        body.start = corner;
        if body.kind == BodyKind::Static && !body.is(BodyFlags::TELEPORTED) {
            self.moved_statics.push(self.handle(slot));
        }
        self.body_mut(slot).flags.insert(BodyFlags::TELEPORTED);
        self.release(slot);
        self.move_to(slot, rect);
        if self.body(slot).kind == BodyKind::Static {
            self.sign(slot);
        }
    }

    /// Changes a body's box in place: a change of size is not travel.
    pub(super) fn reshape(&mut self, slot: Slot, rect: Rect) {
        let body = self.body_mut(slot);
        body.start = body.start + rect.min - body.rect.min;
        body.rect = rect;
        self.measure_overhang(slot);
        self.sign(slot);
        if self.body(slot).is(BodyFlags::ATTACHED) {
            self.place_descendants(vec![slot]);
        } else {
            self.bring_children(slot);
        }
    }

    /// Frees a crushed body to move again.
    pub fn release(&mut self, slot: Slot) {
        if self.body(slot).is(BodyFlags::CRUSHED) {
            self.body_mut(slot).flags.remove(BodyFlags::CRUSHED);
            self.relations_mut(slot).crush = None;
        }
    }

    pub(super) fn set_mask(&mut self, slot: Slot, bits: u64, which: fn(&mut Masks) -> &mut u64) {
        if std::mem::replace(which(self.masks_mut(slot)), bits) != bits {
            self.refit(slot);
        }
    }

    pub(super) fn set_solid(&mut self, slot: Slot, solid: Solidity) {
        let was = std::mem::replace(&mut self.body_mut(slot).solid, solid);
        if was != solid {
            self.movers_version += 1;
            self.solid_entities =
                self.solid_entities + usize::from(solid != Solidity::None) - usize::from(was != Solidity::None);
            self.refit(slot);
        }
    }

    /// To be called when a body's kind changes, or it is attached or detached.
    pub(super) fn role_changed(&mut self, slot: Slot) {
        self.movers_version += 1;
        self.stir(slot);
        if !self.body(slot).is_dynamic() {
            self.body_mut(slot).ground = None;
            self.release(slot);
        }
        if self.body(slot).kind == BodyKind::Static && !self.body(slot).is(BodyFlags::ATTACHED) {
            self.body_mut(slot).arrival = Default::default();
            self.body_mut(slot).flags.remove(BodyFlags::TELEPORTED);
            self.begin_path(slot);
        }
        self.enrol(slot);
        self.refit(slot);
        self.sign(slot);
    }

    #[inline(always)]
    pub(super) fn keep_in_bounds(&mut self, slot: Slot) {
        if !self.body(slot).is_within_bounds() {
            self.refit(slot);
        }
    }

    /// Gives a body a new loose box and tag in the grid.
    #[inline(never)]
    pub fn refit(&mut self, slot: Slot) {
        if self.assembling == Some(slot) {
            return;
        }
        let (body, masks) = (self.body(slot), self.masks(slot));
        let mut bounds = body.extent();
        if body.kind != BodyKind::Static || body.is(BodyFlags::ATTACHED) {
            let ahead = body.velocity.map(|speed| to_units(speed * DT * TICKS_AHEAD).clamp(-MOST_AHEAD, MOST_AHEAD));
            bounds = bounds.grown(MARGIN, MARGIN).swept(Axis::X, ahead.x).swept(Axis::Y, ahead.y);
        }
        let bounds = PixelBox::around(&bounds);
        let asleep = self.is_asleep(slot);
        let (solid, dynamic) = (body.solid != Solidity::None, body.is_dynamic() && !asleep);
        let tag = Tag { groups: masks.groups, seeks: masks.collides_with | masks.hits, solid, dynamic, asleep };
        self.grid.put(slot.0, bounds, tag);
        self.body_mut(slot).bounds = bounds;
        self.mark_pairs_stale(slot);

        // A dynamic solid is always near one, itself, so a heap of them needs no search.
        let mut near_solid = dynamic && solid;
        if dynamic && !solid && self.has_solid_entities() {
            self.each_near(&bounds.rect(), |tag| tag.solid, |_| near_solid = true);
        }
        self.body_mut(slot).flags.set(BodyFlags::NEAR_SOLID, near_solid);
        if solid {
            let mut neighbours = smallvec::SmallVec::<[Slot; 16]>::new();
            self.each_near(&bounds.rect(), |tag| tag.dynamic && !tag.solid, |other| neighbours.push(other));
            for other in neighbours {
                self.body_mut(other).flags.insert(BodyFlags::NEAR_SOLID);
            }
        }
    }
}
