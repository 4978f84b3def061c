//! Running one scene for someone who wants more than its outcome.

use crate::game::Game;
use crate::scene::{Bench, Scene};
use crate::source::{Files, Problem};
use std::rc::Rc;

struct Onlooker(Box<dyn Fn(&Game)>);

/// Called before each tick of a scene.
pub(super) fn show_onlooker(game: &Game) {
    if let Some(onlooker) = game.script().lua().app_data_ref::<Onlooker>() {
        onlooker.0(game);
    }
}

impl Bench {
    fn run(&mut self, file: &str, index: usize) -> Result<(), Problem> {
        self.declare(file)?;
        self.game.script().call_for_scene("run_scene", index).map(drop)
    }
}

impl Scene {
    /// Runs it, showing `onlooker` the game before each tick. Returns the game as the scene left it, and its failure.
    pub fn watch(&self, files: &Files, onlooker: impl Fn(&Game) + 'static) -> (Option<Game>, Option<Problem>) {
        let mut bench = match Bench::new(files) {
            Ok(bench) => bench,
            Err(problem) => return (None, Some(problem)),
        };
        bench.game.script().lua().set_app_data(Onlooker(Box::new(onlooker)));
        let failure = bench.run(&self.file, self.index).err();
        (Rc::into_inner(bench.game), failure)
    }

    /// Runs the first scene of one file.
    pub fn run_first_in(files: &Files, file: &str) -> Result<(), Problem> {
        Bench::new(files)?.run(file, 1)
    }
}
