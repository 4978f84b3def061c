//! Writing a recording. It only ever adds lines, so a crash costs no more than the last few ticks.

use super::format::{FORMAT, Header, Line, StoredFile, StoredStart, VERSION, store_input};
use crate::assets::{Change, output};
use crate::base::Problem;
use crate::game::Game;
use crate::level::Settings;
use crate::state::Start;
use crate::tools::timeline::{Input, Step};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

/// So many bytes are written without waiting for [`Recorder::flush`].
const MOST_UNWRITTEN: usize = 4096;
/// The whole game's digest costs as much as many ticks do.
pub const TICKS_PER_DIGEST: usize = 3600;

type Append = Box<dyn FnMut(&[u8]) -> Result<(), Problem>>;

pub struct Recorder {
    /// `None` once writing has failed.
    append: Option<Append>,
    pub failure: Option<Problem>,
    unwritten: Vec<u8>,
    /// Those of the ticks that are not yet in a line.
    checks: Vec<u8>,
    input: Arc<Input>,
    ticks: usize,
    /// The files whose originals have been written.
    originals: BTreeSet<String>,
}

impl Recorder {
    pub fn create(path: &Path, start: &Start, settings: &Settings) -> Result<Recorder, Problem> {
        let actions: Vec<String> = settings.actions.iter().map(|action| action.name.clone()).collect();
        let mut recorder = Recorder {
            append: Some(Box::new(output::start_file(path)?)),
            failure: None,
            unwritten: Vec::new(),
            checks: Vec::new(),
            input: Arc::new(Input { actions: actions.clone().into(), ..Input::default() }),
            ticks: 0,
            originals: BTreeSet::new(),
        };
        let (format, ledge) = (FORMAT.to_owned(), env!("CARGO_PKG_VERSION").to_owned());
        recorder.write(&Header { format, version: VERSION, ledge, title: settings.title.clone() });
        recorder.add(&Line::Actions(actions));
        recorder.add(&Line::Start(Box::new(StoredStart::new(start))));
        recorder.flush_or_fail().map(|()| recorder)
    }

    /// `game` has just played `step`.
    pub fn tick(&mut self, step: &Step, game: &Game) {
        if !Arc::ptr_eq(&step.input, &self.input) {
            if step.input.actions != self.input.actions {
                self.add(&Line::Actions(step.input.actions.to_vec()));
            }
            if step.input.frame.buttons != self.input.frame.buttons {
                self.add(&Line::Input(store_input(&step.input.frame)));
            }
            if step.input.frame.analog != self.input.frame.analog {
                self.add(&Line::Analog(step.input.frame.analog));
            }
            self.input = step.input.clone();
        }
        step.input.frame.key.into_iter().for_each(|name| self.add(&Line::Key(name.to_owned())));
        for write in step.refusals.iter().cloned() {
            self.add(&Line::WriteFailed { write: write.number, reason: write.refusal.unwrap_or_default() });
        }
        self.checks.extend(step.check);
        self.ticks += 1;
        if self.ticks.is_multiple_of(TICKS_PER_DIGEST) {
            self.add_digest(game);
        }
        if step.failed() || self.unwritten.len() + self.checks.len() >= MOST_UNWRITTEN {
            self.flush();
        }
    }

    /// `game` is about to be reloaded.
    pub fn reload(&mut self, changes: &[Change], game: &Game) {
        let (before, mut stored) = (game.edits().latest, Vec::new());
        for change in changes {
            if self.originals.insert(change.path.clone()) {
                let original = self.store(&change.path, before.bytes(&change.path).ok().as_deref());
                original.into_iter().for_each(|original| self.add(&Line::Original(original)));
            }
            stored.extend(self.store(&change.path, change.bytes.as_deref()));
        }
        self.add(&Line::Reload(stored));
        self.flush();
    }

    pub fn rewind(&mut self, position: usize) {
        self.add(&Line::Rewind(position));
    }

    fn flush_or_fail(&mut self) -> Result<(), Problem> {
        self.flush();
        self.failure.take().map_or(Ok(()), Err)
    }

    /// With the game, if it is as the last tick left it.
    pub fn finish(mut self, game: Option<&Game>) -> Result<(), Problem> {
        game.into_iter().for_each(|game| self.add_digest(game));
        self.add(&Line::End);
        self.flush_or_fail()
    }

    fn store(&mut self, path: &str, bytes: Option<&[u8]>) -> Option<StoredFile> {
        StoredFile::new(path, bytes).map_err(|error| self.stop(Problem::in_file(path, error.to_string()))).ok()
    }

    fn add_digest(&mut self, game: &Game) {
        if let Ok(digest) = game.hash() {
            self.add(&Line::Digest(format!("{digest:016x}")));
        }
    }

    fn add(&mut self, line: &Line) {
        self.close_ticks();
        self.write(line);
    }

    fn close_ticks(&mut self) {
        if !self.checks.is_empty() {
            self.write(&Line::Ticks(BASE64_STANDARD.encode(&self.checks)));
            self.checks.clear();
        }
    }

    fn write(&mut self, line: &impl serde::Serialize) {
        match serde_json::to_writer(&mut self.unwritten, line) {
            Ok(()) => self.unwritten.push(b'\n'),
            Err(error) => self.stop(Problem::new(error.to_string())),
        }
    }

    /// Puts the lines so far in the file.
    pub fn flush(&mut self) {
        self.close_ticks();
        let lines = std::mem::take(&mut self.unwritten);
        if let Some(Err(problem)) = self.append.as_mut().map(|append| append(&lines)) {
            self.stop(problem);
        }
    }

    fn stop(&mut self, cause: Problem) {
        self.append = None;
        self.failure = Some(Problem::new(format!("the recording has stopped: {cause}")));
    }
}

/// Keeps the last ticks even if the engine panics.
impl Drop for Recorder {
    fn drop(&mut self) {
        self.flush();
    }
}
