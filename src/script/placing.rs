//! Bringing a level's tiles and entities to life.

use super::data::{fields_to_lua, linked_to_lua};
use super::entities::{self, Blueprint, Member, member, sort_fields};
use super::errors::problem;
use super::events::{greet, needs_greeting};
use super::values::{describe_new_tiles, field_to_lua};
use super::{Mode, Script, budget, data};
use crate::base::geometry::to_px;
use crate::base::{Data, Problem};
use crate::level::{Level, Placement, has_link};
use crate::sim::world::{Accepts, Field, FieldValue, Row, Slot};
use mlua::{Table, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;

fn blame(placement: &Placement) -> impl Fn(mlua::Error) -> Problem {
    |error| placement.origin.saying(problem(&error).message)
}

impl Script {
    fn fields_of(&self, placement: &Placement) -> mlua::Result<Option<Table>> {
        if placement.fields.is_empty() {
            return Ok(None);
        }
        let table = self.lua().create_table_with_capacity(0, placement.fields.len())?;
        for (name, value) in &placement.fields {
            if let Some(name) = self.field_name(placement, name, value)? {
                table.raw_set(&*name, linked_to_lua(self.lua(), value, &|_| Value::Nil)?)?;
            }
        }
        Ok(Some(table))
    }

    /// What the entity calls one of a placement's fields. An editor's property gives way to a name that only the engine
    /// may set, and one left blank leaves the engine's field as it is.
    fn field_name<'a>(&self, placement: &Placement, name: &'a str, value: &Data) -> mlua::Result<Option<Cow<'a, str>>> {
        if !placement.is_from_editor {
            return Ok(Some(name.into()));
        }
        Ok(match member(&self.host, &Value::String(self.lua().create_string(name)?))? {
            Member::Own => Some(name.into()),
            Member::Field(field) if field.accepts() != Accepts::Nothing => {
                (!matches!(value, Data::Text(text) if text.is_empty())).then_some(name.into())
            }
            _ => {
                let hint =
                    format!("\"{name}\" is one of the engine's names, so scripts read that property as editor_{name}");
                self.host.state.warnings().add_hint(Problem::in_file(&placement.origin.file, hint));
                Some(format!("editor_{name}").into())
            }
        })
    }

    /// Finds what is wrong with placements' fields before any entity is made.
    pub fn check_placements(&self, placements: &[Placement]) -> Result<(), Problem> {
        self.host.in_mode(Mode::Loading, || self.check_fields(placements))
    }

    fn check_fields(&self, placements: &[Placement]) -> Result<(), Problem> {
        for placement in placements.iter().filter(|placement| !placement.fields.is_empty()) {
            let check = |fields: Option<Table>| {
                for (key, value) in sort_fields(&self.host, &placement.entity, fields.as_ref())?.1 {
                    entities::hint_at_api(&self.host, &key, &value, || placement.origin.clone())?;
                    entities::warn_of_slip(&self.host, &placement.entity, &key, || placement.origin.clone())?;
                }
                let state = fields.map_or(Ok(Value::Nil), |fields| fields.raw_get("initial_state"))?;
                self.host.engine_function("check_state")?.call::<()>((placement.entity.as_str(), state))
            };
            self.fields_of(placement).and_then(check).map_err(blame(placement))?;
        }
        Ok(())
    }

    /// Shows scripts the terrain and the fields of the level now in force.
    pub fn describe_level(&self) -> Result<(), Problem> {
        let (lua, host) = (self.lua(), &self.host);
        let level = host.state.content().level.clone();
        let describe = || {
            host.tables.tiles.clear()?;
            describe_new_tiles(lua, host)?;
            let rooms = level.as_ref().map_or_else(|| lua.create_table(), |level| self.describe_rooms(level))?;
            host.tables.engine.raw_set("rooms", rooms)?;
            let fields = level.as_ref().map_or(&[][..], |level| &level.fields);
            host.tables.engine.raw_set("level_fields", fields_to_lua(lua, fields, &|_| Value::Nil)?)
        };
        describe().map_err(|error| problem(&error))
    }

    fn describe_rooms(&self, level: &Level) -> mlua::Result<Table> {
        let (lua, rooms) = (self.lua(), self.lua().create_table()?);
        for (index, room) in level.rooms.iter().enumerate() {
            let (table, area) = (lua.create_table_from([("name", room.name.as_str())])?, level.floor_plan.area(index));
            for (name, units) in [("x", area.min.x), ("y", area.min.y), ("w", area.size().x), ("h", area.size().y)] {
                table.raw_set(name, field_to_lua(lua, &self.host, FieldValue::count(to_px(units)))?)?;
            }
            table.raw_set("fields", fields_to_lua(lua, &room.fields, &|_| Value::Nil)?)?;
            rooms.raw_push(table)?;
        }
        Ok(rooms)
    }

    /// Makes the entities of some placements, then runs their `on_spawn`.
    pub fn place(&self, placements: &[&Placement]) -> Result<(), Problem> {
        let (lua, host) = (self.lua(), &*self.host);
        let mut slots = Vec::with_capacity(placements.len());
        for placement in placements {
            let build = |fields: Option<Table>| {
                Blueprint::new(host, &placement.entity, fields.as_ref())?.build(
                    lua,
                    host,
                    Some(&|size| placement.corner(size)),
                )
            };
            let (_, slot) = self.fields_of(placement).and_then(build).map_err(blame(placement))?;
            host.state.world.borrow_mut().set_placement(slot, placement.key.as_str().into());
            slots.push(slot);
        }
        self.resolve_links(placements).map_err(|error| problem(&error))?;
        self.on_stage(|stage| {
            for slot in slots {
                if needs_greeting(&host.state.world.borrow(), slot)
                    && let Ok(entity) = host.entity_table(slot)
                {
                    greet(stage, &entity, slot);
                }
            }
        })
    }

    /// Points each editor's link from or to the `new` placements at the entity that now has the placement it names.
    fn resolve_links(&self, new: &[&Placement]) -> mlua::Result<()> {
        let level = self.host.state.content().level.clone();
        let Some(level) = level.filter(|level| !level.linking.is_empty()) else { return Ok(()) };
        let new: FxHashSet<&str> = new.iter().map(|placement| &*placement.key).collect();
        let links = level.linking.iter().map(|&index| &level.placements[index]).flat_map(|placement| {
            let (is_new, new) = (new.contains(&*placement.key), &new);
            let fields = placement.fields.iter();
            fields
                .filter(move |(_, value)| has_link(value, &|key| is_new || new.contains(key)))
                .map(move |it| (placement, it))
        });
        let entity = |key: &str| self.host.entity_table(self.host.state.world.borrow().placed_at(key)?).ok();
        for (placement, (name, value)) in links {
            if let Some((owner, name)) = entity(&placement.key).zip(self.field_name(placement, name, value)?) {
                owner.set(
                    &*name,
                    linked_to_lua(self.lua(), value, &|key| entity(key).map_or(Value::Nil, Value::Table))?,
                )?;
            }
        }
        Ok(())
    }

    /// The living entities that came from the level, by placement.
    pub fn placed_entities(&self) -> FxHashMap<std::sync::Arc<str>, Slot> {
        let world = self.host.state.world.borrow();
        let key =
            |slot| if let FieldValue::Text(key) = world.get(slot, Field::Placement) { Some((key, slot)) } else { None };
        world.oldest_first().into_iter().filter_map(key).collect()
    }

    /// Leaves the tables of removed entities with their last values.
    pub fn unlink(&self, removed: Vec<(Slot, Row)>) -> Result<(), Problem> {
        entities::unlink(&self.host, removed).map_err(|error| problem(&error))
    }

    pub fn announce_room(&self, name: &str, previous: Option<&str>) -> Result<(), Problem> {
        self.host.protected(self.lua(), &budget::HANDLER, "emit_now", ("room_enter", name, previous))
    }

    pub fn announce_level(&self, name: &str, args: &Data) -> Result<(), Problem> {
        let args = data::to_lua(self.lua(), args).map_err(|error| problem(&error))?;
        let args = ("level_start", Some(name).filter(|name| !name.is_empty()), args);
        self.host.protected(self.lua(), &budget::HANDLER, "emit_now", args)
    }
}
