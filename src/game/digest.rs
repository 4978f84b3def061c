//! A number that stands for the whole state of play.

use super::Game;
use crate::base::Problem;
use crate::base::geometry::{Hitbox, Rect};
use crate::sim::tiles::{Cell, Terrain};
use crate::sim::world::{Field, FieldValue, Row, Slot, World, api_of, mix};

/// How many parts a large game is digested in. Recordings depend on it.
const SHARES: u64 = 60;
const FEW_ENTITIES: usize = 150;
const FEW_CELLS: usize = 50_000;

/// FNV-1a. Digests are pinned in tests and kept in recordings, so they must not change with the platform or with Rust.
struct Digest(u64);

impl Default for Digest {
    fn default() -> Digest {
        Digest(0xcbf2_9ce4_8422_2325)
    }
}

impl Digest {
    fn bytes(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    }

    fn numbers(&mut self, numbers: &[i64]) {
        numbers.iter().for_each(|number| self.bytes(&number.to_le_bytes()));
    }

    fn hitbox(&mut self, hitbox: &Hitbox) {
        match *hitbox {
            Hitbox::Box(rect) => self.numbers(&[rect.min.x, rect.min.y, rect.max.x, rect.max.y]),
            Hitbox::Round { center, radius } => {
                self.numbers(&[center.x.unwrap_or(i64::MIN), center.y.unwrap_or(i64::MIN), radius])
            }
        }
    }

    fn value(&mut self, world: &World, value: FieldValue) {
        match value {
            FieldValue::Bool(flag) => self.numbers(&[flag.into()]),
            FieldValue::Integer(integer) => self.numbers(&[integer]),
            // Adding zero makes -0 and 0 alike.
            FieldValue::Number(number) => self.bytes(&(number + 0.0).to_le_bytes()),
            FieldValue::Text(text) => self.bytes(text.as_bytes()),
            FieldValue::Names(names) => self.bytes(names.join("\n").as_bytes()),
            FieldValue::Pair(pair) => self.bytes(&[pair.x + 0.0, pair.y + 0.0].map(f64::to_le_bytes).concat()),
            FieldValue::Color(paint) => self.bytes(&paint.rgba),
            FieldValue::Light(it) => {
                self.bytes(&[&it.radius.to_le_bytes()[..], &it.rgba, &[it.shadows.into()]].concat())
            }
            FieldValue::Uniforms(uniforms) => {
                for (name, numbers) in &uniforms.values {
                    self.bytes(name.as_bytes());
                    numbers.iter().for_each(|number| self.bytes(&(number + 0.0).to_le_bytes()));
                }
            }
            FieldValue::Box(hurtbox) => self.hitbox(&hurtbox),
            FieldValue::Boxes(hitboxes) => hitboxes.iter().for_each(|hitbox| self.hitbox(hitbox)),
            FieldValue::Body(kind) => self.bytes(kind.name().as_bytes()),
            FieldValue::Solid(solid) => self.numbers(&[solid as i64]),
            FieldValue::Type(id) => self.bytes(world.classes.type_name(id).as_bytes()),
            FieldValue::Entity(slot) => self.numbers(&[world.identity(slot).id as i64]),
            // The other values add nothing: a size is digested as `w` and `h`, and a ground tile follows from the
            // position.
            _ => {}
        }
        self.bytes(b";");
    }

    fn entities(&mut self, world: &World, slots: &[Slot]) {
        let blank = Row::default();
        // A field that came later counts only where it is used, so adding one to the engine changes no digest.
        let (first_fields, later_fields): (Vec<Field>, Vec<Field>) =
            Field::ALL.iter().partition(|field| api_of(field.name()) == 1);
        for &slot in slots {
            first_fields.iter().for_each(|&field| self.value(world, world.get(slot, field)));
            for &field in later_fields.iter().filter(|&&it| world.get(slot, it) != world.read(&blank, it)) {
                self.bytes(field.name().as_bytes());
                self.value(world, world.get(slot, field));
            }
            self.numbers(&[world.combat(slot).safe_until.saturating_sub(world.now(slot)) as i64]);
        }
    }

    fn tiles(&mut self, terrain: &Terrain, area: &Rect, wanted: impl Fn(Cell) -> bool) {
        terrain.each_cell(area, |cell, id| {
            let tile = terrain.tile(id);
            if wanted(cell) && (!tile.shapes.is_empty() || !tile.fields.is_empty() || tile.kind != Default::default()) {
                self.numbers(&[
                    cell.x << 32 ^ cell.y,
                    (tile.kind as i64) << 32 | i64::from(u32::from(tile.glyph.unwrap_or(' '))),
                ]);
            }
        });
    }
}

impl Game {
    /// A digest cheap enough for every tick: the world's, and that of a small `game`.
    pub fn quick_hash(&self) -> u64 {
        mix(self.script.quick_digest_of(None), self.world().quick_hash())
    }

    /// A digest of the tiles, every living entity's fields and timers, and `game`.
    pub fn hash(&self) -> Result<u64, Problem> {
        let mut digest = Digest::default();
        digest.bytes(&self.script.canonical_text()?);
        let world = self.world();
        digest.entities(&world, &world.oldest_first());
        digest.tiles(world.terrain(), &world.terrain().bounds(), |_| true);
        Ok(digest.0)
    }

    /// Whether [`Game::hash`] fits in a tick, as far as the size of the world tells.
    pub fn is_quick_to_hash(&self) -> bool {
        let world = self.world();
        world.count(None) <= FEW_ENTITIES && world.terrain().cells_in(&world.terrain().bounds()) <= FEW_CELLS
    }

    /// A digest of a share of the entities' fields, and of the tiles that play has set. Each `turn` takes the next share.
    pub fn hash_of_share(&self, turn: usize) -> u64 {
        let share = turn as u64 % SHARES;
        let (mut digest, world) = (Digest::default(), self.world());
        let is_in_share = |&slot: &Slot| world.identity(slot).alive && world.identity(slot).id % SHARES == share;
        let mut slots: Vec<Slot> = world.occupied().filter(is_in_share).collect();
        world.sort_by_age(&mut slots);
        digest.entities(&world, &slots);
        slots.iter().for_each(|&slot| digest.numbers(&[self.script.quick_digest_of(Some(slot)) as i64]));
        let (terrain, mut band) = (world.terrain(), world.terrain().bounds());
        let edge = |share: u64| terrain.bounds().min.y + terrain.bounds().size().y * share as i64 / SHARES as i64;
        (band.min.y, band.max.y) = (edge(share), edge(share + 1));
        digest.tiles(terrain, &band, |cell| terrain.was_edited(cell));
        digest.0
    }
}
