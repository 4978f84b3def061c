//! What was played, tick by tick, so that any moment of it can be rebuilt in a new game.
//!
//! A moment is its level's start, and then the same input and edits over again. Snapshots only shorten the way there.
//! A position counts the ticks played since play began, through every level.

mod footage;
mod gif_writer;
mod marks;
mod memory;
mod playhead;
mod recording;
mod scene_text;
mod snapshots;
mod step;
#[cfg(test)]
pub mod tests;
mod trail;

use crate::assets::{Change, Files};
use crate::base::Problem;
use crate::game::{Command, Game, Reloaded};
use crate::saves::{Disk, Write};
use crate::sim::input::InputFrame;
use crate::sim::world::{Slot, World};
use crate::sound::Request;
use crate::state::{Edits, Output, Start};
use std::collections::VecDeque;
use std::path::Path;
use std::time::Instant;

pub use footage::Footage;
pub use gif_writer::GifWriter;
pub use playhead::Playhead;
pub use recording::{Difference, Recording, Replay, TICKS_PER_DIGEST, TICKS_PER_SHARE, build_of};
pub use scene_text::{Excerpt, quoted};
pub use step::{Input, Interruption, Step};
pub use trail::Trail;

use marks::Marks;
use memory::Bounds;
use recording::Recorder;
use snapshots::Snapshots;

/// A level's start, from which play can be rebuilt.
pub struct Checkpoint {
    pub position: usize,
    pub start: Start,
    pub files: Files,
    edits: Edits,
    /// The looping music, which may have been started in an earlier level.
    music: Option<Request>,
    /// What its start takes in memory, and the ticks and edits from it to the next.
    start_bytes: usize,
    step_bytes: usize,
}

impl Checkpoint {
    fn new(position: usize, start: Start, game: &Game) -> Checkpoint {
        Checkpoint {
            position,
            start_bytes: memory::of_start(&start),
            step_bytes: 0,
            start,
            files: game.content().files.clone(),
            edits: game.edits(),
            music: game.looping_music(),
        }
    }
}

pub struct Timeline {
    /// By position. There are none if the current level has outgrown the bounds.
    checkpoints: VecDeque<Checkpoint>,
    /// From the first checkpoint on.
    steps: VecDeque<Step>,
    end: usize,
    // These three hold what has happened since the last tick.
    interruptions: Vec<Interruption>,
    outcomes: Vec<Write>,
    marks: Marks,
    bounds: Bounds,
    /// The totals of the checkpoints' `start_bytes` and `step_bytes`.
    start_bytes: usize,
    step_bytes: usize,
    recorder: Option<Recorder>,
    /// `None` where there is no rewinding.
    snapshots: Option<Snapshots>,
}

impl Timeline {
    /// A timeline for a game that has only just given out `start`.
    pub fn begin(start: Start, game: &Game) -> Timeline {
        let first = Checkpoint::new(0, start, game);
        Timeline {
            start_bytes: first.start_bytes,
            step_bytes: 0,
            checkpoints: [first].into(),
            steps: VecDeque::new(),
            end: 0,
            interruptions: Vec::new(),
            outcomes: Vec::new(),
            marks: Marks::of(&game.world()),
            bounds: memory::BOUNDS,
            recorder: None,
            snapshots: None,
        }
    }

    /// Makes going on from the past quick, at some cost in memory.
    pub fn keep_snapshots(&mut self) {
        self.snapshots.get_or_insert_default();
    }

    pub fn bytes_of_snapshots(&self) -> usize {
        self.snapshots.as_ref().map_or(0, Snapshots::bytes)
    }

    /// Takes `game`, the one that has played this timeline, from its owner and back to `position`. `None`, and no
    /// change, if no snapshot is near. The timeline must then be [cut](Timeline::cut) there.
    pub fn take_back(&mut self, game: &mut Option<Game>, position: usize) -> Option<Playhead> {
        let from = self.snapshots.as_mut()?.go_back(game.as_mut()?, position)?;
        let mut playhead = Playhead { game: game.take()?, position: from, strayed_at: None };
        playhead.seek(self, position, &|| true);
        Some(playhead)
    }

    /// Writes all that follows to a file as it happens. No tick may have been played.
    pub fn record_to(&mut self, path: &Path, game: &Game) -> Result<(), Problem> {
        self.recorder = Some(Recorder::create(path, &self.checkpoints[0].start, game)?);
        Ok(())
    }

    /// A recording of all that it still has, in which no file was edited. `game` must be at the end of the timeline.
    pub fn to_recording(&self, game: &Game) -> Option<Vec<u8>> {
        Some(Recorder::in_memory(&self.checkpoints.front()?.start, self.steps.iter(), game))
    }

    /// The earliest position that can be rebuilt.
    pub fn first(&self) -> usize {
        self.end - self.steps.len()
    }

    /// The position of the present.
    pub fn end(&self) -> usize {
        self.end
    }

    /// The ticks from `position` on, or from the first that it still has.
    pub fn steps_from(&self, position: usize) -> impl Iterator<Item = &Step> {
        self.steps.range(position.clamp(self.first(), self.end) - self.first()..)
    }

    pub fn last_step(&self) -> Option<&Step> {
        self.steps.back()
    }

    pub fn checkpoints(&self) -> impl Iterator<Item = &Checkpoint> {
        self.checkpoints.iter()
    }

    /// The start of the level that `position` is in, unless that has been forgotten.
    pub fn checkpoint_for(&self, position: usize) -> Option<&Checkpoint> {
        self.checkpoints.get(self.checkpoints.partition_point(|it| it.position <= position).checked_sub(1)?)
    }

    /// Plays one tick of `game`, which must be at the end of the timeline. Returns its first error and its output.
    pub fn play(&mut self, game: &mut Game, frame: InputFrame, disk: &Disk) -> (Result<(), Problem>, Output) {
        let input = Input::new(frame, game, self.steps.back().map(|step| &step.input));
        let began = Instant::now();
        let (result, mut output) = (game.tick(frame, disk), self.output_of(game));
        let (interruptions, outcomes) = (std::mem::take(&mut self.interruptions), std::mem::take(&mut self.outcomes));
        let (check, changes) = (step::check(game, &result), self.marks.follow(&game.world()));
        let step = Step { interruptions, outcomes, input, check, changes };
        if let Some(recorder) = &mut self.recorder {
            recorder.tick(&step, Some(game));
        }
        let bytes = memory::of_step(&step, self.steps.back());
        self.steps.push_back(step);
        self.end += 1;
        self.grow(bytes);
        if let Some(start) = output.start.take() {
            let checkpoint = Checkpoint::new(self.end, *start, game);
            self.start_bytes += checkpoint.start_bytes;
            self.checkpoints.push_back(checkpoint);
            self.grow(0);
        }
        if self.snapshots.as_mut().is_some_and(|snapshots| snapshots.follow(game, self.end, began.elapsed())) {
            self.thin_snapshots();
        }
        (result, output)
    }

    /// Drops snapshots until they fit in the memory that the ticks and the starts leave free.
    fn thin_snapshots(&mut self) {
        let room = (self.bounds.steps + self.bounds.starts).saturating_sub(self.step_bytes + self.start_bytes);
        let first = self.first();
        self.snapshots.iter_mut().for_each(|snapshots| snapshots.thin(first, room));
    }

    /// Reloads `game`, which must be at the end of the timeline.
    pub fn reload(&mut self, game: &mut Game, changes: &[Change], disk: &Disk) -> (Result<Reloaded, Problem>, Output) {
        if let Some(recorder) = &mut self.recorder {
            recorder.reload(changes, game);
        }
        self.note(Interruption::Edit(changes.to_vec()), game.content().files.paths_read().len());
        (game.reload(changes, disk), self.output_of(game))
    }

    /// Runs a command of the console in `game`, which must be at the end of the timeline.
    pub fn console(&mut self, game: &mut Game, command: &Command, disk: &Disk) -> (Result<String, Problem>, Output) {
        self.recorder.iter_mut().for_each(|recorder| recorder.command(command));
        self.note(Interruption::Command(command.clone()), 0);
        (game.console(command, disk), self.output_of(game))
    }

    fn note(&mut self, interruption: Interruption, files: usize) {
        let bytes = memory::of_interruption(&interruption, files);
        self.interruptions.push(interruption);
        self.grow(bytes);
    }

    /// What has come since the last tick.
    pub fn last_interruptions(&self) -> &[Interruption] {
        &self.interruptions
    }

    /// Counts `bytes` more of ticks and edits, and forgets the oldest levels until it is within its bounds.
    fn grow(&mut self, bytes: usize) {
        if let Some(current) = self.checkpoints.back_mut() {
            current.step_bytes += bytes;
            self.step_bytes += bytes;
        }
        while let Some(current) = self.checkpoints.back()
            && (self.step_bytes > self.bounds.steps || self.start_bytes - current.start_bytes > self.bounds.starts)
            && let Some(oldest) = self.checkpoints.pop_front()
        {
            self.start_bytes -= oldest.start_bytes;
            self.step_bytes -= oldest.step_bytes;
        }
        let first = self.checkpoints.front().map_or(self.end, |first| first.position);
        let forgets = self.steps.drain(..first - self.first()).len() > 0;
        if forgets {
            self.thin_snapshots();
        }
        if self.checkpoints.is_empty() {
            self.interruptions.clear();
        }
    }

    fn output_of(&mut self, game: &mut Game) -> Output {
        let output = game.take_output();
        self.outcomes.extend(output.writes.iter().filter(|write| write.is_worth_keeping()).cloned());
        output
    }

    /// Makes `position`, which `game` is at, the present. Returns the ticks that came after it.
    pub fn cut(&mut self, position: usize, game: &Game) -> VecDeque<Step> {
        if let Some(recorder) = &mut self.recorder {
            recorder.rewind(position);
        }
        (self.interruptions, self.outcomes, self.marks) = (Vec::new(), Vec::new(), Marks::of(&game.world()));
        let later = self.steps.split_off(position - self.first());
        self.end = position;
        self.checkpoints.retain(|checkpoint| checkpoint.position <= position);
        if let Some(current) = self.checkpoints.back_mut() {
            let kept = || self.steps.range(self.steps.len() + current.position - position..);
            let files = current.files.paths_read().len();
            let edits = kept().flat_map(|step| &step.interruptions).map(|it| memory::of_interruption(it, files));
            let ticks =
                kept().zip([None].into_iter().chain(kept().map(Some))).map(|(step, last)| memory::of_step(step, last));
            current.step_bytes = edits.chain(ticks).sum();
        }
        self.start_bytes = self.checkpoints.iter().map(|checkpoint| checkpoint.start_bytes).sum();
        self.step_bytes = self.checkpoints.iter().map(|checkpoint| checkpoint.step_bytes).sum();
        self.snapshots.iter_mut().for_each(|snapshots| snapshots.take(game, position));
        self.thin_snapshots();
        later
    }

    /// Puts what has been recorded on the disk.
    pub fn flush(&mut self) {
        self.recorder.iter_mut().for_each(Recorder::flush);
    }

    /// Why the recording has had to stop, once.
    pub fn take_recording_failure(&mut self) -> Option<Problem> {
        self.recorder.as_mut()?.failure.take()
    }

    /// Marks the recording as whole. `game` must be at the end of the timeline.
    pub fn finish(&mut self, game: &Game) -> Result<(), Problem> {
        self.recorder.take().map_or(Ok(()), |recorder| recorder.finish(game))
    }
}

/// The entity that play is about: the oldest of the type `player`, else that has `keep_on_reload`, else that falls.
pub fn protagonist(world: &World) -> Option<Slot> {
    let (slots, player) = (world.oldest_first(), world.classes.find_type("player"));
    let first = |wanted: &dyn Fn(Slot) -> bool| slots.iter().copied().find(|&slot| wanted(slot));
    first(&|slot| player.is_some_and(|player| world.is_a(slot, player)))
        .or_else(|| first(&|slot| world.identity(slot).keep_on_reload))
        .or_else(|| first(&|slot| world.body(slot).is_dynamic()))
}
