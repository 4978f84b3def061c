//! What a scene gets of a game's Lua: it can add functions and run its own code there.

use super::api::Library;
use super::errors::problem;
use super::{LineCounts, Script, budget};
use crate::base::Problem;
use mlua::{Function, IntoLuaMulti, Lua, Table, Value};
use std::collections::BTreeMap;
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

    /// Counts the lines that run from now on, which makes Lua several times slower.
    pub fn count_lines(&self) {
        self.0.vm.count_lines();
    }

    pub fn take_line_counts(&self) -> LineCounts {
        self.0.host.limits.line_counts.get().map(|counts| counts.take()).unwrap_or_default()
    }

    /// For a file that the scene edits, whose lines are then no longer those on disk.
    pub fn stop_counting_lines_of(&self, path: &str) {
        self.0.host.limits.line_counts.get().into_iter().for_each(|counts| counts.borrow_mut().stop_counting(path));
    }

    /// What `counts` says of each line of a script that can run.
    pub fn coverage_of(&self, path: &str, counts: &LineCounts) -> Result<BTreeMap<u32, u64>, Problem> {
        let chunk: Function = self.lua().unpack(self.call("compile", path)?).map_err(|error| problem(&error))?;
        let source = self.0.state().content().files.text(path)?;
        let lines = counts.by_line(path, &source, &chunk.dump(false));
        lines.ok_or_else(|| Problem::in_file(path, "its compiled form has no line numbers that Ledge can read"))
    }
}
