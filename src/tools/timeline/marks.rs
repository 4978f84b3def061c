//! What changed in a tick, by entity and field, in a few bytes. A tick's check shows that a replay differs, and these
//! marks show where. They only serve that message, so entities and changes past the limits are left out.

use crate::base::geometry::{Axis, to_units};
use crate::sim::world::{Body, BodyFlags, BodyKind, DT, Id, Role, Slot, TypeId, World, mix};
use std::collections::{BTreeMap, BTreeSet};

const FIELDS: [&str; 7] = ["alive", "vx", "vy", "x", "y", "health", "state"];
const MOST_ENTITIES: usize = 256;
const MOST_CHANGES: usize = 32;
const HASH_BITS: u32 = 13;

/// From the top: 16 bits of the entity's id, the field's place in [`FIELDS`], and a hash of its new value.
pub type Change = u32;

#[derive(Clone, Copy, Default)]
struct Mark {
    /// 0 for an empty row.
    id: Id,
    type_id: TypeId,
    values: [u64; FIELDS.len()],
}

/// The world after a tick.
#[derive(Clone, Default)]
pub struct Marks {
    rows: Vec<Mark>,
    /// While this stays the same, only movers have changed.
    signature: u64,
}

impl Marks {
    pub fn of(world: &World) -> Marks {
        let mut marks = Marks::default();
        marks.follow(world);
        marks
    }

    /// Takes in the world after another tick, and returns what has changed.
    pub fn follow(&mut self, world: &World) -> Box<[Change]> {
        let mut changes = Vec::new();
        let mut note = |was: &mut Mark, now: Mark| {
            if was.id != now.id && was.id != 0 {
                changes.push(change(std::mem::take(was).id, 0, 0));
            }
            let fields = (0..FIELDS.len()).filter(|&field| now.values[field] != was.values[field]);
            changes.extend(fields.map(|field| change(now.id, field, now.values[field])));
            *was = now;
        };
        if std::mem::replace(&mut self.signature, world.signature_of_all()) == self.signature {
            for mover in world.roster(Role::Mover) {
                let Some(was) = self.rows.get_mut(mover.slot.index()).filter(|was| was.id == { mover.id }) else {
                    continue;
                };
                let mut now = *was;
                now.values[1..5].copy_from_slice(&motion(world.body(mover.slot), world.clock.played));
                note(was, now);
            }
        } else {
            self.rows.resize(self.rows.len().max(world.rows().min(MOST_ENTITIES)), Mark::default());
            self.rows.iter_mut().enumerate().for_each(|(row, was)| note(was, mark(world, Slot::from_index(row))));
        }
        changes.sort_unstable();
        changes.truncate(MOST_CHANGES);
        changes.into()
    }

    /// Each entity in which the tick that led from these marks to `world` differs from the `recorded` one, with the
    /// fields: `player #3 (y, vy)`.
    pub fn differences(&self, recorded: &[Change], world: &World) -> Vec<String> {
        let mut after = self.clone();
        let lists = [recorded, &after.follow(world)].map(|list| list.iter().copied().collect::<BTreeSet<_>>());
        // Past the end of a list that was cut short, nothing is known.
        let known = lists.iter().filter(|list| list.len() == MOST_CHANGES).filter_map(BTreeSet::last).min();
        let mut entities: BTreeMap<u32, BTreeSet<usize>> = BTreeMap::new();
        for change in lists[0].symmetric_difference(&lists[1]).filter(|change| known.is_none_or(|last| *change <= last))
        {
            entities.entry(change >> 16).or_default().insert((change >> HASH_BITS & 7) as usize);
        }
        let words = |(id, fields): (u32, BTreeSet<usize>)| {
            let found = after.rows.iter().chain(&self.rows).find(|mark| mark.id != 0 && mark.id as u16 == id as u16);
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

fn change(id: Id, field: usize, value: u64) -> Change {
    (id as u32) << 16 | (field as u32) << HASH_BITS | (mix(0, mix(0, value)) >> (64 - HASH_BITS)) as u32
}

fn mark(world: &World, slot: Slot) -> Mark {
    if slot.index() >= world.rows() || !world.identity(slot).alive {
        return Mark::default();
    }
    let (class, [vx, vy, x, y]) = (world.class(slot), motion(world.body(slot), world.clock.played));
    let health = world.combat(slot).health.map_or(0, |health| !health.to_bits());
    let state = class.state.iter().flat_map(|name| name.bytes()).map(u64::from).fold(0, mix);
    Mark { id: world.identity(slot).id, type_id: class.ancestry[0], values: [1, vx, vy, x, y, health, state] }
}

/// Its velocity, and where it would have been at tick 0, which stays the same while it moves steadily.
fn motion(body: &Body, tick: u64) -> [u64; 4] {
    // What is attached only follows its parent.
    if body.is(BodyFlags::ATTACHED | BodyFlags::HELD) {
        return [0; 4];
    }
    let velocity = if body.kind == BodyKind::Static { Default::default() } else { body.velocity };
    let origin = |axis| body.rect.min[axis].wrapping_sub(to_units(velocity[axis] * DT).wrapping_mul(tick as i64));
    [velocity.x.to_bits(), velocity.y.to_bits(), origin(Axis::X) as u64, origin(Axis::Y) as u64]
}
