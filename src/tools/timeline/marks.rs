//! What changed in a tick, by entity and field, in a few bytes. A tick's check says that a replay differs, and this says
//! where. It is only for the message, so it leaves out what is over its limits.

use crate::base::geometry::{Axis, to_units};
use crate::sim::world::{DT, Id, Slot, TypeId, World, mix};
use std::collections::{BTreeMap, BTreeSet};

const FIELDS: [&str; 7] = ["alive", "vx", "vy", "x", "y", "health", "state"];
const MOST_ENTITIES: usize = 256;
const MOST_CHANGES: usize = 32;
const HASH_BITS: u32 = 13;

/// From the top: 16 bits of the entity's id, the field's place in [`FIELDS`], and a hash of its new value.
pub type Change = u32;

#[derive(Clone, Copy, Default, PartialEq)]
struct Mark {
    /// 0 for an empty row.
    id: Id,
    type_id: TypeId,
    hashes: [u16; FIELDS.len()],
}

/// The world after a tick.
#[derive(Default)]
pub struct Marks(Vec<Mark>);

impl Marks {
    pub fn of(world: &World) -> Marks {
        Marks((0..world.rows().min(MOST_ENTITIES)).map(|row| mark(world, Slot::from_index(row))).collect())
    }

    pub fn changes_since(&self, before: &Marks) -> Box<[Change]> {
        let mut changes = Vec::new();
        let mut note = |id: Id, field: usize, hash: u16| {
            changes.push((id as u32) << 16 | (field as u32) << HASH_BITS | u32::from(hash));
        };
        for row in 0..self.0.len().max(before.0.len()) {
            let [now, mut was] = [self, before].map(|marks| marks.0.get(row).copied().unwrap_or_default());
            if was.id != now.id && was.id != 0 {
                note(std::mem::take(&mut was).id, 0, 0);
            }
            let fields = (0..FIELDS.len()).filter(|&field| now.hashes[field] != was.hashes[field]);
            fields.for_each(|field| note(now.id, field, now.hashes[field]));
        }
        changes.sort_unstable();
        changes.truncate(MOST_CHANGES);
        changes.into()
    }

    /// Each entity in which the tick from `before` to these marks differs from the `recorded` one: `player #3 (y, vy)`.
    pub fn differences(&self, before: &Marks, recorded: &[Change], world: &World) -> Vec<String> {
        let lists = [recorded, &self.changes_since(before)].map(|list| list.iter().copied().collect::<BTreeSet<_>>());
        // Past the end of a list that was cut short, nothing is known.
        let known = lists.iter().filter(|list| list.len() == MOST_CHANGES).filter_map(BTreeSet::last).min();
        let mut entities: BTreeMap<u32, BTreeSet<usize>> = BTreeMap::new();
        for change in lists[0].symmetric_difference(&lists[1]).filter(|change| known.is_none_or(|last| *change <= last))
        {
            entities.entry(change >> 16).or_default().insert((change >> HASH_BITS & 7) as usize);
        }
        let words = |(id, fields): (u32, BTreeSet<usize>)| {
            let found = self.0.iter().chain(&before.0).find(|mark| mark.id != 0 && mark.id as u16 == id as u16);
            let name = found.map(|mark| format!("{} #{}", world.classes.type_name(mark.type_id), mark.id));
            // A position's hash takes in its velocity, and an entity that only one side has differs in everything.
            let tells = |&&field: &&usize| match FIELDS.get(field) {
                Some(&"x" | &"y") if fields.contains(&(field - 2)) => false,
                known => known.is_some() && (field == 0 || !fields.contains(&0)),
            };
            let fields: Vec<&str> = fields.iter().filter(tells).map(|&field| FIELDS[field]).collect();
            format!("{} ({})", name.unwrap_or_else(|| format!("entity #{id}")), fields.join(", "))
        };
        entities.into_iter().map(words).collect()
    }
}

fn mark(world: &World, slot: Slot) -> Mark {
    let identity = world.identity(slot);
    if !identity.alive {
        return Mark::default();
    }
    let (body, class) = (world.body(slot), world.class(slot));
    // Where it would have been at tick 0, which stays the same while it moves steadily.
    let origin = |axis| {
        let travel = to_units(body.velocity[axis] * DT).wrapping_mul(world.clock.played as i64);
        body.rect.min[axis].wrapping_sub(travel) as u64
    };
    let health = world.combat(slot).health.map_or(0, |health| !health.to_bits());
    let state = class.state.iter().flat_map(|name| name.bytes()).map(u64::from).fold(0, mix);
    let values =
        [1, body.velocity.x.to_bits(), body.velocity.y.to_bits(), origin(Axis::X), origin(Axis::Y), health, state];
    let hashes = values.map(|value| (mix(0, mix(0, value)) >> (64 - HASH_BITS)) as u16);
    Mark { id: identity.id, type_id: class.ancestry[0], hashes }
}
