//! An entity's engine fields as text.

use super::State;
use crate::base::geometry::{Hitbox, to_px};
use crate::sim::world::{Accepts, Field, FieldValue, Row, Slot, Solidity};

/// Listed whatever they are.
const ALWAYS: [Field; 7] = [Field::X, Field::Y, Field::W, Field::H, Field::Vx, Field::Vy, Field::Grounded];
const IF_ANY: [Field; 4] = [Field::Ground, Field::Parent, Field::InWater, Field::Invulnerable];
/// An entity's name tells these.
const IN_ITS_NAME: [Field; 4] = [Field::Id, Field::TypeName, Field::State, Field::Alive];

/// Writes a number.
type Digits = fn(f64) -> String;

impl State {
    /// An entity's place and speed, and the fields that it or its type has set.
    pub fn fields_set(&self, slot: Slot) -> Vec<Field> {
        let world = self.world.borrow();
        let is_set = |field: &Field| {
            let is_given =
                world.identity(slot).own_fields.has(*field) || *world.class(slot).default_of(*field) != FieldValue::Nil;
            let is_true = IF_ANY.contains(field) && world.get(slot, *field) != FieldValue::Bool(false);
            (is_given || is_true) && !ALWAYS.contains(field) && !field.is_position()
        };
        let has_value = |field: &Field| world.get(slot, *field) != FieldValue::Nil;
        ALWAYS.into_iter().chain(Field::ALL.iter().copied().filter(is_set).filter(has_value)).collect()
    }

    /// Those, and every other field that differs from its default.
    pub fn fields_worth_telling(&self, slot: Slot) -> Vec<Field> {
        let (set, world, blank) = (self.fields_set(slot), self.world.borrow(), Row::default());
        let is_told = |field: &Field| set.contains(field) || IN_ITS_NAME.contains(field) || field.is_position();
        let differs = |field: &Field| !is_told(field) && world.get(slot, *field) != world.read(&blank, *field);
        set.iter().copied().chain(Field::ALL.iter().copied().filter(differs)).collect()
    }

    /// `{player, enemy}`.
    pub fn group_names(&self, bits: u64) -> String {
        let groups = &self.setup.borrow().groups;
        let mut parts: Vec<String> = groups.names_in(bits).map(str::to_owned).collect();
        let unnamed = groups.names_in(bits).fold(bits, |rest, name| rest & !groups.find(name).unwrap_or(0));
        parts.extend((unnamed != 0).then(|| format!("{unnamed:#x}")));
        format!("{{{}}}", parts.join(", "))
    }

    pub fn field_text(&self, slot: Slot, field: Field, digits: Digits) -> Option<String> {
        let world = self.world.borrow();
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
        let color = |rgba: [u8; 4]| format!("#{:08x}", u32::from_be_bytes(rgba));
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
            FieldValue::Pair(pair) => format!("{{{}, {}}}", digits(pair.x), digits(pair.y)),
            FieldValue::Color(paint) => color(paint.rgba),
            FieldValue::Light(light) => format!("{{radius = {}, color = {}}}", digits(light.radius), color(light.rgba)),
            FieldValue::Uniforms(uniforms) => {
                let parts: Vec<String> = uniforms.values.iter().map(|(name, it)| format!("{name} = {it:?}")).collect();
                format!("{{{}}}", parts.join(", "))
            }
            FieldValue::Nil => "nil".to_owned(),
            // These are told as `w`, `h` and `ground`.
            FieldValue::Size(_) | FieldValue::Tile(_) => return None,
        })
    }
}
