//! Scenes: tests written in Lua, each run with no window in a game of its own.

#[cfg(test)]
mod api_tests;
mod controls;
mod drawing;
mod finding;
mod hands;
mod parallel;
mod runner;
mod senses;
#[cfg(test)]
mod snapshot_tests;
mod solving;
mod watching;

use crate::assets::Files;
use crate::base::Problem;
use crate::game::Game;
use crate::saves::Saves;
use crate::script::errors::problem;
use crate::script::{LineCounts, SceneLua};
use mlua::Value;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

pub use finding::{NotFound, find_scene, find_scenes};
pub use runner::{Report, RunOptions, run_scenes};

/// A scene that a file declares.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub name: String,
    /// The name, with a number after it if an earlier scene of the file has the same.
    pub unique_name: String,
    pub file: String,
    pub line: u32,
    /// Its place among the file's scenes, from 1.
    pub index: usize,
    /// Starts its game's random numbers.
    pub seed: i64,
}

#[derive(Debug, Default)]
pub struct Outcome {
    pub failure: Option<Failure>,
    /// What its scripts printed.
    pub output: String,
    pub warnings: Vec<Problem>,
    pub hints: Vec<Problem>,
    /// Empty unless they were asked for.
    pub line_counts: LineCounts,
}

impl Outcome {
    fn failed(problem: Problem) -> Outcome {
        Outcome { failure: Some(Failure::of(problem)), ..Outcome::default() }
    }
}

#[derive(Debug)]
pub struct Failure {
    pub problem: Problem,
    pub tick: Option<u64>,
    /// The last touches and hits.
    pub events: Vec<String>,
    /// A PNG of what the window would have shown, with the debug view over it.
    pub screenshot: Option<Vec<u8>>,
}

impl Failure {
    /// One that belongs to no moment of play.
    fn of(problem: Problem) -> Failure {
        Failure { problem, tick: None, events: Vec::new(), screenshot: None }
    }

    fn in_game(problem: Problem, game: &Game) -> Failure {
        let (tick, events) = (Some(game.world().clock.tick), game.world().recent_events());
        Failure { problem, tick, events, screenshot: game.draw(true).list.to_image().to_png().ok() }
    }
}

/// A fresh game in which one file of scenes has been run.
struct Rig {
    /// The functions of `t` borrow it, while the scene's code runs in `lua`.
    game: Rc<RefCell<Game>>,
    lua: SceneLua,
    seed: i64,
    scenes: Vec<Scene>,
    searches: Rc<RefCell<solving::Searches>>,
}

impl Rig {
    fn new(files: &Files) -> Result<Rig, Problem> {
        Rig::start(files, 0, false)
    }

    fn start(files: &Files, seed: i64, counts_lines: bool) -> Result<Rig, Problem> {
        let mut game = Game::new(files.clone(), Saves::new(), seed)?;
        if counts_lines {
            game.scene_lua().count_lines();
        }
        game.load_scripts(seed)?;
        let rig = Rig {
            lua: game.scene_lua(),
            game: Rc::new(game.into()),
            seed,
            scenes: Vec::new(),
            searches: Rc::default(),
        };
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
                let line = scene.get::<Option<u32>>("line")?.unwrap_or(1);
                Ok(Scene { unique_name: name.clone(), name, file: file.to_owned(), line, index, seed: self.seed })
            };
            (1..).zip(declared).map(scene).collect()
        };
        self.scenes = read(self.lua.call("declare_scenes", file)?).map_err(|error| problem(&error))?;
        Ok(())
    }

    fn run(&mut self, file: &str, index: usize) -> Result<(), Problem> {
        self.declare(file)?;
        self.searches.replace(solving::Searches::of(file, index, self.seed));
        self.lua.call("run_scene", index).map(drop)
    }

    fn outcome(&self, result: Result<(), Problem>) -> Outcome {
        // Taken first, since a failure's screenshot runs scripts too.
        let line_counts = self.lua.take_line_counts();
        let mut game = self.game.borrow_mut();
        let failure = result.err().map(|problem| Failure::in_game(problem, &game));
        let output = game.take_output();
        Outcome { failure, output: output.printed, warnings: output.warnings, hints: output.hints, line_counts }
    }
}

/// By the path of each file under `scripts/`: what `counts` says of each line that can run.
pub fn coverage(files: &Files, counts: &LineCounts) -> Result<BTreeMap<String, BTreeMap<u32, u64>>, Problem> {
    let lua = Game::new(files.clone(), Saves::new(), 0)?.scene_lua();
    files.list("scripts", "lua").into_iter().map(|path| lua.coverage_of(&path, counts).map(|it| (path, it))).collect()
}

impl Scene {
    /// The first scene of a file, whatever its name.
    pub fn first_in(file: &str) -> Scene {
        Scene { file: file.to_owned(), line: 1, index: 1, ..Scene::default() }
    }

    /// Runs the first scene of one file.
    pub fn run_first_in(files: &Files, file: &str) -> Result<(), Problem> {
        Rig::new(files)?.run(file, 1)
    }

    fn rig(&self, files: &Files, counts_lines: bool) -> Result<Rig, Problem> {
        Rig::start(files, self.seed, counts_lines)
    }

    fn run(&self, files: &Files, counts_lines: bool) -> Outcome {
        self.rig(files, counts_lines).map_or_else(Outcome::failed, |mut rig| {
            let result = self.run_in(&mut rig);
            rig.outcome(result)
        })
    }

    /// A failure with no place of its own is put at the scene's first line.
    fn run_in(&self, rig: &mut Rig) -> Result<(), Problem> {
        rig.run(&self.file, self.index).map_err(|problem| match problem.file.is_empty() {
            true => Problem { file: self.file.clone(), line: Some(self.line), ..problem },
            false => problem,
        })
    }
}
