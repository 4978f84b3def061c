//! Entities' fields as text, for the inspector and for saying how a replay differs.

use super::Game;
use crate::base::geometry::{Hitbox, to_px};
use crate::sim::world::{Accepts, Field, FieldValue, Slot, Solidity};

/// Listed whatever they are. Other engine fields are listed if the entity or its type has set them.
const ALWAYS: [Field; 7] = [Field::X, Field::Y, Field::W, Field::H, Field::Vx, Field::Vy, Field::Grounded];
const IF_ANY: [Field; 4] = [Field::Ground, Field::Parent, Field::InWater, Field::Invulnerable];
/// [`Game::all_fields`] stops at this many, oldest first.
const MOST_ENTITIES: usize = 500;

/// Writes a number.
type Digits = fn(f64) -> String;

impl Game {
    /// The engine's fields of an entity that are worth telling, each with its value.
    pub fn engine_fields_of(&self, slot: Slot, digits: Digits) -> Vec<(&'static str, String)> {
        let world = self.world();
        let is_set = |field: &Field| {
            let is_given =
                world.identity(slot).own_fields.has(*field) || *world.class(slot).default_of(*field) != FieldValue::Nil;
            let is_true = IF_ANY.contains(field) && world.get(slot, *field) != FieldValue::Bool(false);
            (is_given || is_true) && !ALWAYS.contains(field) && !field.is_position()
        };
        let fields = ALWAYS.into_iter().chain(Field::ALL.iter().copied().filter(is_set));
        fields.filter_map(|field| Some((field.name(), self.field_text(slot, field, digits)?))).collect()
    }

    /// What `game` and the entities hold, by names such as `game.coins` and `player #3.vx`.
    pub fn all_fields(&self) -> Vec<(String, String)> {
        let mut all = Vec::new();
        let mut add = |owner: &str, fields: Vec<(String, String)>| {
            all.extend(fields.into_iter().map(|(name, value)| (format!("{owner}.{name}"), value)));
        };
        add("game", self.script.entries_of(None));
        let slots = self.world().oldest_first();
        for slot in slots.into_iter().take(MOST_ENTITIES) {
            let (owner, state) = (self.world().describe(slot), self.world().class(slot).state.clone());
            let engines = self.engine_fields_of(slot, |number| number.to_string()).into_iter();
            let engines = engines.chain(state.map(|state| ("state", state.to_string())));
            add(&owner, self.script.entries_of(Some(slot)));
            add(&owner, engines.map(|(name, value)| (name.to_owned(), value)).collect());
        }
        all
    }

    /// `{player, enemy}`.
    pub fn group_names(&self, bits: u64) -> String {
        let groups = &self.state().setup.borrow().groups;
        let mut parts: Vec<String> = groups.names_in(bits).map(str::to_owned).collect();
        let unnamed = groups.names_in(bits).fold(bits, |rest, name| rest & !groups.find(name).unwrap_or(0));
        parts.extend((unnamed != 0).then(|| format!("{unnamed:#x}")));
        format!("{{{}}}", parts.join(", "))
    }

    fn field_text(&self, slot: Slot, field: Field, digits: Digits) -> Option<String> {
        let world = self.world();
        let area = |hitbox: &Hitbox| {
            let px = |units| digits(to_px(units));
            let parts = match *hitbox {
                Hitbox::Box(rect) => [rect.min.x, rect.min.y, rect.size().x, rect.size().y].map(px).to_vec(),
                Hitbox::Round { center, radius } => {
                    let parts = [("x", center.x), ("y", center.y), ("radius", Some(radius))];
                    parts.into_iter().filter_map(|(name, units)| Some(format!("{name} = {}", px(units?)))).collect()
                }
            };
            format!("{{{}}}", parts.join(", "))
        };
        Some(match world.get(slot, field) {
            FieldValue::Integer(bits) if matches!(field.accepts(), Accepts::Groups | Accepts::Mask) => {
                self.group_names(bits as u64)
            }
            FieldValue::Integer(integer) => integer.to_string(),
            FieldValue::Number(value) => digits(value),
            FieldValue::Bool(flag) => flag.to_string(),
            FieldValue::Text(text) => text.to_string(),
            FieldValue::Names(names) => format!("{{{}}}", names.join(", ")),
            FieldValue::Box(rect) => area(&rect),
            FieldValue::Boxes(rects) => rects.iter().map(area).collect(),
            FieldValue::Body(kind) => kind.name().to_owned(),
            FieldValue::Solid(Solidity::OneWay) => "one_way".to_owned(),
            FieldValue::Solid(solid) => (solid == Solidity::Full).to_string(),
            FieldValue::Type(id) => world.classes.type_name(id).to_string(),
            FieldValue::Entity(other) => world.describe(other),
            _ => return None,
        })
    }
}
