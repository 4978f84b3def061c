//! Entities as scripts hold them: a table with the game's own fields, and a hidden link to a row of the world.

use super::errors::{refuse, show};
use super::raw::{SLOT_KEY, field_of};
use super::values::{field_from_lua, field_to_lua};
use super::{Host, Mode};
use crate::geometry::Point;
use crate::physics;
use crate::world::{Accepts, ClassId, Field, FieldValue, Handler, Record, Slot};
use mlua::{Lua, Table, UserData, Value};

/// The last values of an entity that has been removed.
struct Remains(Record);

impl UserData for Remains {}

/// An entity that a script has named.
#[derive(Clone)]
pub struct Entity {
    pub table: Table,
    /// `None` once it has been removed.
    pub slot: Option<Slot>,
}

impl Entity {
    pub fn of(value: &Value) -> Option<Entity> {
        let table = value.as_table()?.clone();
        match table.raw_get(SLOT_KEY).ok()? {
            Value::Nil => None,
            link => Some(Entity { table, slot: link.as_usize().map(Slot::from_index) }),
        }
    }

    /// Its slot, unless it has been destroyed.
    pub fn living(&self, host: &Host) -> Option<Slot> {
        self.slot.filter(|&slot| host.world.borrow().identity(slot).alive)
    }

    pub fn get(&self, host: &Host, field: Field) -> mlua::Result<FieldValue> {
        match self.slot {
            Some(slot) => Ok(host.world.borrow().get(slot, field)),
            None => self.with_remains(|record| host.world.borrow().read(record, field)),
        }
    }

    pub fn class(&self, host: &Host) -> mlua::Result<ClassId> {
        match self.slot {
            Some(slot) => Ok(host.world.borrow().identity(slot).class),
            None => self.with_remains(|record| record.identity.class),
        }
    }

    /// How messages name it: `crab #3`.
    pub fn describe(&self, host: &Host) -> mlua::Result<String> {
        let (class, id) = (self.class(host)?, self.get(host, Field::Id)?.number().unwrap_or_default());
        let classes = &host.world.borrow().classes;
        Ok(format!("{} #{id}", classes.type_name(classes.get(class).ancestry[0])))
    }

    fn with_remains<R>(&self, read: impl FnOnce(&Record) -> R) -> mlua::Result<R> {
        Ok(read(&self.table.raw_get::<mlua::UserDataRef<Remains>>(SLOT_KEY)?.0))
    }
}

pub fn is_entity(table: &Table) -> bool {
    table.raw_get::<Value>(SLOT_KEY).is_ok_and(|link| !link.is_nil())
}

pub fn table(host: &Host, slot: Slot) -> mlua::Result<Table> {
    host.tables.entities.raw_get(slot.index() + 1)
}

/// What the engine makes of a key in an entity.
enum Member {
    Field(Field),
    Handler(Handler),
    Method,
    Own,
}

fn member(host: &Host, key: &Value) -> mlua::Result<Member> {
    Ok(match host.tables.reserved.raw_get(key)? {
        Value::LightUserData(tag) => field_of(tag.0).map_or(Member::Own, Member::Field),
        Value::Integer(index) => Member::Handler(Handler::ALL[index as usize]),
        Value::Nil => Member::Own,
        _ => Member::Method,
    })
}

/// Checks what a type, a spawn or a script gives for a key, and converts it if it is an engine field.
pub fn check_member(
    host: &Host,
    owner: &dyn Fn() -> String,
    key: &Value,
    value: &Value,
) -> mlua::Result<Option<(Field, FieldValue)>> {
    match member(host, key)? {
        Member::Field(field) => match field_from_lua(host, field, value) {
            Ok(converted) => Ok(Some((field, converted))),
            Err(unfit) => unfit.error(&format!("{} of {}", field.name(), owner()), value),
        },
        Member::Handler(handler) if !value.is_function() && !value.is_nil() => {
            refuse(format!("{} of {} must be a function, not {}", handler.name(), owner(), show(value)))
        }
        Member::Method => {
            refuse(format!("{} is one of the engine's methods, so {} needs another name", show(key), owner()))
        }
        Member::Handler(_) | Member::Own => Ok(None),
    }
}

/// Comes before [`check_member`], which gives even a misspelt name a number.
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
    if let Member::Field(field) = member(host, &key)? {
        if entity.living(host).is_none() {
            return Ok(());
        }
        check_type_exists(host, field, &value)?;
    }
    match (check_member(host, &owner, &key, &value)?, entity.slot) {
        (Some((field, converted)), Some(slot)) => {
            let mut world = host.world.borrow_mut();
            if let (Field::Clip, FieldValue::Text(clip)) = (field, &converted) {
                world.find_clip(slot, clip).or_else(refuse)?;
            }
            world.set(slot, field, &converted);
            physics::refresh_ground(&mut world, slot);
            Ok(())
        }
        _ => {
            host.engine_function("forget_copies")?.call::<()>((&entity.table, &key))?;
            set_own(host, entity, key, value)
        }
    }
}

pub fn set_own(host: &Host, entity: &Entity, key: Value, value: Value) -> mlua::Result<()> {
    if value.is_function()
        && let (Member::Handler(handler), Some(slot)) = (member(host, &key)?, entity.slot)
    {
        host.world.borrow_mut().add_own_handler(slot, handler);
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
        let (class, metatable) = host.engine_function("first_class")?.call((type_name, state))?;
        let (engine_fields, own_fields) = sort_fields(host, type_name, fields)?;
        host.world.borrow().check_first_clip(ClassId(class), &engine_fields).or_else(refuse)?;
        Ok(Blueprint { class: ClassId(class), metatable, engine_fields, own_fields })
    }

    /// Adds the entity to the world, without running a handler.
    pub fn build(self, lua: &Lua, host: &Host, place: Option<&dyn Fn(Point) -> Point>) -> mlua::Result<(Table, Slot)> {
        // Whatever can run out of memory comes before the row, so that no row is left without a table.
        let table = lua.create_table_with_capacity(0, self.own_fields.len() + 1)?;
        table.set_metatable(Some(self.metatable))?;
        let slot = host.world.borrow_mut().spawn(self.class, &self.engine_fields, place).or_else(refuse)?;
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

type SortedFields = (Vec<(Field, FieldValue)>, Vec<(Value, Value)>);

/// Checks fields for a new entity and parts the engine's from the game's own.
pub fn sort_fields(host: &Host, type_name: &str, fields: Option<&Table>) -> mlua::Result<SortedFields> {
    let owner = || format!("a new {type_name}");
    let (mut given, mut own) = (Vec::new(), Vec::new());
    if let Some(fields) = fields {
        fields.for_each(|key: Value, value: Value| {
            match member(host, &key)? {
                Member::Field(field) => given.push((field, key, value)),
                Member::Own if key.is_light_userdata() => {}
                Member::Own => own.push((key, value)),
                Member::Handler(_) | Member::Method => {
                    check_member(host, &owner, &key, &value)?;
                    own.push((key, value));
                }
            }
            Ok(())
        })?;
    }
    // In a fixed order, since naming a group may give it its bit.
    given.sort_unstable_by_key(|(field, ..)| *field);
    let mut converted = Vec::with_capacity(given.len());
    for (field, key, value) in given {
        check_type_exists(host, field, &value)?;
        converted.extend(check_member(host, &owner, &key, &value)?);
    }
    Ok((converted, own))
}

/// Cuts the tables of removed entities loose from their rows, leaving them their last values.
pub fn bury(lua: &Lua, host: &Host, removed: Vec<(Slot, Record)>) -> mlua::Result<()> {
    host.called_entity.take();
    host.limits.leniently(|| {
        for (slot, record) in removed {
            table(host, slot)?.raw_set(SLOT_KEY, lua.create_userdata(Remains(record))?)?;
            host.tables.entities.raw_set(slot.index() + 1, false)?;
        }
        Ok(())
    })
}
