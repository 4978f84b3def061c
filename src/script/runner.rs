//! The Lua state of one game, and what the game asks of it.

use super::errors::problem;
use super::{Host, LuaHandlers, Mode, api, budget, collector, data, raw};
use crate::base::{Data, Problem};
use crate::sim::physics::Stage;
use crate::sim::world::Slot;
use crate::state::State;
use mlua::{FromLuaMulti, IntoLuaMulti, Lua, LuaString, Value};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Each adds to the table `engine`, and may use what those before it added.
const ENGINE_LUA: &[(&str, &str)] = &[
    ("errors", include_str!("lua/errors.lua")),
    ("versions", include_str!("lua/versions.lua")),
    ("lists", include_str!("lua/lists.lua")),
    ("order", include_str!("lua/order.lua")),
    ("tables", include_str!("lua/tables.lua")),
    ("inspect", include_str!("lua/inspect.lua")),
    ("catching", include_str!("lua/catching.lua")),
    ("text", include_str!("lua/text.lua")),
    ("guards", include_str!("lua/guards.lua")),
    ("sandbox", include_str!("lua/sandbox.lua")),
    ("slips", include_str!("lua/slips.lua")),
    ("types", include_str!("lua/types.lua")),
    ("classes", include_str!("lua/classes.lua")),
    ("timers", include_str!("lua/timers.lua")),
    ("tweens", include_str!("lua/tweens.lua")),
    ("states", include_str!("lua/states.lua")),
    ("calls", include_str!("lua/calls.lua")),
    ("syntax", include_str!("lua/syntax.lua")),
    ("modules", include_str!("lua/modules.lua")),
    ("vendor", include_str!("lua/vendor.lua")),
    ("loading", include_str!("lua/loading.lua")),
];

pub struct Script {
    // The state is closed first, while all that its functions point to is still there.
    pub(super) vm: raw::Vm,
    pub(super) host: Rc<Host>,
    collector: collector::Collector,
    /// The last birth before each step of the level. It is apart from the state, which is copied for each snapshot.
    pub(super) births: RefCell<Vec<i64>>,
}

impl Script {
    /// A Lua state with the API in place, and none of the game's scripts run.
    pub fn new(state: State) -> Result<Script, Problem> {
        let vm = raw::Vm::new().ok_or_else(|| Problem::new("there is not enough memory to start Lua"))?;
        vm.play_as_first_release(state.world.borrow().rules.as_first_release);
        let host = Rc::new(Host::new(vm.lua(), vm.limits().clone(), state).map_err(|error| problem(&error))?);
        let script = Script { vm, host, collector: Default::default(), births: Default::default() };
        let install = || {
            script.vm.make_room_for_handles()?;
            api::install(script.lua(), &script.host)?;
            ENGINE_LUA.iter().try_for_each(|(name, source)| script.extend_engine(name, source))
        };
        install().map_err(|error| problem(&error))?;
        script.describe_level()?;
        Ok(script)
    }

    pub fn state(&self) -> &State {
        &self.host.state
    }

    pub(super) fn lua(&self) -> &Lua {
        self.vm.lua()
    }

    /// Runs a tick, and then a share of the garbage collection.
    pub fn collecting_after<R>(&self, tick: impl FnOnce() -> R) -> R {
        self.begin_step();
        self.collector.after(self.lua(), tick)
    }

    /// Runs more of the engine's own Lua. The `=` in its name is what sets it apart from the game's.
    pub(super) fn extend_engine(&self, name: &str, source: &str) -> mlua::Result<()> {
        self.lua().load(source).set_name(format!("=[ledge] {name}")).call(&self.host.tables.engine)
    }

    /// Runs `work` with a stage whose handlers are the game's. Fails with the first error among them.
    pub fn on_stage<R>(&self, work: impl FnOnce(&mut Stage<LuaHandlers>) -> R) -> Result<R, Problem> {
        self.host.on_stage(self.lua(), Value::Nil, work)
    }

    /// Calls a function of the engine's own Lua that runs none of the game's, and so has no time limit.
    pub(super) fn protected<R: FromLuaMulti>(&self, name: &'static str, args: impl IntoLuaMulti) -> Result<R, Problem> {
        self.host.protected(self.lua(), &budget::ENGINE, name, args)
    }

    /// Runs every script in a new environment and checks the result, which then waits for [`Script::adopt_draft`]
    /// or [`Script::discard_draft`]. If there is a `game`, that is what the table of that name holds in the draft.
    pub fn draft_scripts(&self, game: Option<&Data>) -> Result<(), Problem> {
        let game = game.map(|game| data::to_lua(self.lua(), game)).transpose().map_err(|error| problem(&error))?;
        let args = (self.api(), game);
        self.collector.put_off(&self.vm);
        self.host.in_mode(Mode::Loading, || self.host.protected(self.lua(), &budget::LOADING, "draft_scripts", args))
    }

    /// After an edit, what play holds of the old scripts' classes and modules becomes the new ones'.
    pub fn adopt_draft(&self, is_edit: bool) -> Result<(), Problem> {
        let follows = is_edit && !self.state().world.borrow().rules.as_first_release;
        if follows {
            self.load_tools()?;
        }
        self.protected("adopt_draft", follows)
    }

    pub fn discard_draft(&self) -> Result<(), Problem> {
        self.protected("discard_draft", self.api())
    }

    fn api(&self) -> u32 {
        self.state().content().settings.api
    }

    /// Those of the draft, if there is one.
    pub fn type_names(&self) -> Result<Vec<String>, Problem> {
        self.protected("type_names", ())
    }

    /// Compiles a Lua file, and runs none of it.
    pub fn check_syntax(&self, path: &str) -> Result<(), Problem> {
        self.protected("compile", path)
    }

    /// A copy of the table `game`. Fails if it holds anything but plain data.
    pub fn game_data(&self) -> Result<Data, Problem> {
        data::from_lua(&Value::Table(self.host.tables.game.clone()), "game").map_err(|error| problem(&error))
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
        self.protected::<LuaString>("canonical_text", ()).map(|text| text.as_bytes().to_vec())
    }

    /// Of an entity's own fields, or with none, of `game`. The same for equal plain data, in whatever order it was
    /// written. Too many entries give 0.
    pub fn quick_digest_of(&self, entity: Option<Slot>) -> u64 {
        let table = entity.map_or(Ok(self.host.tables.game.clone()), |slot| self.host.entity_table(slot));
        table.ok().and_then(|table| raw::digest_of(self.lua(), &table)).unwrap_or(0)
    }

    /// The named entries of an entity's table, or with none, of `game`: in order, and as messages show them.
    pub fn entries_of(&self, entity: Option<Slot>) -> Vec<(String, String)> {
        let Ok(table) = entity.map_or(Ok(self.host.tables.game.clone()), |slot| self.host.entity_table(slot)) else {
            return Vec::new();
        };
        let named = table
            .pairs::<Value, Value>()
            .flatten()
            .filter_map(|(key, value)| Some((key.as_string()?.to_string_lossy(), value)));
        let named: BTreeMap<String, Value> = named.collect();
        let shown = |value| self.protected::<LuaString>("show", value).map(|text| text.to_string_lossy());
        named.into_iter().map(|(key, value)| (key, shown(value).unwrap_or_default())).collect()
    }

    /// A hash of each name that is `true` in an entity's own fields, or with none, in `game`.
    pub fn flags_of(&self, entity: Option<Slot>) -> Vec<u64> {
        let table = entity.map_or(Ok(self.host.tables.game.clone()), |slot| self.host.entity_table(slot));
        table.map(|table| raw::flags_of(self.lua(), &table)).unwrap_or_default()
    }

    /// Whether `input.capture` has left a function waiting.
    pub fn is_capturing(&self) -> bool {
        self.host.tables.engine.raw_get::<Value>("capture").is_ok_and(|listener| !listener.is_nil())
    }

    /// Ends the tweens, and the timers that belong to no entity.
    pub fn end_level_time(&self) -> Result<(), Problem> {
        self.protected("end_level_time", ())
    }

    pub fn stop_capturing(&self) {
        self.host.tables.engine.raw_remove("capture").ok();
    }
}
