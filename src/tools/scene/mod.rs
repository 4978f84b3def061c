//! Scenes: tests written in Lua, each run with no window in a game of its own.

#[cfg(test)]
mod api_tests;
mod controls;
mod drawing;
mod hands;
mod runner;
mod senses;
#[cfg(test)]
mod snapshot_tests;
mod solving;
mod watching;

use crate::assets::Files;
use crate::base::Problem;
use crate::game::Game;
use crate::script::SceneLua;
use crate::script::errors::problem;
use mlua::Value;
use std::cell::RefCell;
use std::rc::Rc;

pub use runner::{NotFound, find_scene, find_scenes, run_scenes};

/// A scene that a file declares.
#[derive(Clone, Debug)]
pub struct Scene {
    pub name: String,
    pub file: String,
    pub line: u32,
    /// Its place among the file's scenes, from 1.
    pub index: usize,
}

#[derive(Debug, Default)]
pub struct Outcome {
    pub failure: Option<Failure>,
    /// What its scripts printed.
    pub output: String,
    pub warnings: Vec<Problem>,
    pub hints: Vec<Problem>,
}

#[derive(Debug)]
pub struct Failure {
    pub problem: Problem,
    pub tick: u64,
    /// The last touches and hits.
    pub events: Vec<String>,
    /// A PNG of what the window would have shown, with the debug view over it.
    pub screenshot: Option<Vec<u8>>,
}

/// A fresh game in which one file of scenes has been run.
struct Rig {
    /// The functions of `t` borrow it, while the scene's code runs in `lua`.
    game: Rc<RefCell<Game>>,
    lua: SceneLua,
    scenes: Vec<Scene>,
    searches: Rc<RefCell<solving::Searches>>,
}

impl Rig {
    fn new(files: &Files) -> Result<Rig, Problem> {
        let game = Game::loaded(files.clone())?;
        let rig =
            Rig { lua: game.scene_lua(), game: Rc::new(game.into()), scenes: Vec::new(), searches: Rc::default() };
        let install = || {
            solving::install(&rig, &controls::install(&rig)?)?;
            rig.lua.extend_engine("solving", include_str!("solving.lua"))?;
            rig.lua.extend_engine("scene", include_str!("scene.lua"))
        };
        install().map_err(|error| problem(&error)).map(|()| rig)
    }

    fn declare(&mut self, file: &str) -> Result<(), Problem> {
        let read = |declared: Value| -> mlua::Result<Vec<Scene>> {
            let declared: Vec<mlua::Table> = self.lua.lua().unpack(declared)?;
            let scene = |(index, scene): (usize, mlua::Table)| {
                let name = scene.get::<mlua::LuaString>("name")?.to_string_lossy();
                Ok(Scene { name, file: file.to_owned(), line: scene.get::<Option<u32>>("line")?.unwrap_or(1), index })
            };
            (1..).zip(declared).map(scene).collect()
        };
        self.scenes = read(self.lua.call("declare_scenes", file)?).map_err(|error| problem(&error))?;
        Ok(())
    }

    fn run(&mut self, file: &str, index: usize) -> Result<(), Problem> {
        self.declare(file)?;
        self.searches.replace(solving::Searches::of(file, index));
        self.lua.call("run_scene", index).map(drop)
    }
}

impl Scene {
    /// Runs the first scene of one file.
    pub fn run_first_in(files: &Files, file: &str) -> Result<(), Problem> {
        Rig::new(files)?.run(file, 1)
    }

    pub fn run(&self, files: &Files) -> Outcome {
        let mut rig = match Rig::new(files) {
            Ok(rig) => rig,
            Err(problem) => {
                return Outcome {
                    failure: Some(Failure { problem, tick: 0, events: Vec::new(), screenshot: None }),
                    ..Outcome::default()
                };
            }
        };
        let result = self.run_in(&mut rig);
        let mut game = rig.game.borrow_mut();
        let failure = result.err().map(|problem| {
            let (tick, events) = (game.world().clock.tick, game.world().recent_events());
            Failure { problem, tick, events, screenshot: game.draw(true).list.to_image().to_png().ok() }
        });
        let output = game.take_output();
        Outcome { failure, output: output.printed, warnings: output.warnings, hints: output.hints }
    }

    /// A failure with no place of its own is put at the scene's first line.
    fn run_in(&self, rig: &mut Rig) -> Result<(), Problem> {
        rig.run(&self.file, self.index).map_err(|problem| match problem.file.is_empty() {
            true => Problem { file: self.file.clone(), line: Some(self.line), ..problem },
            false => problem,
        })
    }
}
