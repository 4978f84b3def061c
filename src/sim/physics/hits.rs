//! Phase 5, second half: who strikes whom.

use super::touches::{are_close, contact, passed_at, sort_for_delivery};
use super::{Arg, Contact, Handlers, Stage};
use crate::sim::collision::{Meeting, meet_areas};
use crate::sim::world::{Handler, Slot, World};

/// A pair in which one strikes the other in this tick, or both do.
pub struct Encounter {
    /// Its place in the world's pairs.
    pair: usize,
    passed_at: f64,
    /// What each member that strikes sees.
    contacts: [Option<Contact>; 2],
}

pub fn deliver<H: Handlers>(stage: &mut Stage<H>, encounters: &mut Vec<Encounter>) {
    survey(&mut stage.world.borrow_mut(), encounters);
    stage.world.borrow_mut().hit_rounds += 1;
    sort_for_delivery(encounters, |encounter| encounter.passed_at);
    for encounter in encounters.drain(..) {
        let world = stage.world.borrow();
        let slots = world.pairs.list[encounter.pair].slots();
        // Earlier pairs' handlers may have ended the attack. Within the pair, both blows fall whatever the first does.
        let stands = |member: usize| {
            slots.iter().all(|&slot| world.identity(slot).alive) && aims_at(&world, slots[member], slots[1 - member])
        };
        let contacts = [0, 1].map(|member| encounter.contacts[member].filter(|_| stands(member)));
        drop(world);
        for (member, contact) in contacts.into_iter().enumerate() {
            if let Some(contact) = contact {
                stage.strike(slots[member], slots[1 - member], contact);
            }
        }
    }
}

fn survey(world: &mut World, encounters: &mut Vec<Encounter>) {
    if !world.has_had_strikers() {
        return;
    }
    world.refresh_pairs();
    let mut pairs = std::mem::take(&mut world.pairs.list);
    for (index, pair) in pairs.iter_mut().enumerate() {
        let [a, b] = pair.slots();
        if pair.striking == [false, false] && !(pair.may_strike && are_close(world, a, b)) {
            continue;
        }
        let aims = [aims_at(world, a, b), aims_at(world, b, a)];
        if (aims == [false, false] && pair.striking == [false, false]) || !world.takes_part(a) || !world.takes_part(b) {
            continue;
        }
        let sides = [(a, b), (b, a)];
        let meetings = [0, 1].map(|member| {
            let (striker, target) = sides[member];
            aims[member].then(|| best_meeting(world, striker, target, pair.striking[member])).flatten()
        });
        pair.striking = meetings.map(|meeting| meeting.is_some_and(|meeting| meeting.lasts));
        if meetings.iter().any(Option::is_some) {
            encounters.push(Encounter {
                pair: index,
                passed_at: meetings.iter().flatten().map(passed_at).fold(f64::INFINITY, f64::min),
                contacts: [0, 1]
                    .map(|member| Some(contact(world, sides[member].0, sides[member].1, &meetings[member]?))),
            });
        }
    }
    world.pairs.list = pairs;
}

/// What can stand in the way of one entity striking another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HitRule {
    Groups,
    Attacking,
    HasHealth,
    NotItsParent,
    Vulnerable,
    NotSpared,
    Power,
    BoxesMeet,
}

use HitRule::*;

impl HitRule {
    pub const ALL: [HitRule; 8] = [Groups, Attacking, HasHealth, Vulnerable, Power, NotItsParent, NotSpared, BoxesMeet];

    #[inline]
    pub fn holds(self, world: &World, striker: Slot, target: Slot) -> bool {
        match self {
            Groups => world.masks(striker).hits & world.masks(target).groups != 0,
            Attacking => world.combat(striker).attacking,
            HasHealth => world.combat(target).health.is_some(),
            NotItsParent => !world.lineage(striker).any(|parent| parent == target),
            Vulnerable => !world.is_invulnerable((world, target)),
            NotSpared => !world.is_sparing(striker, target),
            Power => world.combat(striker).attack_power >= world.combat(target).defense,
            BoxesMeet => best_meeting(world, striker, target, false).is_some(),
        }
    }
}

#[inline]
fn aims_at(world: &World, striker: Slot, target: Slot) -> bool {
    let holds = |rule: HitRule| rule.holds(world, striker, target);
    holds(Groups) && holds(Attacking) && holds(HasHealth) && holds(NotItsParent)
}

/// The first of the striker's boxes that is on the target, else the one that passed through it earliest.
fn best_meeting(world: &World, striker: Slot, target: Slot, was_striking: bool) -> Option<Meeting> {
    let travel = |slot| world.body(slot).rect.min - world.body(slot).start;
    let (hurt, has_swung) = ((world.hurtbox(target), travel(target)), world.swung_from(striker).is_some());
    let meetings = world.hitboxes(striker).enumerate().filter_map(|(index, hitbox)| {
        match has_swung.then(|| world.swing(striker, index)).flatten() {
            Some(swing) => swing.meet((hitbox, travel(striker)), hurt),
            None => meet_areas((hitbox, travel(striker)), hurt),
        }
    });
    let order = |meeting: &Meeting| if meeting.lasts { -1.0 } else { meeting.time };
    // A box that was already on the target and has now left it does not count as having passed through.
    let counts = |meeting: &Meeting| meeting.lasts || !was_striking;
    meetings.filter(counts).min_by(|a, b| order(a).total_cmp(&order(b)))
}

impl<H: Handlers> Stage<'_, H> {
    fn strike(&mut self, striker: Slot, target: Slot, contact: Contact) {
        if is_exempt(&self.world.borrow(), striker, target)
            || !self.tell(striker, Handler::PreHit, &[Arg::Entity(target)])
        {
            return;
        }
        let mut world = self.world.borrow_mut();
        let (combat, id) = (world.combat(striker), world.identity(target).id);
        let (deflects, damage) = (!Power.holds(&world, striker, target), combat.hit_damage);
        if combat.hit_once && combat.attacking {
            world.relations_mut(striker).struck.insert(id);
        }
        world.note(striker, if deflects { "glanced off" } else { "struck" }, target);
        drop(world);
        let args = [Arg::Entity(target), Arg::Contact(contact)];
        if deflects {
            self.tell(striker, Handler::Deflect, &args);
        } else if self.land_damage(target, damage, Arg::Entity(striker)) {
            self.tell(striker, Handler::Hit, &args);
        }
    }
}

fn is_exempt(world: &World, striker: Slot, target: Slot) -> bool {
    !Vulnerable.holds(world, striker, target) || !NotSpared.holds(world, striker, target)
}
