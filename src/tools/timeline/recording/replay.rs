//! Holding a game to a recording, tick by tick.

use super::Recording;
use crate::base::Problem;
use crate::game::Game;
use crate::state::Output;
use crate::tools::timeline::step;
use std::fmt;

pub struct Replay<'a> {
    recording: &'a Recording,
    pub game: Game,
    pub position: usize,
    /// The last position at which the whole game's digest was as recorded.
    matched_at: usize,
}

/// Where a replay first went another way. Ticks count from 1, through every level.
#[derive(Debug)]
pub struct Difference {
    pub tick: usize,
    /// The earliest that it may have been, if only the whole game's digest showed it.
    since: Option<usize>,
    /// The level and its own tick.
    place: Option<(String, u64)>,
    /// The tick's error, if it had none in play.
    pub error: Option<Problem>,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the replay differs from the recording at tick {}", self.tick)?;
        if let Some((level, tick)) = &self.place {
            write!(f, " (level \"{level}\", world.tick {tick})")?;
        }
        match self.since {
            Some(since) => {
                write!(f, ": all has moved alike, but a field, timer or tile has changed since tick {since}")
            }
            None => Ok(()),
        }
    }
}

impl<'a> Replay<'a> {
    /// `game` must be at the recording's start.
    pub fn new(recording: &'a Recording, game: Game) -> Replay<'a> {
        Replay { recording, game, position: 0, matched_at: 0 }
    }

    pub fn is_over(&self) -> bool {
        self.position == self.recording.steps.len()
    }

    /// Plays the next tick. Returns its error if it had one in play too, and its output.
    pub fn advance(&mut self) -> (Result<Option<Problem>, Box<Difference>>, Output) {
        let (result, output) = self.recording.steps[self.position].apply(&mut self.game);
        self.position += 1;
        (self.compare(result), output)
    }

    fn compare(&mut self, result: Result<(), Problem>) -> Result<Option<Problem>, Box<Difference>> {
        let step = &self.recording.steps[self.position - 1];
        if step::check(&self.game, &result) != step.check {
            return Err(self.difference(None, result.err().filter(|_| !step.failed())));
        }
        if let Some(&digest) = self.recording.digests.get(&self.position) {
            if self.game.hash() != Ok(digest) {
                return Err(self.difference(Some(self.matched_at), None));
            }
            self.matched_at = self.position;
        }
        Ok(result.err())
    }

    fn difference(&self, since: Option<usize>, error: Option<Problem>) -> Box<Difference> {
        let place = self.game.content().level.as_ref().map(|level| (level.name.clone(), self.game.world().clock.tick));
        Box::new(Difference { tick: self.position, since, place, error })
    }
}
