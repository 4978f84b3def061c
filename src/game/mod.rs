//! A running game: the tick, level starts and reloads. It knows nothing of windows or of tests.

mod digest;
mod levels;
mod media;
mod reload;
mod start;

use crate::assets::Files;
use crate::base::geometry::Axis;
use crate::base::{Data, Problem};
use crate::script::{Content, Host, Outside, Profile, Script};
use crate::sim::input::{Buttons, InputFrame};
use crate::sim::physics::{self, Scratch};
use crate::sim::world::World;
use std::cell::{Cell, Ref, RefCell};
use std::collections::BTreeSet;

pub use levels::LevelSource;
pub use reload::Reloaded;
pub use start::{Edition, Start};

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Starts the random numbers.
    pub seed: i64,
    /// Keeps what scripts print for [`Game::take_output`], rather than writing it out.
    pub capture_output: bool,
}

/// Its methods take `&self`, because a scene calls them from inside the game's own Lua.
pub struct Game {
    script: Script,
    /// The files as last saved. They differ from those in force while a save is broken.
    saved_files: RefCell<Files>,
    /// The paths at which the two differ.
    waiting_paths: RefCell<BTreeSet<String>>,
    /// The presses and releases made during hit-stop.
    held_over: Cell<InputFrame>,
    /// A level that `world.load` asked for and that could not be read. The next good save asks again.
    refused_level: RefCell<Option<(String, Data)>>,
    scratch: RefCell<Scratch>,
    last_start: RefCell<Option<Start>>,
}

impl Game {
    /// A game with its scripts run and no level. Its saves start empty, and stay in memory.
    pub fn new(files: Files, options: Options) -> Result<Game, Problem> {
        Game::with_outside(files, options, Outside::default())
    }

    /// Like [`Game::new`], with the saves and bindings of `outside`.
    pub fn with_outside(files: Files, options: Options, outside: Outside) -> Result<Game, Problem> {
        let game = Game::blank(files, options, outside)?;
        game.load_scripts(options.seed)?;
        Ok(game)
    }

    /// A game in which no script has run.
    fn blank(files: Files, options: Options, outside: Outside) -> Result<Game, Problem> {
        let script = Script::new(Content::load(files.clone())?)?;
        let settings = script.host.content.borrow().settings.clone();
        script.host.outside.replace(outside);
        script.host.captured_output.replace(options.capture_output.then(String::new));
        script.reseed(options.seed)?;
        settings.warnings.iter().for_each(|warning| script.host.warn(warning.clone()));
        Ok(Game {
            script,
            saved_files: RefCell::new(files),
            waiting_paths: RefCell::default(),
            held_over: Cell::default(),
            refused_level: RefCell::default(),
            scratch: RefCell::default(),
            last_start: RefCell::default(),
        })
    }

    fn load_scripts(&self, seed: i64) -> Result<(), Problem> {
        self.script.draft_scripts()?;
        self.script.adopt_draft()?;
        self.note_start(None, Data::Nil, Data::Nil, seed);
        Ok(())
    }

    /// Runs one tick to its end, whatever fails in it, and returns the first error.
    pub fn tick(&self, input: InputFrame) -> Result<(), Problem> {
        self.script.collecting_after(|| self.run_phases(input))
    }

    fn run_phases(&self, input: InputFrame) -> Result<(), Problem> {
        let host = self.host();
        let input = self.with_held_over(input);
        self.begin_show();
        if !host.state.world.borrow_mut().begin_tick() {
            self.held_over.set(input);
            return Ok(());
        }
        host.input.set(input);
        let level = host.content.borrow().level.as_ref().map(|level| level.terrain.bounds());
        host.profile(Profile::begin_tick);
        let end = |phase| host.profile(|profile| profile.end_phase(phase));
        let phases = self.script.on_stage(|stage| {
            let scratch = &mut *self.scratch.borrow_mut();
            stage.handlers.deliver_key();
            stage.handlers.signal("update");
            physics::update(stage);
            end("update");
            physics::apply_forces(&mut stage.world.borrow_mut());
            end("forces");
            physics::move_bodies(stage, scratch, Axis::Y);
            end("move y");
            physics::move_bodies(stage, scratch, Axis::X);
            end("move x");
            stage.touch_and_hit();
            end("touches and hits");
            physics::post_update(stage, level);
            stage.handlers.play_clips();
        });
        let removal = self.remove_destroyed();
        host.aim_camera();
        let level_change = self.start_requested_level();
        end("post");
        phases.and(removal).and(level_change)
    }

    fn with_held_over(&self, input: InputFrame) -> InputFrame {
        let earlier = self.held_over.take();
        std::array::from_fn(|player| {
            let (now, earlier) = (input[player], earlier[player]);
            Buttons {
                down: now.down | earlier.pressed,
                pressed: now.pressed | earlier.pressed,
                released: now.released | earlier.released,
            }
        })
    }

    fn remove_destroyed(&self) -> Result<(), Problem> {
        if !self.world().has_doomed() {
            self.host().state.world.borrow_mut().tidy_rosters(&[]);
            return Ok(());
        }
        let mut removed = Vec::new();
        let handlers = self.script.on_stage(|stage| removed = physics::remove_destroyed(stage));
        handlers.and(self.script.unlink(removed))
    }

    pub fn script(&self) -> &Script {
        &self.script
    }

    pub fn host(&self) -> &Host {
        &self.script.host
    }

    pub fn world(&self) -> Ref<'_, World> {
        self.host().state.world.borrow()
    }

    /// The files in force, the settings and the level.
    pub fn content(&self) -> Content {
        self.host().content.borrow().clone()
    }

    /// The files as last saved, broken or not: what a watcher compares the disk with.
    pub fn saved_files(&self) -> Files {
        self.saved_files.borrow().clone()
    }

    /// The warnings since the last call. Each is given once.
    pub fn take_warnings(&self) -> Vec<Problem> {
        let mut warnings = self.host().warnings.borrow_mut();
        self.host().outside.borrow_mut().take_warnings().into_iter().for_each(|warning| warnings.add(warning));
        warnings.check_groups(&self.world().groups);
        warnings.take()
    }

    pub fn take_output(&self) -> String {
        self.host().captured_output.borrow_mut().as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Runs `prepare`, which may draft scripts and put new content in force. If it fails, all is as it was.
    fn all_or_nothing<T>(&self, prepare: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
        let host = self.host();
        let before = (self.content(), self.world().groups.clone(), host.warnings.borrow().clone());
        prepare().or_else(|problem| {
            self.script.discard_draft()?;
            host.content.replace(before.0);
            host.state.world.borrow_mut().tiles_group = before.1.tiles();
            host.state.world.borrow_mut().groups = before.1;
            host.warnings.replace(before.2);
            Err(problem)
        })
    }
}
