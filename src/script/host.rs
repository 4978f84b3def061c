//! What the functions that scripts call have in common: the game's state, and what ties it to Lua.

use super::raw::limits::Limits;
use crate::base::Problem;
use crate::draw::Painter;
use crate::sim::world::{ClassId, Slot};
use crate::state::State;
use mlua::{Function, Lua, Table};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// What scripts are being run for, which decides what they may do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Playing,
    /// The world is out of reach.
    Loading,
    /// The world can be read, but not changed.
    Drawing,
}

/// Lua tables that Rust keeps hold of.
pub struct Tables {
    /// Shared by the engine's own Lua files and its native functions.
    pub engine: Table,
    /// The scripts' `game`.
    pub game: Table,
    /// Each entity's table, at its slot plus one.
    pub entities: Table,
    /// Each class's handlers: see `Caller::dispatch_index`.
    pub dispatch: Table,
    /// What scripts see of each sort of tile, at its id plus one.
    pub tiles: Table,
    /// Every name that means something in an entity under any `api`: a field's tag, a handler's number, or a method.
    pub names: Table,
    /// Those of the game's own `api`.
    pub reserved: Table,
    /// Holds a failed handler's error at 1.
    pub failure: Table,
}

/// Besides `state`, all of this is a cache or lasts for one call.
pub struct Host {
    pub(super) state: State,
    pub(super) tables: Tables,
    pub(super) limits: Rc<Limits>,
    pub(super) mode: Cell<Mode>,
    /// Whether a handler or a script's top level is running, so that what it calls shares its time limit.
    pub(super) on_the_clock: Cell<bool>,
    /// Whether nobody is there to see what `pause_here` would show.
    pub(super) is_for_players: Cell<bool>,
    /// The frame being drawn, if one is.
    pub(super) painter: RefCell<Option<Painter>>,
    /// The address and slot of the entity whose handler ran last: most fields read are its own.
    pub(super) called_entity: Cell<(usize, Slot)>,
    /// By type: the class that its entities start in, and that class's metatable. Emptied when any class changes.
    pub(super) first_classes: RefCell<FxHashMap<String, (ClassId, Table)>>,
    /// Hashes of the classes and keys of `world.spawn` whose spelling has been checked. Emptied likewise.
    pub(super) spawned_keys: RefCell<FxHashSet<u64>>,
    /// Those that have been asked for. Looking one up by name costs as much as calling it.
    engine_functions: RefCell<FxHashMap<&'static str, Function>>,
}

impl Host {
    pub(super) fn new(lua: &Lua, limits: Rc<Limits>, state: State) -> mlua::Result<Host> {
        let tables = Tables {
            engine: lua.create_table()?,
            game: lua.create_table()?,
            entities: lua.create_table()?,
            dispatch: lua.create_table()?,
            tiles: lua.create_table()?,
            names: lua.create_table()?,
            reserved: lua.create_table()?,
            failure: lua.create_table_with_capacity(1, 0)?,
        };
        Ok(Host {
            state,
            tables,
            limits,
            mode: Cell::new(Mode::Playing),
            on_the_clock: Cell::new(false),
            is_for_players: Cell::new(false),
            painter: RefCell::default(),
            called_entity: Cell::default(),
            first_classes: RefCell::default(),
            spawned_keys: RefCell::default(),
            engine_functions: RefCell::default(),
        })
    }

    /// A function of the engine's own Lua.
    pub(super) fn engine_function(&self, name: &'static str) -> mlua::Result<Function> {
        if let Some(known) = self.engine_functions.borrow().get(name) {
            return Ok(known.clone());
        }
        let function: Function = self.tables.engine.raw_get(name)?;
        self.engine_functions.borrow_mut().insert(name, function.clone());
        Ok(function)
    }

    /// Empties the caches that point into Lua's heap.
    pub(super) fn forget_handles(&self) {
        self.engine_functions.borrow_mut().clear();
        self.first_classes.borrow_mut().clear();
        self.called_entity.take();
    }

    pub(super) fn entity_table(&self, slot: Slot) -> mlua::Result<Table> {
        self.tables.entities.raw_get(slot.index() + 1)
    }

    /// The line of the game's own code that is running.
    pub(super) fn here(&self) -> Problem {
        let place = self.engine_function("where").and_then(|place| place.call::<(Option<String>, Option<usize>)>(()));
        match place {
            Ok((Some(file), Some(line))) => Problem::in_file(&file, "").at_line(line),
            _ => Problem::default(),
        }
    }

    /// Runs `work` in another mode.
    pub(super) fn in_mode<R>(&self, mode: Mode, work: impl FnOnce() -> R) -> R {
        let before = self.mode.replace(mode);
        let result = work();
        self.mode.set(before);
        result
    }
}
