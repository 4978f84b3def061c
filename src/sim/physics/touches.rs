//! Phase 5, first half: who touches whom.

use super::{Arg, Contact, Handlers, Stage};
use crate::base::geometry::Xy;
use crate::sim::collision::{Meeting, Path, meet};
use crate::sim::world::{DT, Handler, Pair, Slot, World};

/// A pair whose bodies meet in this tick. There can be one for every entity, so it is kept small.
struct Encounter {
    /// Its place in the world's pairs, which is also its place in the order of ages.
    pair: u32,
    passed_at: f64,
    /// Whether each member touches the other.
    wants: [bool; 2],
    /// As the older sees it.
    contact: Contact,
}

/// When two boxes met, if one passed right through the other; else never.
pub fn passed_at(meeting: &Meeting) -> f64 {
    if meeting.lasts { f64::INFINITY } else { meeting.time }
}

/// Those that passed through each other come first, earliest first. The rest keep their order.
pub fn sort_for_delivery<T>(meetings: &mut [T], passed_at: impl Fn(&T) -> f64) {
    if meetings.iter().any(|meeting| passed_at(meeting).is_finite()) {
        meetings.sort_by(|a, b| passed_at(a).total_cmp(&passed_at(b)));
    }
}

/// A body's path in this tick.
#[inline]
fn path(world: &World, slot: Slot) -> Path {
    Path { end: world.body(slot).rect, travel: world.body(slot).rect.min - world.body(slot).start }
}

#[inline]
pub fn are_close(world: &World, a: Slot, b: Slot) -> bool {
    world.body(a).extent().overlaps(&world.body(b).extent())
}

pub fn contact(world: &World, own: Slot, other: Slot, meeting: &Meeting) -> Contact {
    let velocity = |slot| world.body(world.lineage(slot).last().unwrap_or(slot)).arrival;
    Contact { center: meeting.center, side: meeting.side, velocity: velocity(other) - velocity(own), time: 0.0 }
}

pub fn deliver<H: Handlers>(stage: &mut Stage<H>) {
    let (exits, mut encounters) = survey(&mut stage.world.borrow_mut());
    if let Some(overflow) = stage.world.borrow_mut().pairs.overflow.take() {
        stage.handlers.fault(overflow);
    }
    for (pair, member) in exits {
        stage.end_touch(pair, member);
    }
    sort_for_delivery(&mut encounters, |encounter| encounter.passed_at);
    for Encounter { pair, wants, contact, .. } in encounters {
        let slots = stage.world.borrow().pairs.list[pair as usize].slots();
        if slots.iter().all(|&slot| stage.is_alive(slot)) {
            for (member, contact) in [contact, contact.for_other_side()].into_iter().enumerate() {
                if wants[member] {
                    stage.touch(pair as usize, member, contact);
                }
            }
        }
    }
}

/// Finds the touches that end and the pairs that meet, before any handler can move anything.
fn survey(world: &mut World) -> (Vec<(usize, usize)>, Vec<Encounter>) {
    world.refresh_pairs();
    let mut pairs = std::mem::take(&mut world.pairs.list);
    let (mut exits, mut encounters) = (Vec::new(), Vec::new());
    for (index, pair) in pairs.iter_mut().enumerate() {
        let [a, b] = pair.slots();
        let is_idle = !pair.overlapped && pair.since == [0, 0] && !(pair.may_touch && are_close(world, a, b));
        if is_idle || !world.takes_part(a) || !world.takes_part(b) {
            continue;
        }
        let meeting = meet(&path(world, a), &path(world, b));
        // Leaving an overlap is a parting, not a pass.
        let meeting = meeting.filter(|meeting| meeting.lasts || !(meeting.from_start && pair.overlapped));
        let wants = [(a, b), (b, a)].map(|(own, other)| meeting.is_some() && wants(world, own, other));
        exits.extend((0..2).filter(|&member| pair.is_touching(member) && !wants[member]).map(|member| (index, member)));
        if let Some(meeting) = meeting.filter(|_| wants != [false, false]) {
            encounters.push(encounter(world, index, pair, &meeting, wants));
        }
        pair.overlapped = meeting.is_some_and(|meeting| meeting.lasts);
    }
    world.pairs.list = pairs;
    (exits, encounters)
}

/// What can stand in the way of one entity touching another that it overlaps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TouchRule {
    Groups,
    Type,
    MaxCollisions,
}

impl TouchRule {
    pub const ALL: [TouchRule; 3] = [TouchRule::Groups, TouchRule::Type, TouchRule::MaxCollisions];

    #[inline]
    pub fn holds(self, world: &World, own: Slot, other: Slot) -> bool {
        let masks = world.masks(own);
        match self {
            TouchRule::Groups => masks.collides_with & world.masks(other).groups != 0,
            TouchRule::Type => masks.touch_type.is_none_or(|wanted| world.is_a(other, wanted)),
            TouchRule::MaxCollisions => masks.max_collisions.is_none_or(|most| masks.touches < most),
        }
    }
}

fn wants(world: &World, own: Slot, other: Slot) -> bool {
    TouchRule::Groups.holds(world, own, other) && TouchRule::Type.holds(world, own, other)
}

fn encounter(world: &World, index: usize, pair: &mut Pair, meeting: &Meeting, wants: [bool; 2]) -> Encounter {
    if !pair.overlapped || pair.side == Xy::default() {
        pair.side = meeting.side;
    }
    let [a, b] = pair.slots();
    let contact = Contact { side: pair.side, ..contact(world, a, b, meeting) };
    Encounter { pair: index as u32, passed_at: passed_at(meeting), wants, contact }
}

impl<H: Handlers> Stage<'_, H> {
    fn touch(&mut self, pair: usize, member: usize, mut contact: Contact) {
        let mut world = self.world.borrow_mut();
        let (slots, since) = (world.pairs.list[pair].slots(), world.pairs.list[pair].since[member]);
        let (own, other) = (slots[member], slots[1 - member]);
        let now = world.now(own) as u32 + 1;
        if since == 0 {
            if !TouchRule::MaxCollisions.holds(&world, own, other) {
                return;
            }
            world.masks_mut(own).touches += 1;
            world.pairs.list[pair].since[member] = now;
            world.note(own, "touched", other);
        } else {
            contact.time = f64::from(now - since) * DT;
        }
        drop(world);
        let args = [Arg::Entity(other), Arg::Contact(contact)];
        self.tell(own, if since == 0 { Handler::Enter } else { Handler::Stay }, &args);
        self.tell(own, Handler::Collide, &args);
        if self.has(other, Handler::CollidedBy) {
            self.tell(other, Handler::CollidedBy, &[Arg::Entity(own), Arg::Contact(contact.for_other_side())]);
        }
    }

    pub(super) fn end_touch(&mut self, pair: usize, member: usize) {
        let mut world = self.world.borrow_mut();
        let slots = world.pairs.list[pair].slots();
        world.pairs.list[pair].since[member] = 0;
        world.masks_mut(slots[member]).touches -= 1;
        world.note(slots[member], "stopped touching", slots[1 - member]);
        drop(world);
        self.tell(slots[member], Handler::Exit, &[Arg::Entity(slots[1 - member])]);
    }
}
