//! Phase 5, first half: who touches whom.

use super::{Arg, Contact, Handlers, Stage};
use crate::base::geometry::Xy;
use crate::sim::collision::{Meeting, Path, meet};
use crate::sim::world::{BodyFlags, DT, Handler, HandlerSet, Pair, Slot, World};
use std::slice::Iter;

/// A pair whose bodies meet in this tick. There can be one for every entity, so it is kept small.
pub struct Encounter {
    /// Its place in the world's pairs, which is also its place in the order of ages.
    pair: u32,
    passed_at: f64,
    /// Whether each member touches the other.
    wants: [bool; 2],
    /// As the older of the two entities sees it.
    contact: Contact,
}

/// If one box passed right through the other, the time at which they met. Otherwise infinity.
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

#[inline(always)]
pub fn are_close(world: &World, a: Slot, b: Slot) -> bool {
    let (a, b) = (world.body(a), world.body(b));
    a.extent().overlaps(&b.extent())
}

#[inline(always)]
pub fn contact(world: &World, own: Slot, other: Slot, meeting: &Meeting) -> Contact {
    let velocity = |slot| {
        let has_parent = world.body(slot).is(BodyFlags::ATTACHED | BodyFlags::HELD);
        world.body(if has_parent { world.lineage(slot).last().unwrap_or(slot) } else { slot }).arrival
    };
    Contact { center: meeting.center, side: meeting.side, velocity: velocity(other) - velocity(own), time: 0.0 }
}

pub fn deliver<H: Handlers>(stage: &mut Stage<H>, encounters: &mut Vec<Encounter>) {
    encounters.clear();
    let exits = survey(&mut stage.world.borrow_mut(), encounters);
    if let Some(overflow) = stage.world.borrow_mut().pairs.overflow.take() {
        stage.handlers.fault(overflow);
    }
    for (pair, member) in exits {
        stage.end_touch(pair, member);
    }
    sort_for_delivery(encounters, |encounter| encounter.passed_at);
    let mut encounters = encounters.iter();
    while let Some(&Encounter { pair, wants, contact, .. }) = next_to_deliver(stage, &mut encounters) {
        for (member, contact) in [contact, contact.for_other_side()].into_iter().enumerate() {
            if wants[member] {
                stage.touch(pair as usize, member, contact);
            }
        }
    }
}

/// Passes over the dead, and the touches that merely go on with no handler to hear of it.
fn next_to_deliver<'a, H>(stage: &Stage<H>, encounters: &mut Iter<'a, Encounter>) -> Option<&'a Encounter> {
    let world = &*stage.world.borrow();
    let lasting = HandlerSet::default().with(Handler::Stay).with(Handler::Collide).with(Handler::CollidedBy);
    encounters.find(|Encounter { pair, wants, .. }| {
        let pair = &world.pairs.list[*pair as usize];
        let (a, b) = (world.identity(pair.slots()[0]), world.identity(pair.slots()[1]));
        let begins = |member: usize| wants[member] && !pair.is_touching(member);
        a.alive && b.alive && (begins(0) || begins(1) || a.handlers.union(b.handlers).has_any(lasting))
    })
}

/// Finds the touches that end and the pairs that meet, before any handler can move anything.
fn survey(world: &mut World, encounters: &mut Vec<Encounter>) -> Vec<(usize, usize)> {
    world.refresh_pairs();
    let mut pairs = std::mem::take(&mut world.pairs.list);
    let exits = survey_pairs(world, &mut pairs, encounters);
    world.pairs.list = pairs;
    exits
}

#[inline(never)]
fn survey_pairs(world: &World, pairs: &mut [Pair], encounters: &mut Vec<Encounter>) -> Vec<(usize, usize)> {
    let mut exits = Vec::new();
    for (index, pair) in pairs.iter_mut().enumerate() {
        let [a, b] = pair.slots();
        let is_idle = !pair.overlapped && pair.since == [0, 0] && !(pair.may_touch && are_close(world, a, b));
        if is_idle || !world.takes_part(a) || !world.takes_part(b) {
            continue;
        }
        let meeting = meeting_of(world, pair);
        let wants = if meeting.is_some() { [wants(world, a, b), wants(world, b, a)] } else { [false; 2] };
        if let Some(meeting) = meeting.filter(|_| wants[0] || wants[1]) {
            encounters.push(encounter(world, index, pair, &meeting, wants));
        }
        pair.overlapped = meeting.is_some_and(|meeting| meeting.lasts);
        for (member, wants) in wants.into_iter().enumerate() {
            if pair.is_touching(member) && !wants {
                exits.push((index, member));
            }
        }
    }
    exits
}

#[inline(always)]
fn meeting_of(world: &World, pair: &Pair) -> Option<Meeting> {
    let [a, b] = pair.slots();
    let ends = (&world.body(a).rect, &world.body(b).rect);
    // An overlap that goes on keeps the side that it began with, so the paths have nothing to add.
    if pair.overlapped && pair.side != Xy::default() && ends.0.overlaps(ends.1) {
        let center = ends.0.intersection(ends.1).center_px();
        return Some(Meeting { lasts: true, from_start: true, time: 0.0, center, side: pair.side });
    }
    // Bodies that already overlapped and have now parted do not count as having passed through each other.
    meet(&path(world, a), &path(world, b)).filter(|meeting| meeting.lasts || !(meeting.from_start && pair.overlapped))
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

#[inline(always)]
fn wants(world: &World, own: Slot, other: Slot) -> bool {
    TouchRule::Groups.holds(world, own, other) && TouchRule::Type.holds(world, own, other)
}

#[inline(always)]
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
