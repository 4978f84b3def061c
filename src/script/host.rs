//! What the functions that scripts call have in common.

use super::Outside;
use super::Profile;
use super::raw::limits::Limits;
use super::warnings::Warnings;
use crate::assets::{Files, Named};
use crate::base::{Data, Problem};
use crate::draw::{Painter, Pictures, Show};
use crate::level::{Level, Settings};
use crate::sim::input::InputFrame;
use crate::sim::tiles::{Cell as TileCell, Tile};
use crate::sim::world::{ClassId, Slot, World};
use crate::sound::{Jukebox, Sound};
use crate::state::State;
use mlua::{Function, Lua, Table};
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};
use std::io::Write;
use std::rc::Rc;

const MOST_CAPTURED: usize = 16 << 20;
const CUT_SHORT: &str = "(output over the limit of 16 MiB is left out)\n";

/// What scripts are being run for, which decides what they may do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Playing,
    /// The world is out of reach.
    Loading,
    /// The world can be read, but not changed.
    Drawing,
}

/// The files in force, and what was read from them.
#[derive(Clone)]
pub struct Content {
    pub files: Files,
    pub settings: Rc<Settings>,
    /// As its files describe it. `None` before the first level.
    pub level: Option<Rc<Level>>,
    pub pictures: Rc<Pictures>,
    pub sounds: Rc<Named<Sound>>,
}

impl Content {
    /// Everything but a level.
    pub fn load(files: Files) -> Result<Content, Problem> {
        let settings = Rc::new(Settings::load(&files)?);
        let (pictures, sounds) = (Rc::new(Pictures::load(&files, &settings)?), Rc::new(Sound::load_all(&files)?));
        Ok(Content { files, settings, level: None, pictures, sounds })
    }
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
    /// Every name that means something in an entity: a field's tag, a handler's number, or a method.
    pub reserved: Table,
    /// Holds a failed handler's error at 1.
    pub failure: Table,
}

pub struct Host {
    pub state: State,
    pub content: RefCell<Content>,
    pub input: Cell<InputFrame>,
    pub mode: Cell<Mode>,
    /// The level that `world.load` asked for, with its arguments.
    pub next_level: RefCell<Option<(String, Data)>>,
    /// The tiles that scripts have set in this level, which a reload of the level keeps.
    pub tile_edits: RefCell<FxHashMap<TileCell, Tile>>,
    pub warnings: RefCell<Warnings>,
    /// While this is `Some`, `print` adds to it rather than to standard output.
    pub captured_output: RefCell<Option<String>>,
    /// While this is `Some`, ticks add their times to it.
    pub profile: RefCell<Option<Profile>>,
    pub show: RefCell<Show>,
    pub jukebox: RefCell<Jukebox>,
    pub outside: RefCell<Outside>,
    /// Whether `world.quit` has been called.
    pub quit: Cell<bool>,
    /// The frame being drawn, if one is.
    pub(super) painter: RefCell<Option<Painter>>,
    /// The address and slot of the entity whose handler ran last: most fields read are its own.
    pub(super) called_entity: Cell<(usize, Slot)>,
    /// By type: the class that its entities start in, and that class's metatable. Emptied when any class changes.
    pub(super) first_classes: RefCell<FxHashMap<String, (ClassId, Table)>>,
    /// Those that have been asked for. Looking one up by name costs as much as calling it.
    engine_functions: RefCell<FxHashMap<&'static str, Function>>,
    pub(super) tables: Tables,
    pub(super) limits: Rc<Limits>,
    /// Whether a handler or a script's top level is running, so that what it calls shares its time limit.
    pub(super) on_the_clock: Cell<bool>,
}

impl Host {
    pub(super) fn new(lua: &Lua, limits: Rc<Limits>, content: Content) -> mlua::Result<Host> {
        let mut world = World::new(Level::void(&content.settings).terrain, content.settings.gravity);
        world.rules.api = content.settings.api;
        world.set_clips(content.pictures.reels());
        let tables = Tables {
            engine: lua.create_table()?,
            game: lua.create_table()?,
            entities: lua.create_table()?,
            dispatch: lua.create_table()?,
            tiles: lua.create_table()?,
            reserved: lua.create_table()?,
            failure: lua.create_table_with_capacity(1, 0)?,
        };
        Ok(Host {
            state: State { world: RefCell::new(world) },
            content: RefCell::new(content),
            input: Cell::default(),
            mode: Cell::new(Mode::Playing),
            next_level: RefCell::default(),
            tile_edits: RefCell::default(),
            warnings: RefCell::default(),
            captured_output: RefCell::default(),
            profile: RefCell::default(),
            show: RefCell::default(),
            jukebox: RefCell::default(),
            outside: RefCell::default(),
            quit: Cell::new(false),
            painter: RefCell::default(),
            called_entity: Cell::default(),
            first_classes: RefCell::default(),
            engine_functions: RefCell::default(),
            tables,
            limits,
            on_the_clock: Cell::new(false),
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

    /// The line of the game's own code that is running.
    pub(super) fn here(&self) -> Problem {
        let place = self.engine_function("where").and_then(|place| place.call::<(Option<String>, Option<usize>)>(()));
        match place {
            Ok((Some(file), Some(line))) => Problem::in_file(&file, "").at_line(line),
            _ => Problem::default(),
        }
    }

    /// Does nothing unless a profile is being taken.
    pub fn profile(&self, note: impl FnOnce(&mut Profile)) {
        if let Some(profile) = &mut *self.profile.borrow_mut() {
            note(profile);
        }
    }

    pub fn warn(&self, warning: Problem) {
        self.warnings.borrow_mut().add(warning);
    }

    pub(super) fn print(&self, line: &str) {
        match &mut *self.captured_output.borrow_mut() {
            Some(captured) if captured.len() + line.len() < MOST_CAPTURED => captured.extend([line, "\n"]),
            Some(captured) if captured.ends_with(CUT_SHORT) => {}
            Some(captured) => captured.push_str(CUT_SHORT),
            // A closed pipe is no fault of the game's.
            None => drop(writeln!(std::io::stdout(), "{line}")),
        }
    }

    /// Runs `work` in another mode.
    pub fn in_mode<R>(&self, mode: Mode, work: impl FnOnce() -> R) -> R {
        let before = self.mode.replace(mode);
        let result = work();
        self.mode.set(before);
        result
    }
}
