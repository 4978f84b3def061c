//! What a scene gets of a game's Lua: it can add functions and run its own code there.

use super::api::Library;
use super::{Script, budget};
use crate::base::Problem;
use mlua::{IntoLuaMulti, Lua, Table, Value};
use std::rc::Rc;

/// It is apart from the game, because the scene's code calls the game while it runs.
pub struct SceneLua(Rc<Script>);

impl SceneLua {
    pub fn of(script: &Rc<Script>) -> SceneLua {
        SceneLua(script.clone())
    }

    pub fn lua(&self) -> &Lua {
        self.0.lua()
    }

    /// The table that the engine's own Lua shares.
    pub fn engine(&self) -> &Table {
        &self.0.host.tables.engine
    }

    /// An empty table of functions, which messages name with `prefix`.
    pub fn library(&self, prefix: &str) -> mlua::Result<Library<'_>> {
        Library::within(self.lua(), &self.0.host, prefix, self.lua().create_table()?)
    }

    pub fn extend_engine(&self, name: &str, source: &str) -> mlua::Result<()> {
        self.0.extend_engine(name, source)
    }

    /// Calls a function of the engine's own Lua that runs a scene's code, which is no handler and has more time.
    pub fn call(&self, name: &'static str, args: impl IntoLuaMulti) -> Result<Value, Problem> {
        self.0.host.limits.within(&budget::SCENE, || self.0.host.call_engine(self.lua(), name, args))
    }
}
