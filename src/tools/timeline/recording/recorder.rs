//! Writing a recording. It only ever adds lines, so a crash costs no more than the last few ticks.

use super::format::{FORMAT, Header, Line, StoredFile, StoredStart, VERSION, store_input};
use crate::assets::{Change, Stream};
use crate::base::Problem;
use crate::game::{Game, Start};
use crate::level::Settings;
use crate::script::Arrival;
use crate::tools::timeline::{Input, Step};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;

const TICKS_PER_LINE: usize = 15;
/// The whole game's digest costs as much as many ticks do.
pub const TICKS_PER_DIGEST: usize = 3600;

pub struct Recorder {
    /// `None` once writing has failed.
    stream: Option<Stream>,
    pub failure: Option<Problem>,
    unwritten: Vec<u8>,
    /// Those of the ticks that are not yet in a line.
    checks: Vec<u8>,
    input: Rc<Input>,
    ticks: usize,
    /// The files whose originals have been written.
    originals: BTreeSet<String>,
}

impl Recorder {
    pub fn create(path: &Path, start: &Start, settings: &Settings) -> Result<Recorder, Problem> {
        let actions: Vec<String> = settings.actions.iter().map(|action| action.name.clone()).collect();
        let mut recorder = Recorder {
            stream: Some(Stream::create(path)?),
            failure: None,
            unwritten: Vec::new(),
            checks: Vec::new(),
            input: Rc::new(Input { actions: actions.clone().into(), ..Input::default() }),
            ticks: 0,
            originals: BTreeSet::new(),
        };
        let (format, ledge) = (FORMAT.to_owned(), env!("CARGO_PKG_VERSION").to_owned());
        recorder.write(&Header { format, version: VERSION, ledge, title: settings.title.clone() });
        recorder.add(&Line::Actions(actions));
        recorder.add(&Line::Start(Box::new(StoredStart::new(start))));
        recorder.flush().map(|()| recorder)
    }

    /// `game` has just played `step`.
    pub fn tick(&mut self, step: &Step, game: &Game) {
        if !Rc::ptr_eq(&step.input, &self.input) {
            if step.input.actions != self.input.actions {
                self.add(&Line::Actions(step.input.actions.to_vec()));
            }
            self.add(&Line::Input(store_input(&step.input.frame)));
            self.input = step.input.clone();
        }
        for arrival in step.arrivals.iter().cloned() {
            self.add(&match arrival {
                Arrival::Key(name) => Line::Key(name.to_owned()),
                Arrival::WriteFailed { write, reason } => Line::WriteFailed { write, reason },
            });
        }
        self.checks.extend(step.check);
        self.ticks += 1;
        if self.ticks.is_multiple_of(TICKS_PER_DIGEST) {
            self.add_digest(game);
        }
        if step.failed() {
            self.put_on_disk();
        } else if self.ticks.is_multiple_of(TICKS_PER_LINE) {
            self.hand_over();
        }
    }

    /// `game` is about to be reloaded.
    pub fn reload(&mut self, changes: &[Change], game: &Game) {
        let (before, mut stored) = (game.saved_files(), Vec::new());
        for change in changes {
            if self.originals.insert(change.path.clone()) {
                let original = self.store(&change.path, before.bytes(&change.path).ok().as_deref());
                original.into_iter().for_each(|original| self.add(&Line::Original(original)));
            }
            stored.extend(self.store(&change.path, change.bytes.as_deref()));
        }
        self.add(&Line::Reload(stored));
        self.put_on_disk();
    }

    pub fn rewind(&mut self, position: usize) {
        self.add(&Line::Rewind(position));
    }

    fn flush(&mut self) -> Result<(), Problem> {
        self.put_on_disk();
        self.failure.take().map_or(Ok(()), Err)
    }

    /// With the game, if it is as the last tick left it.
    pub fn finish(mut self, game: Option<&Game>) -> Result<(), Problem> {
        game.into_iter().for_each(|game| self.add_digest(game));
        self.add(&Line::End);
        self.flush()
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

    /// Gives the lines so far to the stream, which writes them soon.
    fn hand_over(&mut self) {
        self.close_ticks();
        if let Some(Err(problem)) = self.stream.as_ref().map(|stream| stream.append(&self.unwritten)) {
            self.stop(problem);
        }
        self.unwritten.clear();
    }

    pub fn put_on_disk(&mut self) {
        self.hand_over();
        if let Some(Err(problem)) = self.stream.as_ref().map(Stream::flush) {
            self.stop(problem);
        }
    }

    fn stop(&mut self, cause: Problem) {
        self.stream = None;
        self.failure = Some(Problem::new(format!("the recording has stopped: {cause}")));
    }
}

/// Keeps the last ticks even if the engine panics.
impl Drop for Recorder {
    fn drop(&mut self) {
        self.put_on_disk();
    }
}
