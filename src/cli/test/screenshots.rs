//! The folder that holds a picture of each failing scene.

use crate::assets::{self, paths};
use crate::cli::terminal::warn;
use crate::tools::scene::{Outcome, Scene};
use std::path::PathBuf;

/// In characters. With four bytes to each, a name still fits the 255 that file systems allow.
const LONGEST_NAME: usize = 56;

pub struct Screenshots {
    folder: PathBuf,
}

impl Screenshots {
    pub fn new(folder: PathBuf) -> Screenshots {
        Screenshots { folder }
    }

    /// Writes the picture of a failure and returns its path, or removes the one that an earlier run left.
    pub fn update(&self, scene: &Scene, outcome: &Outcome) -> Option<PathBuf> {
        let file = paths::without_extension(paths::below("tests", &scene.file).unwrap_or(&scene.file));
        // Two scenes may share a name, or differ only in punctuation.
        let name = format!("{}-{}.png", scene.index, paths::slug(&scene.name, LONGEST_NAME));
        let path = self.folder.join(file).join(name);
        let Some(png) = outcome.failure.as_ref().and_then(|failure| failure.screenshot.as_ref()) else {
            assets::output::remove_file(&path);
            return None;
        };
        assets::write_file(&path, png).map_err(warn).ok().map(|()| path)
    }
}
