//! A function's arguments, taken in order, with errors that name the one at fault.

use crate::base::geometry::{Point, Xy, to_units};
use crate::script::entities::Entity;
use crate::script::errors::{refuse, show};
use crate::script::values::{self, Naming, Unfit};
use crate::script::{Host, LuaHandlers, budget};
use crate::sim::physics::Stage;
use crate::sim::world::{Range, TypeId};
use crate::state::State;
use mlua::{Lua, MultiValue, Table, Value};
use std::rc::Rc;

pub struct Args<'a> {
    pub lua: &'a Lua,
    pub(in crate::script) host: &'a Rc<Host>,
    pub(in crate::script) state: &'a State,
    /// The function's name, as scripts write it.
    pub name: &'a str,
    values: MultiValue,
}

impl<'a> Args<'a> {
    pub fn new(lua: &'a Lua, host: &'a Rc<Host>, name: &'a str, values: MultiValue) -> Self {
        Args { lua, host, state: &host.state, name, values }
    }

    /// The next argument, whatever it is.
    pub fn any(&mut self) -> Value {
        self.values.pop_front().unwrap_or_default()
    }

    pub fn rest(&mut self) -> MultiValue {
        std::mem::take(&mut self.values)
    }

    /// Warns of options among the arguments that the function did not take.
    pub fn finish(&self) -> mlua::Result<()> {
        let warn = |surplus| self.host.engine_function("warn_of_options")?.call((self.name, surplus));
        self.values.iter().filter(|surplus| surplus.is_table()).try_for_each(warn)
    }

    /// `None` if the next argument is nil or missing; otherwise what `take` makes of it.
    pub fn optional<T>(&mut self, take: impl FnOnce(&mut Self) -> mlua::Result<T>) -> mlua::Result<Option<T>> {
        if self.values.front().is_none_or(Value::is_nil) {
            self.any();
            return Ok(None);
        }
        take(self).map(Some)
    }

    /// Drops the arguments that are left, unless the next is a table.
    pub fn keep_only_table(&mut self) {
        if !self.values.front().is_some_and(Value::is_table) {
            self.values.clear();
        }
    }

    /// The next argument as `convert` reads it. `what` is its name in the manual.
    pub fn take<T>(&mut self, what: &str, convert: impl FnOnce(&Value) -> Result<T, Unfit>) -> mlua::Result<T> {
        let value = self.any();
        convert(&value).or_else(|unfit| unfit.error(&format!("{}: {what}", self.name), &value))
    }

    fn expect<T>(&mut self, what: &str, wanted: &str, convert: impl FnOnce(&Value) -> Option<T>) -> mlua::Result<T> {
        self.take(what, |value| convert(value).ok_or_else(|| Unfit::Wanted(wanted.into())))
    }

    pub fn number(&mut self, what: &str, range: Range) -> mlua::Result<f64> {
        self.take(what, |value| values::number(value, range))
    }

    pub fn point(&mut self, x: &str, y: &str) -> mlua::Result<Point> {
        Ok(Xy::new(self.number(x, Range::Position)?, self.number(y, Range::Position)?).map(to_units))
    }

    pub fn text(&mut self, what: &str) -> mlua::Result<String> {
        self.expect(what, "a string", |value| value.as_string().map(|text| text.to_string_lossy()))
    }

    pub fn flag(&mut self, what: &str) -> mlua::Result<bool> {
        self.expect(what, "true or false", Value::as_boolean)
    }

    pub fn table(&mut self, what: &str) -> mlua::Result<Table> {
        self.expect(what, "a table", |value| value.as_table().cloned())
    }

    pub fn entity(&mut self, what: &str) -> mlua::Result<Entity> {
        let unfit = |value| Unfit::Wanted("an entity".into()).error(&format!("{}: {what}", self.name), &value);
        Entity::of(self.host, self.values.pop_front().unwrap_or_default()).or_else(unfit)
    }

    /// A method's `self`.
    pub fn this(&mut self) -> mlua::Result<Entity> {
        let name = self.name;
        let misuse = |value| {
            refuse(format!("{name} needs an entity as self, not {}: write entity:{name}(), with a colon", show(&value)))
        };
        Entity::of(self.host, self.any()).or_else(misuse)
    }

    pub fn groups(&mut self, naming: Naming) -> mlua::Result<u64> {
        let host = self.host;
        self.take("groups", |value| values::mask(host, value, naming))
    }

    /// The name of a type that exists. `None` if no entity has ever been of it.
    pub fn entity_type(&mut self) -> mlua::Result<Option<TypeId>> {
        let name = self.text("type")?;
        let found = self.state.world.borrow().classes.find_type(&name);
        if found.is_none() {
            self.host.engine_function("check_type")?.call::<()>(name)?;
        }
        Ok(found)
    }

    /// Runs what a scene has asked of the game, which does not count towards the scene's own time. `None` if it is a
    /// handler that asks.
    pub fn for_scene<R>(&mut self, work: impl FnOnce(&mut Self) -> Option<R>) -> Option<R> {
        let host = self.host;
        if host.on_the_clock.get() { None } else { host.limits.within(&budget::ENGINE, || work(self)) }
    }

    /// Runs part of the core that calls handlers, and raises the first error among them.
    pub fn on_stage<R>(&self, source: Value, work: impl FnOnce(&mut Stage<LuaHandlers>) -> R) -> mlua::Result<R> {
        Ok(self.host.on_stage(self.lua, source, work)?)
    }
}
