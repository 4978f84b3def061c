//! Where a level puts its entities.

use super::scenery::EntityLook;
use crate::base::geometry::{Point, Rect};
use crate::base::{Data, Fields, Problem};
use std::collections::HashMap;

const MAX_PLACEMENTS: usize = 1_000_000;

/// One entity's place in a level.
#[derive(Clone, Debug)]
pub struct Placement {
    /// Names the place within its level.
    pub key: String,
    /// Whether `key` is the same in whichever room it is: it was given as `placement`, or is an LDtk iid.
    pub has_lasting_key: bool,
    /// The entity's type, spelt as its script spells it.
    pub entity: String,
    pub area: Rect,
    pub align: Align,
    /// An editor's object gives its size here, as `size`.
    pub fields: Fields,
    /// Whether its fields are a map's properties, which may have been named with no thought of the engine's names.
    pub is_from_editor: bool,
    /// How the editor shows it. None if it is plain: no tile, turn or tint.
    pub look: Option<EntityLook>,
    /// Where it is written, for errors about its fields.
    pub origin: Problem,
}

/// Keeps keys unique, by numbering the repeats.
#[derive(Default)]
pub(super) struct UniqueKeys(HashMap<String, usize>);

impl UniqueKeys {
    pub fn unique(&mut self, key: String) -> String {
        match self.0.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => key,
            count => format!("{key}#{count}"),
        }
    }
}

/// Where an entity stands in its placement's area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Bottom,
    Top,
    Left,
    Right,
    Center,
    TopLeft,
}

impl Placement {
    /// Adds it to a level's placements. Fails at the limit.
    pub(super) fn add_to(self, placements: &mut Vec<Placement>) -> Result<(), String> {
        if placements.len() == MAX_PLACEMENTS {
            return Err("the map is over the limit of 1,000,000 entities".to_owned());
        }
        placements.push(self);
        Ok(())
    }

    pub fn links_to(&self, wanted: &impl Fn(&str) -> bool) -> bool {
        self.fields.iter().any(|(_, value)| has_link(value, wanted))
    }

    /// The top-left corner of a body of `size` placed here.
    pub fn corner(&self, size: Point) -> Point {
        let spare = self.area.size() - size;
        let offset = match self.align {
            Align::Bottom => Point::new(spare.x / 2, spare.y),
            Align::Top => Point::new(spare.x / 2, 0),
            Align::Left => Point::new(0, spare.y / 2),
            Align::Right => Point::new(spare.x, spare.y / 2),
            Align::Center => Point::new(spare.x / 2, spare.y / 2),
            Align::TopLeft => Point::default(),
        };
        self.area.min + offset
    }

    /// Whether a reload leaves this placement as it was, wherever in the file it is now written.
    pub fn same_as(&self, other: &Placement) -> bool {
        (&self.entity, self.area, self.align, &self.fields) == (&other.entity, other.area, other.align, &other.fields)
    }
}

pub fn has_link(data: &Data, wanted: &impl Fn(&str) -> bool) -> bool {
    match data {
        Data::Link(key) => wanted(key),
        Data::List(items) => items.iter().any(|item| has_link(item, wanted)),
        Data::Map(entries) => entries.iter().any(|(_, value)| has_link(value, wanted)),
        _ => false,
    }
}
