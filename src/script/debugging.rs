//! What the developer's tools ask of a game's Lua: the console's commands, the inspector's lists, and who runs old code.

use super::errors::problem;
use super::{Mode, Script, budget};
use crate::base::Problem;
use crate::sim::world::Slot;
use mlua::{FromLuaMulti, IntoLuaMulti, LuaString, Table, Value};

/// More of the engine's own Lua, which is loaded when it is first needed.
const TOOLS: &[(&str, &str)] = &[
    ("holdings", include_str!("lua/tools/holdings.lua")),
    ("following", include_str!("lua/tools/following.lua")),
    ("outdated", include_str!("lua/tools/outdated.lua")),
    ("listing", include_str!("lua/tools/listing.lua")),
    ("console", include_str!("lua/tools/console.lua")),
];

/// A line of the inspector.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Listed {
    pub text: String,
    /// If it can be edited: how a command names it, as `self.speed`, and its value.
    pub tunable: Option<(String, Tunable)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tunable {
    Integer(i64),
    Number(f64),
    Bool(bool),
}

impl Listed {
    fn read(entry: &Table) -> mlua::Result<Listed> {
        let value = match entry.raw_get("value")? {
            Value::Integer(integer) => Some(Tunable::Integer(integer)),
            Value::Number(number) if number.is_finite() => Some(Tunable::Number(number)),
            Value::Boolean(flag) => Some(Tunable::Bool(flag)),
            _ => None,
        };
        let text = entry.raw_get::<LuaString>("text")?.to_string_lossy();
        Ok(Listed { text, tunable: entry.raw_get::<String>("place").ok().zip(value) })
    }
}

impl Script {
    pub(super) fn load_tools(&self) -> Result<(), Problem> {
        if self.host.tables.engine.contains_key("run_command").unwrap_or(false) {
            return Ok(());
        }
        let load = || TOOLS.iter().try_for_each(|(name, source)| self.extend_engine(name, source));
        self.host.limits.within(&budget::ENGINE, load).map_err(|error| problem(&error))
    }

    /// Calls a tool in a way that leaves no trace in play.
    fn look<R: FromLuaMulti>(&self, name: &'static str, args: impl IntoLuaMulti) -> Result<R, Problem> {
        self.load_tools()?;
        self.host.in_mode(Mode::Drawing, || self.host.protected(self.lua(), &budget::QUESTION, name, args))
    }

    fn table_of(&self, entity: Option<Slot>) -> Option<Table> {
        self.host.entity_table(entity?).ok()
    }

    pub fn run_command(&self, text: &str, entity: Option<Slot>) -> Result<String, Problem> {
        self.load_tools()?;
        let results = self.host.protected(self.lua(), &budget::HANDLER, "run_command", (text, self.table_of(entity)));
        results.map(|results: LuaString| results.to_string_lossy())
    }

    pub fn ask(&self, text: &str, entity: Option<Slot>) -> Result<String, Problem> {
        self.look("run_command", (text, self.table_of(entity))).map(|results: LuaString| results.to_string_lossy())
    }

    pub fn only_reads(&self, text: &str) -> Result<bool, Problem> {
        self.look("only_reads", text)
    }

    pub fn completions(&self, text: &str, entity: Option<Slot>) -> Result<Vec<String>, Problem> {
        self.look("completions", (text, self.table_of(entity)))
    }

    pub fn listing(&self, entity: Option<Slot>) -> Result<Vec<(String, Vec<Listed>)>, Problem> {
        let now = entity.map(|slot| self.state().world.borrow().now(slot));
        let read = |section: &Table| {
            let entries = section.sequence_values().map(|entry| Listed::read(&entry?));
            Ok((section.raw_get("heading")?, entries.collect::<mlua::Result<_>>()?))
        };
        let sections: Vec<Table> = self.look("listing", (self.table_of(entity), now))?;
        sections.iter().map(read).collect::<mlua::Result<_>>().map_err(|error| problem(&error))
    }

    /// Who holds code that has been edited since, and for how many steps.
    pub fn outdated(&self) -> Result<Vec<(String, usize)>, Problem> {
        let read = |it: &Table| Ok((it.raw_get::<LuaString>(1)?.to_string_lossy(), self.steps_since(it.raw_get(2)?)));
        let found: Vec<Table> = self.look("outdated", ())?;
        found.iter().map(read).collect::<mlua::Result<_>>().map_err(|error| problem(&error))
    }

    pub fn last_birth(&self) -> i64 {
        self.vm.last_birth()
    }

    pub(super) fn begin_step(&self) {
        let (old_code, mut births) = (&mut self.state().level.borrow_mut().old_code, self.births.borrow_mut());
        // A new level or a snapshot may have changed the count.
        births.resize(old_code.steps, self.last_birth());
        births.push(self.last_birth());
        (old_code.steps, old_code.failed) = (births.len(), None);
    }

    /// The number of steps that there have been from the one in which `birth` was made.
    pub fn steps_since(&self, birth: i64) -> usize {
        let steps = self.state().level.borrow().old_code.steps;
        steps + 1 - self.births.borrow().iter().take(steps).take_while(|&&before| before < birth).count()
    }

    /// The engine's Lua times listeners and timers only while there is a profile.
    pub fn tell_of_profile(&self) {
        self.host.tables.engine.raw_set("is_profiled", self.state().profile.borrow().is_some()).ok();
    }

    pub fn put_in_players_hands(&self) {
        self.host.is_for_players.set(true);
    }
}
