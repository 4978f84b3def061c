//! How much the player has changed the world. A key taken, a lever pulled or a boss hurt may open a way, so of two
//! plays that reach a place, the search goes on from the one that has done more. The rarer a thing, the more it counts.

use crate::base::geometry::{Point, Rect};
use crate::sim::world::{BodyKind, ClassId, Handle, Id, Slot, Solidity, TypeId, World};
use std::rc::Rc;

// What each is worth, where all of a level's entities of one type are worth 100.
const A_TOUGH_ENEMY: f64 = 200.0;
const MEETING_A_NEW_TYPE: f64 = 20.0;
const A_KILL_OR_TILE: f64 = 10.0;
const THE_PLAYERS_HEALTH: f64 = 45.0;
/// A cap on the kills of spawned entities and on edited tiles, since a game may allow endless numbers of both.
const MOST_COUNTED: usize = 100;

/// An entity as it was when the search began.
#[derive(Clone, Debug)]
pub struct Original {
    pub handle: Handle,
    pub rect: Rect,
    pub name: String,
    pub placement: Option<String>,
    type_id: TypeId,
    looks: Looks,
}

/// What is compared to see whether an entity has been triggered: its solidity and, if it is static, its state and
/// place. Those of a moving one change all the time.
type Looks = (Solidity, Option<(ClassId, Point)>);

fn looks_of(world: &World, slot: Slot) -> Looks {
    let body = world.body(slot);
    (body.solid, (body.kind == BodyKind::Static).then(|| (world.identity(slot).class, body.rect.min)))
}

fn type_of(world: &World, class: ClassId) -> TypeId {
    world.classes.get(class).ancestry[0]
}

/// Every entity but the player, oldest first.
pub fn originals(world: &World, player: Option<Slot>) -> Vec<Original> {
    let original = |slot| Original {
        handle: world.handle(slot),
        rect: world.body(slot).rect,
        name: world.type_name(slot).to_owned(),
        placement: world.relations(slot).and_then(|it| Some(it.placement.as_ref()?.to_string())),
        type_id: type_of(world, world.identity(slot).class),
        looks: looks_of(world, slot),
    };
    world.oldest_first().into_iter().filter(|&slot| Some(slot) != player).map(original).collect()
}

/// What has happened to the entities of one type.
#[derive(Clone, Copy, Default)]
struct Tally {
    has_met_a_newcomer: bool,
    /// The most and the least health that any has had.
    health: Option<(f64, f64)>,
}

#[derive(Clone)]
pub struct Progress {
    pub originals: Rc<[Original]>,
    has_met: Vec<bool>,
    /// By type.
    tallies: Vec<Tally>,
    kills: usize,
    players_health: (f64, f64),
    /// The score for what has been done to entities, and the world's signature when that was worked out.
    worth: (f64, Option<u64>),
}

impl Progress {
    pub fn new(world: &World, player: Option<Slot>) -> Progress {
        let originals: Rc<[Original]> = originals(world, player).into();
        let (has_met, tallies) = (vec![false; originals.len()], Vec::new());
        Progress { originals, has_met, tallies, kills: 0, players_health: (0.0, 0.0), worth: (0.0, None) }
    }

    pub fn index_of(&self, id: Id) -> Option<usize> {
        self.originals.binary_search_by_key(&id, |original| original.handle.id).ok()
    }

    fn tally(&mut self, type_id: TypeId) -> &mut Tally {
        self.tallies.resize(self.tallies.len().max(type_id.index() + 1), Tally::default());
        &mut self.tallies[type_id.index()]
    }

    /// Notes that the player has touched or hit an entity without being hurt.
    pub fn meet(&mut self, world: &World, (class, id): (ClassId, Id)) {
        match self.index_of(id) {
            Some(index) => self.has_met[index] = true,
            None => self.tally(type_of(world, class)).has_met_a_newcomer = true,
        }
        self.worth.1 = None;
    }

    pub fn note_death(&mut self, id: Id) {
        self.kills += usize::from(self.index_of(id).is_none());
    }

    /// Returns whether the player has just been hurt.
    pub fn follow_health(&mut self, health: f64) -> bool {
        let (most, before) = self.players_health;
        self.players_health = (most.max(health), health);
        health < before
    }

    /// From 0 to 1.
    pub fn health_lost(&self) -> f64 {
        let (most, now) = self.players_health;
        if most > 0.0 { 1.0 - now / most } else { 0.0 }
    }

    pub fn follow(&mut self, world: &World, player: Option<Slot>) {
        if self.worth.1 == Some(world.signature_of_all()) {
            return;
        }
        for slot in (0..world.rows()).map(Slot::from_index).filter(|&slot| Some(slot) != player) {
            if let Some(health) = world.combat(slot).health {
                let range = &mut self.tally(type_of(world, world.identity(slot).class)).health;
                *range = Some(range.map_or((health, health), |(most, least)| (most.max(health), least.min(health))));
            }
        }
        // By type: how much of the originals has changed, and how many there were.
        let mut shares: Vec<(f64, f64)> = Vec::new();
        for (original, &has_met) in self.originals.iter().zip(&self.has_met) {
            let is_set_off = |slot| looks_of(world, slot) != original.looks;
            let halves = world.find(original.handle).map_or(2, |slot| u8::from(has_met) + u8::from(is_set_off(slot)));
            shares.resize(shares.len().max(original.type_id.index() + 1), (0.0, 0.0));
            let (changed, count) = &mut shares[original.type_id.index()];
            (*changed, *count) = (*changed + f64::from(halves) / 2.0, *count + 1.0);
        }
        let changed = shares.iter().map(|&(changed, count)| 100.0 * (changed / count.max(1.0)).sqrt());
        let tallied = self.tallies.iter().map(|tally| {
            let wounds = tally.health.filter(|&(most, _)| most > 1.0).map_or(0.0, |(most, least)| 1.0 - least / most);
            A_TOUGH_ENEMY * wounds + if tally.has_met_a_newcomer { MEETING_A_NEW_TYPE } else { 0.0 }
        });
        self.worth = (changed.chain(tallied).sum(), Some(world.signature_of_all()));
    }

    pub fn score(&self, world: &World) -> i32 {
        let counts = [self.kills, world.terrain().edited_cells()].map(|count| (count.min(MOST_COUNTED) as f64).sqrt());
        (self.worth.0 + A_KILL_OR_TILE * (counts[0] + counts[1]) - THE_PLAYERS_HEALTH * self.health_lost()) as i32
    }
}
