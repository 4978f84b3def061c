//! The state of play: entities, terrain and time. It holds no Lua value and calls no handler.

mod access;
mod attachment;
mod bits;
mod boxed;
mod class;
mod clip;
mod clock;
mod components;
mod effort;
mod field;
mod groups;
mod handler;
mod hitboxes;
mod journal;
mod look;
mod pairs;
mod pauses;
mod roster;
mod rules;
mod signature;
mod sleep;
mod slot_set;
mod space;
mod storage;

use crate::base::geometry::{Grid, Point, Rect};
use crate::sim::tiles::{Terrain, Tile};
use crate::sim::tweens::Tweens;

pub use class::{Class, ClassId, Classes, TypeId};
pub use clip::{Clip, ClipEvent, ClipFrame, ClipSet, Ending};
pub use clock::{Clock, DT, Pace, TICKS_PER_SECOND, ticks_in};
pub use components::*;
pub use effort::{STEPS_FOR_A_FIND, STEPS_FOR_A_SEARCH};
pub use field::{Accepts, Field, FieldSet, FieldValue, Range};
pub use groups::{Groups, TILES};
pub use handler::{Handler, HandlerSet};
pub use journal::Happening;
pub use look::{Blend, Light, Look, Paint, Uniforms};
pub use pairs::{Pair, Pairs};
pub use roster::{Cursor, Role};
pub use rules::{ADDED, NEWEST_API, Rules, api_of};
pub use signature::mix;
pub use slot_set::SlotSet;
pub use space::Tag;
pub use storage::{Components, Row};

pub const MAX_ENTITIES: usize = 1_000_000;

/// Counts up from 1 and is never reused, so a smaller id is an older entity.
pub type Id = u64;

/// An entity's row. Rows are vacated only at the end of a tick, so a slot is good until then.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(u32);

impl Slot {
    #[inline]
    pub fn from_index(index: usize) -> Slot {
        Slot(index as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A reference that can be kept: it never reaches a newer entity. Handles sort oldest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
// Rosters and pairs are made of these, and a quarter of each would be padding.
#[repr(C, packed(4))]
pub struct Handle {
    pub id: Id,
    pub slot: Slot,
}

impl Handle {
    pub const GONE: Handle = Handle { id: Id::MAX, slot: Slot(0) };
}

#[derive(Clone)]
pub struct World {
    pub rules: Rules,
    pub gravity: f64,
    pub clock: Clock,
    /// The bit that masks have for the tiles.
    pub tiles_group: u64,
    pub classes: Classes,
    pub pairs: Pairs,
    pub tweens: Tweens,
    pub rooms: sleep::Rooms,
    /// The id that the next entity will get.
    pub next_id: Id,
    /// Static bodies teleported since the last check for leaving the level.
    pub moved_statics: Vec<Handle>,
    /// Held bodies that a teleport has taken along, perhaps into a wall.
    pub strayed: Vec<Handle>,
    /// Counts the times that hits have been looked for.
    pub hit_rounds: u64,
    animation: look::Animation,
    terrain: Terrain,
    /// Counts changes to the terrain.
    terrain_version: u32,
    /// Counts changes to who moves in a tick, and how.
    movers_version: u64,
    has_water: bool,
    storage: storage::Storage,
    rosters: roster::Rosters,
    grid: Grid<Tag>,
    effort: effort::Effort,
    journal: journal::Journal,
    /// The sum of every entity's signature.
    signatures: u32,
    solid_entities: usize,
    has_had_strikers: bool,
    has_had_upside_down: bool,
    /// Entities from this id on were spawned during this tick, and join the phases in the next.
    first_newcomer: Id,
    /// Entities from this id up to `first_newcomer` have their first tick now.
    first_joiner: Id,
    /// The entity whose first fields are being written; it enters the grid once, afterwards.
    assembling: Option<Slot>,
    /// Destroyed, and not yet removed.
    doomed: Vec<Slot>,
}

impl World {
    pub fn new(terrain: Terrain, gravity: f64) -> World {
        World {
            rules: Rules::default(),
            gravity,
            clock: Clock::default(),
            tiles_group: Groups::default().tiles(),
            classes: Classes::default(),
            pairs: Pairs::default(),
            tweens: Tweens::default(),
            rooms: Default::default(),
            next_id: 1,
            moved_statics: Vec::new(),
            strayed: Vec::new(),
            hit_rounds: 0,
            animation: Default::default(),
            terrain_version: 1,
            movers_version: 1,
            has_water: terrain.has_water(),
            terrain,
            storage: Default::default(),
            rosters: Default::default(),
            grid: Grid::default(),
            effort: Default::default(),
            journal: Default::default(),
            signatures: 0,
            solid_entities: 0,
            has_had_strikers: false,
            has_had_upside_down: false,
            first_newcomer: 0,
            first_joiner: 0,
            assembling: None,
            doomed: Vec::new(),
        }
    }

    /// Empties the world for a new level, and returns what was in it. Ids, group bits and classes carry over.
    pub fn restart(&mut self, terrain: Terrain) -> Vec<(Slot, Row)> {
        let rows = self.occupied().collect::<Vec<_>>().into_iter().map(|slot| (slot, self.take_row(slot))).collect();
        let old = std::mem::replace(self, World::new(terrain, self.gravity));
        (self.rules, self.tiles_group) = (old.rules, old.tiles_group);
        (self.classes, self.next_id) = (old.classes, old.next_id);
        self.movers_version = old.movers_version + 1;
        self.animation.clip_sets = old.animation.clip_sets;
        rows
    }

    #[inline]
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    #[inline]
    pub fn terrain_version(&self) -> u32 {
        self.terrain_version
    }

    pub fn movers_version(&self) -> u64 {
        self.movers_version
    }

    /// Stays true when the water is edited away, so that those who were in it hear that they have left.
    #[inline]
    pub fn has_water(&self) -> bool {
        self.has_water
    }

    /// Swaps the terrain under the entities. Tile ids belong to one terrain, so bodies must find their ground again.
    pub fn replace_terrain(&mut self, terrain: Terrain) {
        self.has_water |= terrain.has_water();
        self.terrain = terrain;
        self.terrain_version = self.terrain_version.wrapping_add(1);
    }

    /// False, and no change, outside the map.
    pub fn set_tile_at(&mut self, point: Point, tile: Tile) -> Result<bool, String> {
        let id = self.terrain.define(tile)?;
        self.has_water |= self.terrain.has_water();
        self.terrain_version = self.terrain_version.wrapping_add(1);
        Ok(self.terrain.set(self.terrain.cell_at(point), id))
    }

    /// Adds an entity of `class` with `own` fields, sorted by field. `place` gives its corner from its size,
    /// for whichever axis the fields say nothing about.
    pub fn spawn(
        &mut self,
        class: ClassId,
        own: &[(Field, FieldValue)],
        place: Option<&dyn Fn(Point) -> Point>,
    ) -> Result<Slot, String> {
        if self.storage.occupied() >= MAX_ENTITIES {
            return Err("the world is at its limit of 1,000,000 entities".into());
        }
        let defaults = self.classes.get(class).clone();
        let given = own.iter().chain(&defaults.defaults).find_map(|(_, value)| match value {
            FieldValue::Size(size) => Some(*size),
            _ => None,
        });
        let size = given.unwrap_or(self.terrain.cell_size());
        let slot = self.storage.insert(Row {
            identity: Identity { id: self.next_id, class, alive: true, ..Identity::default() },
            body: Body { rect: Rect::new(Point::default(), size), ..Body::default() },
            ..Row::default()
        });
        self.next_id += 1;

        self.assembling = Some(slot);
        let statics_moved = self.moved_statics.len();
        for (field, value) in defaults.defaults.iter().filter(|(field, _)| *field != Field::Size) {
            self.store(slot, *field, value);
        }
        if let Some(place) = place {
            self.teleport(slot, place(size));
        }
        for (field, value) in own {
            self.set(slot, *field, value);
        }
        // Being put somewhere at birth is not a move.
        self.body_mut(slot).flags.remove(BodyFlags::TELEPORTED);
        self.moved_statics.truncate(statics_moved);
        self.assembling = None;
        self.add_member(slot);
        self.note_spawn(slot);
        self.refresh_handlers(slot);
        self.refit(slot);
        self.sign(slot);
        Ok(slot)
    }

    /// Marks an entity, and all attached to it that do not survive it, for removal at the end of the tick.
    pub fn destroy(&mut self, slot: Slot) {
        let mut next = self.doomed.len();
        self.doom(slot);
        while let Some(&parent) = self.doomed.get(next) {
            for child in self.children(parent).to_vec() {
                if self.attachment(child).is_some_and(|attachment| attachment.survives) {
                    self.detach(child);
                } else {
                    self.doom(child);
                }
            }
            next += 1;
        }
    }

    fn doom(&mut self, slot: Slot) {
        if std::mem::take(&mut self.identity_mut(slot).alive) {
            self.doomed.push(slot);
            self.discount_member(slot);
            self.movers_version += 1;
        }
    }

    pub fn has_doomed(&self) -> bool {
        !self.doomed.is_empty()
    }

    /// The entities destroyed since the last call, oldest first.
    pub fn take_doomed(&mut self) -> Vec<Slot> {
        let mut doomed = std::mem::take(&mut self.doomed);
        self.sort_by_age(&mut doomed);
        doomed
    }

    /// Vacates the rows of destroyed entities, given oldest first, and returns their last values. Nothing may still stand on them.
    pub fn remove(&mut self, slots: &[Slot]) -> Vec<(Slot, Row)> {
        self.cut_ties(slots);
        for &slot in slots {
            self.grid.remove(slot.0);
            self.solid_entities -= usize::from(self.body(slot).solid != Solidity::None);
        }
        self.tidy_rosters(&slots.iter().map(|&slot| self.handle(slot)).collect::<Vec<_>>());
        let rows: Vec<_> = slots.iter().map(|&slot| (slot, self.take_row(slot))).collect();
        if !rows.is_empty() {
            self.pairs.forget(slots);
            self.drop_orphaned_alarms();
        }
        rows
    }

    fn take_row(&mut self, slot: Slot) -> Row {
        let mut row = self.storage.vacate(slot);
        self.unsign(&row);
        row.identity.alive = false;
        row.body.ground = None;
        if let Some(relations) = &mut row.extras.0 {
            relations.attachment = None;
        }
        row
    }

    #[inline]
    pub fn handle(&self, slot: Slot) -> Handle {
        Handle { id: self.identity(slot).id, slot }
    }

    /// The entity's slot, unless it has been removed.
    #[inline]
    pub fn find(&self, handle: Handle) -> Option<Slot> {
        (handle.slot.index() < self.storage.rows() && self.identity(handle.slot).id == handle.id).then_some(handle.slot)
    }

    pub fn occupied(&self) -> impl Iterator<Item = Slot> {
        (0..self.storage.rows()).map(Slot::from_index).filter(|&slot| self.identity(slot).id != 0)
    }

    /// Every living entity, oldest first.
    pub fn oldest_first(&self) -> Vec<Slot> {
        let mut slots: Vec<Slot> = self.occupied().filter(|&slot| self.identity(slot).alive).collect();
        self.sort_by_age(&mut slots);
        slots
    }

    pub fn sort_by_age(&self, slots: &mut [Slot]) {
        slots.sort_unstable_by_key(|&slot| self.identity(slot).id);
    }

    /// About what a clone takes, in bytes. Edited tiles are shared only until the next edit.
    pub fn size_of_copy(&self) -> usize {
        let cells = if self.terrain.edited_cells() > 0 { self.terrain.cells_in(&self.terrain.bounds()) } else { 0 };
        self.rows() * 2 * size_of::<Row>() + size_of_val(&*self.pairs.list) + cells * size_of::<u16>()
    }

    /// How messages name an entity: `crab #3`.
    pub fn describe(&self, slot: Slot) -> String {
        format!("{} #{}", self.type_name(slot), self.identity(slot).id)
    }

    #[inline]
    pub fn relations(&self, slot: Slot) -> Option<&Relations> {
        self.extras(slot).0.as_deref()
    }

    pub fn relations_mut(&mut self, slot: Slot) -> &mut Relations {
        self.extras_mut(slot).0.get_or_insert_default()
    }
}
