//! The game's Lua: its sandbox, its API, and running its handlers.
//!
//! What deals in Lua values alone (types, states, timers, signals, the sandbox) is written in Lua, under `lua/`.

pub mod api;
mod budget;
mod collector;
pub mod data;
mod entities;
pub mod errors;
mod handlers;
mod host;
mod looking;
mod outside;
mod placing;
mod profile;
mod raw;
mod removed;
mod showing;
mod values;
mod warnings;

use crate::base::{Data, Problem};
use crate::sim::physics::Stage;
use errors::problem;
use mlua::{FromLuaMulti, IntoLuaMulti, Lua, Table, Value};
use std::rc::Rc;

pub use handlers::LuaHandlers;
pub use host::{Content, Host, Mode};
pub use outside::{Arrival, Outside, SLOT_PREFIX};
pub use profile::Profile;
pub use raw::keep_large_blocks_apart;
pub use showing::Frame;

/// Each adds to the table `engine`, and may use what those before it added.
const ENGINE_LUA: &[(&str, &str)] = &[
    ("errors", include_str!("lua/errors.lua")),
    ("lists", include_str!("lua/lists.lua")),
    ("order", include_str!("lua/order.lua")),
    ("tables", include_str!("lua/tables.lua")),
    ("catching", include_str!("lua/catching.lua")),
    ("text", include_str!("lua/text.lua")),
    ("guards", include_str!("lua/guards.lua")),
    ("sandbox", include_str!("lua/sandbox.lua")),
    ("types", include_str!("lua/types.lua")),
    ("classes", include_str!("lua/classes.lua")),
    ("timers", include_str!("lua/timers.lua")),
    ("states", include_str!("lua/states.lua")),
    ("calls", include_str!("lua/calls.lua")),
    ("loading", include_str!("lua/loading.lua")),
];

pub struct Script {
    // The state is closed first, while all that its functions point to is still there.
    vm: raw::Vm,
    pub host: Rc<Host>,
    collector: collector::Collector,
}

impl Script {
    /// A Lua state with the API in place, and none of the game's scripts run.
    pub fn new(content: Content) -> Result<Script, Problem> {
        let vm = raw::Vm::new().ok_or_else(|| Problem::new("there is not enough memory to start Lua"))?;
        let host = Rc::new(Host::new(vm.lua(), vm.limits().clone(), content).map_err(|error| problem(&error))?);
        let script = Script { vm, host, collector: Default::default() };
        let install = || {
            api::install(script.lua(), &script.host)?;
            ENGINE_LUA.iter().try_for_each(|(name, source)| script.extend_engine(name, source))
        };
        install().map_err(|error| problem(&error))?;
        script.describe_level()?;
        Ok(script)
    }

    pub fn lua(&self) -> &Lua {
        self.vm.lua()
    }

    /// Runs a tick, and then a share of the garbage collection.
    pub fn collecting_after<R>(&self, tick: impl FnOnce() -> R) -> R {
        self.collector.after(self.lua(), tick)
    }

    /// The table that the engine's own Lua shares.
    pub fn engine(&self) -> &Table {
        &self.host.tables.engine
    }

    /// Runs more of the engine's own Lua. The `=` in its name is what sets it apart from the game's.
    pub fn extend_engine(&self, name: &str, source: &str) -> mlua::Result<()> {
        self.lua().load(source).set_name(format!("=[ledge] {name}")).call(self.engine())
    }

    /// Runs `work` with a stage whose handlers are the game's. Fails with the first error among them.
    pub fn on_stage<R>(&self, work: impl FnOnce(&mut Stage<LuaHandlers>) -> R) -> Result<R, Problem> {
        self.host.on_stage(self.lua(), Value::Nil, work)
    }

    /// Calls a function of the engine's own Lua that runs none of the game's, and so has no time limit.
    fn protected<R: FromLuaMulti>(&self, name: &'static str, args: impl IntoLuaMulti) -> Result<R, Problem> {
        self.host.protected(self.lua(), &budget::ENGINE, name, args)
    }

    /// Calls a function of the engine's own Lua that runs a scene's code, which is no handler and has more time.
    pub fn call_for_scene(&self, name: &'static str, args: impl IntoLuaMulti) -> Result<Value, Problem> {
        self.host.limits.within(&budget::SCENE, || self.host.call_engine(self.lua(), name, args))
    }

    /// Runs what a scene has asked of the game, which does not count towards the scene's own time.
    pub fn off_the_clock<R>(&self, work: impl FnOnce() -> R) -> R {
        self.host.limits.within(&budget::ENGINE, work)
    }

    /// Runs every script in a new environment and checks the result, which then waits for [`Script::adopt_draft`]
    /// or [`Script::discard_draft`].
    pub fn draft_scripts(&self) -> Result<(), Problem> {
        self.host.in_mode(Mode::Loading, || self.host.protected(self.lua(), &budget::LOADING, "draft_scripts", ()))
    }

    pub fn adopt_draft(&self) -> Result<(), Problem> {
        self.protected("adopt_draft", ())
    }

    pub fn discard_draft(&self) -> Result<(), Problem> {
        self.protected("discard_draft", ())
    }

    /// Those of the draft, if there is one.
    pub fn type_names(&self) -> Result<Vec<String>, Problem> {
        self.protected("type_names", ())
    }

    /// A copy of the table `game`. Fails if it holds anything but plain data.
    pub fn game_data(&self) -> Result<Data, Problem> {
        data::from_lua(&Value::Table(self.host.tables.game.clone()), "game").map_err(|error| problem(&error))
    }

    /// Makes `data` the contents of `game`, which stays the same table.
    pub fn replace_game(&self, data: &Data) -> Result<(), Problem> {
        self.protected("replace_game", data::to_lua(self.lua(), data).map_err(|error| problem(&error))?)
    }

    /// Keeps what [`Script::replace_game`] last did, or undoes it.
    pub fn settle_game(&self, keep: bool) -> Result<(), Problem> {
        self.protected("settle_game", keep)
    }

    /// Starts the random numbers, and the numbering of tables by `tostring`, afresh.
    pub fn reseed(&self, seed: i64) -> Result<(), Problem> {
        self.protected("reseed", seed)
    }

    /// Takes a random number, as the seed of the next level.
    pub fn next_seed(&self) -> Result<i64, Problem> {
        self.protected("next_seed", ())
    }

    /// `game` and the living entities' own fields and timers, as text that is the same whenever they are.
    pub fn canonical_text(&self) -> Result<Vec<u8>, Problem> {
        self.protected::<mlua::LuaString>("canonical_text", ()).map(|text| text.as_bytes().to_vec())
    }

    /// Whether a handler is running, so that the world is in the middle of something.
    pub fn is_busy(&self) -> bool {
        self.host.on_the_clock.get()
    }
}
