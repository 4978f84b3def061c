//! Entities as scripts hold them: a table with the game's own fields, and a hidden link to a row of the world.

use super::errors::{refuse, show};
use super::raw::{SLOT_KEY, field_of};
use super::values::{field_from_lua, field_to_lua};
use super::{Host, Mode};
use crate::base::Problem;
use crate::base::geometry::Point;
use crate::sim::physics;
use crate::sim::world::{Accepts, ClassId, Field, FieldValue, Handler, NEWEST_API, Row, Slot};
use mlua::{Lua, Table, Value};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// A script may make up new keys for ever.
const MOST_KEYS_LOOKED_INTO: usize = 2000;

/// An entity that a script has named.
#[derive(Clone)]
pub struct Entity {
    pub table: Table,
    /// `None` once it has been removed.
    pub slot: Option<Slot>,
}

impl Entity {
    /// Gives back a value that is no entity.
    pub fn of(host: &Host, value: Value) -> Result<Entity, Value> {
        let Value::Table(table) = value else { return Err(value) };
        let (called, slot) = host.called_entity.get();
        if table.to_pointer().addr() == called {
            return Ok(Entity { table, slot: Some(slot) });
        }
        match table.raw_get(SLOT_KEY).unwrap_or_default() {
            Value::Nil => Err(Value::Table(table)),
            link => Ok(Entity { table, slot: link.as_usize().map(Slot::from_index) }),
        }
    }

    /// Its slot, unless it has been destroyed.
    pub fn living(&self, host: &Host) -> Option<Slot> {
        self.slot.filter(|&slot| host.state.world.borrow().identity(slot).alive)
    }

    pub fn get(&self, host: &Host, field: Field) -> mlua::Result<FieldValue> {
        match self.slot {
            Some(slot) => Ok(host.state.world.borrow().get(slot, field)),
            None => self.with_last_values(host, |row| host.state.world.borrow().read(row, field)),
        }
    }

    pub fn class(&self, host: &Host) -> mlua::Result<ClassId> {
        match self.slot {
            Some(slot) => Ok(host.state.world.borrow().identity(slot).class),
            None => self.with_last_values(host, |row| row.identity.class),
        }
    }

    /// How messages name it: `crab #3`.
    pub fn describe(&self, host: &Host) -> mlua::Result<String> {
        let (class, id) = (self.class(host)?, self.get(host, Field::Id)?.number().unwrap_or_default());
        let classes = &host.state.world.borrow().classes;
        Ok(format!("{} #{id}", classes.type_name(classes.get(class).ancestry[0])))
    }

    fn with_last_values<R>(&self, host: &Host, read: impl FnOnce(&Row) -> R) -> mlua::Result<R> {
        host.limits.removed.read(self.table.to_pointer().addr(), read).map_or_else(|| refuse("that is no entity"), Ok)
    }
}

/// What the engine makes of a key in an entity.
pub enum Member {
    Field(Field),
    Handler(Handler),
    Method,
    Own,
}

pub fn member(host: &Host, key: &Value) -> mlua::Result<Member> {
    member_in(&host.tables.reserved, key)
}

fn member_in(names: &Table, key: &Value) -> mlua::Result<Member> {
    Ok(match names.raw_get(key)? {
        Value::LightUserData(tag) => field_of(tag.0).map_or(Member::Own, Member::Field),
        Value::Integer(index) => Member::Handler(Handler::ALL[index as usize]),
        Value::Nil => Member::Own,
        _ => Member::Method,
    })
}

/// Gives a hint at `place` if a higher `api` would make one of the game's own keys the engine's, and take its value.
pub fn hint_at_api(host: &Host, key: &Value, value: &Value, place: impl FnOnce() -> Problem) -> mlua::Result<()> {
    let fits = match member_in(&host.tables.names, key)? {
        Member::Field(field) if field.accepts().takes_names() => !value.is_function(),
        Member::Field(field) => !value.is_nil() && field_from_lua(host, field, value).is_ok(),
        Member::Handler(_) => value.is_function(),
        Member::Method | Member::Own => false,
    };
    if fits && let Some(hint) = host.engine_function("api_hint")?.call::<Option<String>>(key)? {
        Some(place())
            .filter(|place| !place.file.is_empty())
            .inspect(|it| host.state.warnings().add_hint(it.saying(hint)));
    }
    Ok(())
}

/// Warns at `place` if one of the game's own keys, given for a new entity, is probably a misspelling.
pub fn warn_of_slip(host: &Host, type_name: &str, key: &Value, place: impl FnOnce() -> Problem) -> mlua::Result<()> {
    if let Some(slip) = host.engine_function("given_slip")?.call::<Option<String>>((type_name, key))? {
        let warning = place().saying(slip);
        host.state.warnings().add(warning);
    }
    Ok(())
}

/// Checks what a type, a spawn or a script gives for a key.
pub fn check_member(host: &Host, owner: &dyn Fn() -> String, key: &Value, value: &Value) -> mlua::Result<()> {
    match member(host, key)? {
        Member::Field(field) => convert(host, owner, field, value).map(drop),
        Member::Handler(handler) if !value.is_function() && !value.is_nil() => {
            refuse(format!("{} of {} must be a function, not {}", handler.name(), owner(), show(value)))
        }
        Member::Method => {
            refuse(format!("{} is one of the engine's methods, so {} needs another name", show(key), owner()))
        }
        Member::Handler(_) => Ok(()),
        Member::Own => hint_at_api(host, key, value, || host.here()),
    }
}

fn convert(host: &Host, owner: &dyn Fn() -> String, field: Field, value: &Value) -> mlua::Result<FieldValue> {
    field_from_lua(host, field, value).or_else(|unfit| unfit.error(&format!("{} of {}", field.name(), owner()), value))
}

/// Comes before [`convert`], which gives even a misspelt name a number.
fn check_type_exists(host: &Host, field: Field, value: &Value) -> mlua::Result<()> {
    if field.accepts() == Accepts::Type && value.is_string() {
        host.engine_function("check_type")?.call(value)
    } else {
        Ok(())
    }
}

/// The slow path of `__index`.
pub fn read(lua: &Lua, host: &Host, entity: &Entity, key: Value) -> mlua::Result<Value> {
    match member(host, &key)? {
        Member::Field(field) => field_to_lua(lua, host, entity.get(host, field)?),
        _ => host.engine_function("copied_default")?.call((&entity.table, entity.class(host)?.0, key)),
    }
}

/// The slow path of `__newindex`.
pub fn write(host: &Host, entity: &Entity, key: Value, value: Value) -> mlua::Result<()> {
    let owner = || entity.describe(host).unwrap_or_default();
    if host.mode.get() != Mode::Playing {
        return refuse(format!("drawing may not change the world, and this sets {} of {}", show(&key), owner()));
    }
    let Member::Field(field) = member(host, &key)? else {
        check_member(host, &owner, &key, &value)?;
        host.engine_function("forget_copies")?.call::<()>((&entity.table, &key))?;
        return set_own(host, entity, key, value);
    };
    let Some(slot) = entity.living(host) else { return Ok(()) };
    check_type_exists(host, field, &value)?;
    let (converted, mut world) = (convert(host, &owner, field, &value)?, host.state.world.borrow_mut());
    if let (Field::Clip, FieldValue::Text(clip)) = (field, &converted) {
        world.find_clip(slot, clip).or_else(refuse)?;
    }
    world.set(slot, field, &converted);
    physics::refresh_ground(&mut world, slot);
    Ok(())
}

pub fn set_own(host: &Host, entity: &Entity, key: Value, value: Value) -> mlua::Result<()> {
    if value.is_function()
        && let (Member::Handler(handler), Some(slot)) = (member(host, &key)?, entity.slot)
    {
        host.state.world.borrow_mut().add_own_handler(slot, handler);
    }
    entity.table.raw_set(key, value)
}

/// An entity about to be made, with its fields checked.
pub struct Blueprint {
    class: ClassId,
    metatable: Table,
    engine_fields: Vec<(Field, FieldValue)>,
    own_fields: Vec<(Value, Value)>,
}

impl Blueprint {
    pub fn new(host: &Host, type_name: &str, fields: Option<&Table>) -> mlua::Result<Blueprint> {
        let state: Value = fields.map_or(Ok(Value::Nil), |fields| fields.raw_get("initial_state"))?;
        let (class, metatable) = first_class(host, type_name, state)?;
        let (engine_fields, own_fields) = sort_fields(host, type_name, fields)?;
        host.state.world.borrow().check_first_clip(class, &engine_fields).or_else(refuse)?;
        Ok(Blueprint { class, metatable, engine_fields, own_fields })
    }

    /// For `world.spawn`, which must stay quick: each key is looked into once.
    pub fn warn_of_slips(&self, host: &Host, type_name: &str) -> mlua::Result<()> {
        for (key, _) in &self.own_fields {
            let Some(name) = key.as_string() else { continue };
            let hash = FxBuildHasher.hash_one((self.class.0, &*name.as_bytes()));
            let is_new = {
                let mut seen = host.spawned_keys.borrow_mut();
                seen.len() < MOST_KEYS_LOOKED_INTO && seen.insert(hash)
            };
            if is_new {
                warn_of_slip(host, type_name, key, || host.here())?;
            }
        }
        Ok(())
    }

    /// Adds the entity to the world, without running a handler.
    pub fn build(self, lua: &Lua, host: &Host, place: Option<&dyn Fn(Point) -> Point>) -> mlua::Result<(Table, Slot)> {
        // Whatever can run out of memory comes before the row, so that no row is left without a table.
        let table = lua.create_table_with_capacity(0, self.own_fields.len() + 1)?;
        table.set_metatable(Some(self.metatable))?;
        let slot = host.state.world.borrow_mut().spawn(self.class, &self.engine_fields, place).or_else(refuse)?;
        host.limits.leniently(|| {
            table.raw_set(SLOT_KEY, slot.index())?;
            host.tables.entities.raw_set(slot.index() + 1, &table)
        })?;
        let entity = Entity { table, slot: Some(slot) };
        for (key, value) in self.own_fields {
            set_own(host, &entity, key, value)?;
        }
        Ok((entity.table, slot))
    }
}

/// The class that a new entity starts in, and its metatable. `state` is nil unless the entity is given one.
fn first_class(host: &Host, type_name: &str, state: Value) -> mlua::Result<(ClassId, Table)> {
    if let Some(known) = host.first_classes.borrow().get(type_name).filter(|_| state.is_nil()) {
        return Ok(known.clone());
    }
    let (class, metatable): (u32, Table) = host.engine_function("first_class")?.call((type_name, &state))?;
    if state.is_nil() {
        host.first_classes.borrow_mut().insert(type_name.to_owned(), (ClassId(class), metatable.clone()));
    }
    Ok((ClassId(class), metatable))
}

type SortedFields = (Vec<(Field, FieldValue)>, Vec<(Value, Value)>);

/// Checks fields for a new entity and parts the engine's from the game's own.
pub fn sort_fields(host: &Host, type_name: &str, fields: Option<&Table>) -> mlua::Result<SortedFields> {
    let owner = || format!("a new {type_name}");
    let (mut given, mut own) = (Vec::new(), Vec::new());
    if let Some(fields) = fields {
        fields.for_each(|key: Value, value: Value| {
            match member(host, &key)? {
                Member::Field(field) => given.push((field, value)),
                Member::Own if key.is_light_userdata() => {}
                Member::Own if host.state.world.borrow().rules.api == NEWEST_API => own.push((key, value)),
                Member::Own => {
                    hint_at_api(host, &key, &value, || host.here())?;
                    own.push((key, value));
                }
                Member::Handler(_) | Member::Method => {
                    check_member(host, &owner, &key, &value)?;
                    own.push((key, value));
                }
            }
            Ok(())
        })?;
    }
    // In a fixed order, since naming a group may give it its bit.
    given.sort_unstable_by_key(|(field, _)| *field);
    let mut converted = Vec::with_capacity(given.len());
    for (field, value) in given {
        check_type_exists(host, field, &value)?;
        converted.push((field, convert(host, &owner, field, &value)?));
    }
    Ok((converted, own))
}

/// Cuts the tables of removed entities loose from their rows, leaving them their last values.
pub fn unlink(host: &Host, removed: Vec<(Slot, Row)>) -> mlua::Result<()> {
    host.called_entity.take();
    host.limits.leniently(|| {
        for (slot, row) in removed {
            let table = host.entity_table(slot)?;
            host.limits.removed.keep(table.to_pointer().addr(), row);
            table.raw_set(SLOT_KEY, true)?;
            host.tables.entities.raw_set(slot.index() + 1, false)?;
        }
        Ok(())
    })
}
