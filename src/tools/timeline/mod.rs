//! What was played, tick by tick, so that any moment of it can be rebuilt in a new game.
//!
//! Nothing is snapshotted: a moment is its level's start, and then the same input and edits over again. A position
//! counts the ticks played since play began, through every level.

mod footage;
mod gif_writer;
mod playhead;
mod recording;
mod scene_text;
mod step;
#[cfg(test)]
pub mod tests;
mod trail;

use crate::assets::{Change, Files};
use crate::base::Problem;
use crate::game::{Game, Reloaded};
use crate::saves::{Disk, Write};
use crate::sim::input::InputFrame;
use crate::sim::world::{Slot, World};
use crate::sound::Request;
use crate::state::{Edits, Output, Start};
use std::path::Path;

pub use footage::Footage;
pub use gif_writer::GifWriter;
pub use playhead::Playhead;
pub use recording::{Difference, Recording, Replay, TICKS_PER_DIGEST};
pub use scene_text::Excerpt;
pub use step::{Input, Step};
pub use trail::Trail;

use recording::Recorder;

/// A level's start, from which play can be rebuilt.
pub struct Checkpoint {
    pub position: usize,
    pub start: Start,
    files: Files,
    edits: Edits,
    /// It may have been playing since an earlier level.
    music: Option<Request>,
}

impl Checkpoint {
    fn new(position: usize, start: Start, game: &Game) -> Checkpoint {
        Checkpoint {
            position,
            start,
            files: game.content().files.clone(),
            edits: game.edits(),
            music: game.looping_music(),
        }
    }
}

pub struct Timeline {
    steps: Vec<Step>,
    // Both since the last tick.
    reloads: Vec<Vec<Change>>,
    refusals: Vec<Write>,
    /// By position. The first is at 0.
    checkpoints: Vec<Checkpoint>,
    recorder: Option<Recorder>,
}

impl Timeline {
    /// A timeline for a game that has only just given out `start`.
    pub fn begin(start: Start, game: &Game) -> Timeline {
        let checkpoints = vec![Checkpoint::new(0, start, game)];
        Timeline { steps: Vec::new(), reloads: Vec::new(), refusals: Vec::new(), checkpoints, recorder: None }
    }

    /// Writes all that follows to a file as it happens. No tick may have been played.
    pub fn record_to(&mut self, path: &Path, game: &Game) -> Result<(), Problem> {
        self.recorder = Some(Recorder::create(path, &self.checkpoints[0].start, &game.content().settings)?);
        Ok(())
    }

    /// The position of the present.
    pub fn end(&self) -> usize {
        self.steps.len()
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn checkpoints(&self) -> &[Checkpoint] {
        &self.checkpoints
    }

    /// The start of the level that `position` is in.
    pub fn checkpoint_for(&self, position: usize) -> &Checkpoint {
        &self.checkpoints[self.checkpoints.partition_point(|checkpoint| checkpoint.position <= position) - 1]
    }

    /// Plays one tick of `game`, which must be at the end of the timeline. Returns its first error and its output.
    pub fn play(&mut self, game: &mut Game, frame: InputFrame, disk: &Disk) -> (Result<(), Problem>, Output) {
        let input = Input::new(frame, game, self.steps.last().map(|step| &step.input));
        let (result, mut output) = (game.tick(frame, disk), self.output_of(game));
        let (reloads, refusals) = (std::mem::take(&mut self.reloads), std::mem::take(&mut self.refusals));
        let step = Step { reloads, refusals, input, check: step::check(game, &result) };
        if let Some(recorder) = &mut self.recorder {
            recorder.tick(&step, game);
        }
        self.steps.push(step);
        if let Some(start) = output.start.take() {
            self.checkpoints.push(Checkpoint::new(self.end(), *start, game));
        }
        (result, output)
    }

    /// Reloads `game`, which must be at the end of the timeline.
    pub fn reload(&mut self, game: &mut Game, changes: &[Change], disk: &Disk) -> (Result<Reloaded, Problem>, Output) {
        if let Some(recorder) = &mut self.recorder {
            recorder.reload(changes, game);
        }
        self.reloads.push(changes.to_vec());
        (game.reload(changes, disk), self.output_of(game))
    }

    fn output_of(&mut self, game: &mut Game) -> Output {
        let output = game.take_output();
        self.refusals.extend(output.writes.iter().filter(|write| write.refusal.is_some()).cloned());
        output
    }

    /// Makes `position` the present, and returns the ticks that came after it.
    pub fn cut(&mut self, position: usize) -> Vec<Step> {
        if let Some(recorder) = &mut self.recorder {
            recorder.rewind(position);
        }
        (self.reloads, self.refusals) = Default::default();
        self.checkpoints.retain(|checkpoint| checkpoint.position <= position);
        self.steps.split_off(position)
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
        self.recorder.take().map_or(Ok(()), |recorder| recorder.finish(self.reloads.is_empty().then_some(game)))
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
