//! One level, started as a scene's `t:load` starts it, so that a witness plays the same in both.

use crate::app::App;
use crate::assets::Files;
use crate::base::Problem;
use crate::cli::Failure;
use crate::game::{Entry, Game, LevelSource};
use crate::platform::{RendererChoice, play_in_window};
use crate::saves::Disk;
use crate::tools::solver::{Findings, Setting, Witness, draw_map};
use crate::tools::timeline::{Recording, Timeline};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[derive(Clone, Copy)]
pub struct Level<'a> {
    pub files: &'a Files,
    pub name: &'a str,
}

impl Level<'_> {
    pub fn start(self) -> Result<Game, Problem> {
        let mut game = Game::loaded(self.files.clone())?;
        game.start_level(LevelSource::Named(self.name.to_owned()), Entry::default()).map(|()| game)
    }

    pub fn setting(self) -> Result<Setting, Problem> {
        Ok(Setting { game: self.start()?, judge: None })
    }

    pub fn file(self) -> String {
        let files = self.files.list("content/levels", "");
        let is_its_own =
            |path: &String| crate::assets::paths::without_extension(path).ends_with(&format!("/{}", self.name));
        files.into_iter().find(is_its_own).unwrap_or_else(|| self.name.to_owned())
    }

    /// A PNG.
    pub fn map(self, findings: &Findings) -> Result<Vec<u8>, Problem> {
        let verdict = if findings.solution.is_some() { "solved" } else { "not solved" };
        draw_map(&format!("{}: {verdict}", self.name), &self.start()?.world(), findings).to_png().map_err(Problem::new)
    }

    pub fn recording(self, witness: &Witness) -> Result<Vec<u8>, Problem> {
        let (mut game, unstarted) = (self.start()?, || Problem::new("the level did not start"));
        let mut timeline = Timeline::begin(*game.take_output().start.ok_or_else(unstarted)?, &game);
        witness.frames().into_iter().for_each(|frame| drop(timeline.play(&mut game, frame, &Disk::default())));
        timeline.to_recording(&game).ok_or_else(unstarted)
    }

    /// Until its window is closed.
    pub fn watch(self, witness: &Witness, is_interrupted: &AtomicBool) -> Result<(), Failure> {
        let recording = Recording::read(self.name, &self.recording(witness)?)?;
        let (game, error) = Game::from_start(&recording.start, self.files.clone())?;
        // There is no search to stop, so Ctrl-C ends the process at once.
        is_interrupted.store(true, Relaxed);
        let shown =
            play_in_window(RendererChoice::Gpu, || App::watching(self.files.clone(), game, error, recording, true));
        is_interrupted.store(false, Relaxed);
        shown.map(drop).map_err(|cause| Failure::Call(format!("{cause}; --record keeps the witness without one")))
    }
}
