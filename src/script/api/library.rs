//! Binding a Rust function to a name that scripts can call.

use super::Args;
use crate::script::errors::{raised, refuse};
use crate::script::{Host, Mode, raw};
use mlua::{Function, IntoLuaMulti, Lua, MultiValue, Table};
use std::rc::Rc;

/// When a function may be called.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Always,
    /// Not while scripts load.
    Reads,
    /// Not while scripts load or draw.
    Changes,
}

impl Access {
    pub fn check(self, host: &Host, name: &str) -> mlua::Result<()> {
        match (host.mode.get(), self) {
            (Mode::Playing, _) | (_, Access::Always) | (Mode::Drawing, Access::Reads) => Ok(()),
            (Mode::Loading, _) => {
                refuse(format!("{name} is out of reach while scripts load: use it in a handler or on \"level_start\""))
            }
            (Mode::Drawing, _) => refuse(format!("drawing may not change the world, so {name} is out of reach")),
        }
    }
}

/// A table of functions for scripts, being filled.
pub struct Library<'a> {
    pub(super) lua: &'a Lua,
    pub(super) host: &'a Rc<Host>,
    /// What messages put before a function's name.
    prefix: String,
    pub functions: Table,
    getters: Table,
    setters: Table,
}

impl<'a> Library<'a> {
    /// Functions that go into an existing table.
    pub fn within(lua: &'a Lua, host: &'a Rc<Host>, prefix: &str, functions: Table) -> mlua::Result<Self> {
        let (getters, setters) = (lua.create_table()?, lua.create_table()?);
        Ok(Library { lua, host, prefix: prefix.to_owned(), functions, getters, setters })
    }

    /// A global table, such as `world`. Each run of the scripts gets its own copy.
    pub fn global(lua: &'a Lua, host: &'a Rc<Host>, name: &str) -> mlua::Result<Self> {
        let library = Library::within(lua, host, &format!("{name}."), lua.create_table()?)?;
        let parts = [("functions", &library.functions), ("getters", &library.getters), ("setters", &library.setters)];
        host.tables.engine.raw_get::<Table>("libraries")?.raw_set(name, lua.create_table_from(parts)?)?;
        Ok(library)
    }

    /// More methods for every entity.
    pub fn methods(lua: &'a Lua, host: &'a Rc<Host>) -> mlua::Result<Self> {
        Library::within(lua, host, "", host.tables.engine.raw_get("methods")?)
    }

    pub fn function<R: IntoLuaMulti>(&self, name: &str, access: Access, body: impl Body<R>) -> mlua::Result<()> {
        self.functions.raw_set(name, self.bind(name, access, body)?)
    }

    /// A field of a global table that is worked out when read.
    pub fn getter<R: IntoLuaMulti>(&self, name: &str, body: impl Body<R>) -> mlua::Result<()> {
        self.getters.raw_set(name, self.bind(name, Access::Reads, body)?)
    }

    /// Like [`Library::getter`], for what play does not change, and so can be read while scripts load.
    pub fn constant<R: IntoLuaMulti>(&self, name: &str, body: impl Body<R>) -> mlua::Result<()> {
        self.getters.raw_set(name, self.bind(name, Access::Always, body)?)
    }

    /// Makes such a field writable. The value is the one argument.
    pub fn setter(&self, name: &str, body: impl Body<()>) -> mlua::Result<()> {
        self.setters.raw_set(name, self.bind(name, Access::Changes, body)?)
    }

    fn bind<R: IntoLuaMulti>(&self, name: &str, access: Access, body: impl Body<R>) -> mlua::Result<Function> {
        let (host, name) = (self.host.clone(), format!("{}{name}", self.prefix));
        let call = move |lua: &Lua, values: MultiValue| {
            access.check(&host, &name)?;
            let mut args = Args::new(lua, &host, &name, values);
            let result = body(&mut args)?;
            args.finish()?;
            Ok(result)
        };
        raw::function(self.lua, &self.host.limits, call, raised)
    }
}

pub trait Body<R>: Fn(&mut Args) -> mlua::Result<R> + 'static {}

impl<R, F: Fn(&mut Args) -> mlua::Result<R> + 'static> Body<R> for F {}
