//! Writing a recording. It only ever adds lines, so a crash costs no more than the last few ticks.

use super::format::{FORMAT, Header, Line, StoredFile, StoredStart, VERSION, build_of, packed, store_input};
use crate::assets::{Change, output};
use crate::base::Problem;
use crate::game::{Command, Game};
use crate::saves::Write;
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
/// Where that would be a hitch, a share of the game is digested this often instead.
pub const TICKS_PER_SHARE: usize = 60;

type Append = Box<dyn FnMut(&[u8]) -> Result<(), Problem>>;

#[derive(Default)]
pub struct Recorder {
    /// Adds to the file. With none, the lines are kept.
    append: Option<Append>,
    pub failure: Option<Problem>,
    unwritten: Vec<u8>,
    // The checks and the changes of the ticks that have not been written as lines yet.
    checks: Vec<u8>,
    changes: Vec<u8>,
    input: Arc<Input>,
    ticks: usize,
    /// Whether a reload or a command has come since the last tick, so that the game is no longer as that left it.
    is_edited: bool,
    /// The files whose originals have been written.
    originals: BTreeSet<String>,
}

impl Recorder {
    pub fn create(path: &Path, start: &Start, game: &Game) -> Result<Recorder, Problem> {
        let mut recorder = Recorder::new(start, game);
        recorder.append = Some(Box::new(output::start_file(path)?));
        recorder.flush_or_fail().map(|()| recorder)
    }

    /// A whole recording of `steps`, after which the game was `game`.
    pub fn in_memory<'a>(start: &Start, steps: impl Iterator<Item = &'a Step>, game: &Game) -> Vec<u8> {
        let mut recorder = Recorder::new(start, game);
        steps.for_each(|step| recorder.tick(step, None));
        recorder.end(game);
        std::mem::take(&mut recorder.unwritten)
    }

    fn new(start: &Start, game: &Game) -> Recorder {
        let content = game.content();
        let actions: Vec<String> = content.settings.actions.iter().map(|action| action.name.clone()).collect();
        let mut recorder = Recorder::default();
        recorder.input = Arc::new(Input { actions: actions.clone().into(), ..Input::default() });
        recorder.write(&Header {
            format: FORMAT.to_owned(),
            version: VERSION,
            ledge: env!("CARGO_PKG_VERSION").to_owned(),
            title: content.settings.title.clone(),
            build: build_of(&content.files),
        });
        recorder.add(&Line::Actions(actions));
        recorder.add(&Line::Start(Box::new(StoredStart::new(start))));
        recorder
    }

    /// `game`, if it is at hand, has just played `step`.
    pub fn tick(&mut self, step: &Step, game: Option<&Game>) {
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
            if step.input.frame.keycaps != self.input.frame.keycaps {
                self.add(&Line::Keycaps(step.input.frame.keycaps.to_text()));
            }
            self.input = step.input.clone();
        }
        step.input.frame.key.into_iter().for_each(|name| self.add(&Line::Key(name.to_owned())));
        if !step.input.frame.typed.text().is_empty() {
            self.add(&Line::Typed(step.input.frame.typed.text().to_owned()));
        }
        for Write { number: write, refusal, time } in step.outcomes.iter().cloned() {
            let written = Line::Written { write, time: time.unwrap_or_default() };
            self.add(&refusal.map_or(written, |reason| Line::WriteFailed { write, reason }));
        }
        self.checks.extend(step.check);
        self.changes.push(step.changes.len() as u8);
        self.changes.extend(step.changes.iter().flat_map(|change| change.to_le_bytes()));
        (self.ticks, self.is_edited) = (self.ticks + 1, false);
        if let Some(game) = game.filter(|_| self.ticks.is_multiple_of(TICKS_PER_SHARE)) {
            if !game.is_quick_to_hash() {
                let turn = self.ticks / TICKS_PER_SHARE;
                self.add(&Line::Share(turn, format!("{:016x}", game.hash_of_share(turn))));
            } else if self.ticks.is_multiple_of(TICKS_PER_DIGEST) {
                self.add_digest(game);
            }
        }
        if step.failed() || self.unwritten.len() + self.changes.len() >= MOST_UNWRITTEN {
            self.flush();
        }
    }

    /// `game` is about to be reloaded.
    pub fn reload(&mut self, changes: &[Change], game: &Game) {
        let before = game.edits().latest;
        for Change { path, .. } in changes {
            if self.originals.insert(path.clone()) {
                self.add(&Line::Original(StoredFile::new(path, before.bytes(path).ok().as_deref())));
            }
        }
        self.add(&Line::Reload(changes.iter().map(|it| StoredFile::new(&it.path, it.bytes.as_deref())).collect()));
        self.is_edited = true;
        self.flush();
    }

    pub fn command(&mut self, command: &Command) {
        self.add(&Line::Console(command.clone()));
        self.is_edited = true;
        self.flush();
    }

    pub fn rewind(&mut self, position: usize) {
        self.add(&Line::Rewind(position));
        self.is_edited = false;
    }

    fn flush_or_fail(&mut self) -> Result<(), Problem> {
        self.flush();
        self.failure.take().map_or(Ok(()), Err)
    }

    pub fn finish(mut self, game: &Game) -> Result<(), Problem> {
        self.end(game);
        self.flush_or_fail()
    }

    fn end(&mut self, game: &Game) {
        if !self.is_edited {
            self.add_digest(game);
        }
        self.add(&Line::End);
    }

    fn add_digest(&mut self, game: &Game) {
        if let (Ok(digest), Ok(fields)) = (game.hash(), serde_json::to_vec(&game.all_fields())) {
            self.add(&Line::Digest(format!("{digest:016x}")));
            self.add(&Line::Fields(packed(&fields)));
        }
    }

    fn add(&mut self, line: &Line) {
        self.close_ticks();
        self.write(line);
    }

    fn close_ticks(&mut self) {
        if !self.checks.is_empty() {
            let changes = std::mem::take(&mut self.changes);
            self.write(&Line::Changes(BASE64_STANDARD.encode(changes)));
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
        if let Some(Err(problem)) = self.append.as_mut().map(|append| append(&std::mem::take(&mut self.unwritten))) {
            self.stop(problem);
        }
    }

    fn stop(&mut self, cause: Problem) {
        self.append = Some(Box::new(|_| Ok(())));
        self.failure = Some(Problem::new(format!("the recording has stopped: {cause}")));
    }
}

/// Keeps the last ticks even if the engine panics.
impl Drop for Recorder {
    fn drop(&mut self) {
        self.flush();
    }
}
