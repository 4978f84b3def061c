//! A number that stands for the whole state of play.

use super::Game;
use crate::base::Problem;
use crate::base::geometry::Hitbox;
use crate::sim::world::{Field, FieldValue, Row, World, api_of, mix};

/// FNV-1a. Digests are pinned in tests and kept in recordings, so they must not change with the platform or with Rust.
struct Digest(u64);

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
            // Its size is also read as `w` and `h`, and its tile follows from where it stands.
            _ => {}
        }
        self.bytes(b";");
    }
}

impl Game {
    /// A digest cheap enough for every tick: the world's, and that of a small `game`.
    pub fn quick_hash(&self) -> u64 {
        mix(self.script.quick_digest_of_game(), self.world().quick_hash())
    }

    /// A digest of the tiles, every living entity's fields and timers, and `game`.
    pub fn hash(&self) -> Result<u64, Problem> {
        let mut digest = Digest(0xcbf2_9ce4_8422_2325);
        digest.bytes(&self.script.canonical_text()?);
        let (world, blank) = (self.world(), Row::default());
        // A field that came later counts only where it is used, so adding one to the engine changes no digest.
        let (first_fields, later_fields): (Vec<Field>, Vec<Field>) =
            Field::ALL.iter().partition(|field| api_of(field.name()) == 1);
        for slot in world.oldest_first() {
            first_fields.iter().for_each(|&field| digest.value(&world, world.get(slot, field)));
            for &field in later_fields.iter().filter(|&&it| world.get(slot, it) != world.read(&blank, it)) {
                digest.bytes(field.name().as_bytes());
                digest.value(&world, world.get(slot, field));
            }
            digest.numbers(&[world.combat(slot).safe_until.saturating_sub(world.now(slot)) as i64]);
        }
        let terrain = world.terrain();
        terrain.each_cell(&terrain.bounds(), |cell, id| {
            let tile = terrain.tile(id);
            if !tile.shapes.is_empty() || !tile.fields.is_empty() || tile.kind != Default::default() {
                digest.numbers(&[
                    cell.x << 32 ^ cell.y,
                    (tile.kind as i64) << 32 | i64::from(u32::from(tile.glyph.unwrap_or(' '))),
                ]);
            }
        });
        Ok(digest.0)
    }
}
