//! A game being played by the solver, and how such play can end.

use super::keys::{Keys, Pad};
use super::senses::{Notes, Senses, Sight};
use crate::base::Problem;
use crate::game::{Game, Snapshot};
use crate::saves::Disk;

/// A scene's own rules. Their errors end the search.
pub trait Judge {
    /// Whether it has a goal in place of loading another level.
    fn has_goal(&self) -> bool;
    /// How the scene's `always`, `goal` and `within` end play here, if they do.
    fn verdict(&self) -> Result<Option<Ending>, Problem>;
    /// A hash that tells moments apart.
    fn cell(&self) -> Result<u64, Problem>;
}

/// A game at the moment that a search sets out from.
pub struct Setting {
    pub game: Game,
    pub judge: Option<Box<dyn Judge>>,
}

/// Makes the same setting each time, on any thread.
pub type Origin<'a> = &'a (dyn Fn() -> Result<Setting, Problem> + Sync);

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// With the level that it leads to, unless the goal is a scene's own.
    Goal(Option<String>),
    Error(Problem),
    /// The scene's `always` does not hold.
    Broken,
    /// The player died or left the scene's `within`, or the level started again, or the game quit.
    Lost,
}

impl Ending {
    /// Whether two endings are the same finding. Errors at one line are, even if their messages name different
    /// entities.
    pub fn is_like(&self, other: &Ending) -> bool {
        match (self, other) {
            (Ending::Error(a), Ending::Error(b)) if a.line.is_some() => (&a.file, a.line) == (&b.file, b.line),
            _ => self == other,
        }
    }
}

/// What the solver keeps beside the game.
#[derive(Clone)]
pub struct Track {
    pub senses: Senses,
    pub tick: usize,
    pub held: Keys,
    changes: usize,
}

pub struct Attempt {
    pub game: Game,
    judge: Option<Box<dyn Judge>>,
    pub track: Track,
    pub pad: Pad,
}

impl Attempt {
    /// Unless it `is_ordinary`, the game only says which level it would load, which costs far less than loading it.
    pub fn new(origin: Origin, is_ordinary: bool) -> Result<Attempt, Problem> {
        let Setting { mut game, judge } = origin()?;
        game.take_output();
        game.stays_in_level = !is_ordinary;
        let (held, pad) = (game.last_input().buttons[0].down.into(), Pad::new(game.last_input(), &game.actions()));
        Ok(Attempt { track: Track { senses: Senses::new(&mut game), tick: 0, held, changes: 0 }, game, judge, pad })
    }

    pub fn snapshot(&self) -> Option<(Snapshot, Track)> {
        Some((self.game.snapshot()?, self.track.clone()))
    }

    pub fn restore(&mut self, (snapshot, track): &(Snapshot, Track)) -> bool {
        self.track.clone_from(track);
        self.game.restore(snapshot)
    }

    /// What a scene's rules say of the game as it is.
    pub fn verdict(&self) -> Result<Option<Ending>, Problem> {
        self.judge.as_ref().map_or(Ok(None), |judge| judge.verdict())
    }

    /// Plays a tick.
    pub fn step(&mut self, keys: Keys, notes: Option<&mut Notes>) -> Result<Option<Ending>, Problem> {
        let Attempt { game, track, pad, .. } = self;
        let (level, held) = (game.content().level.clone(), std::mem::replace(&mut track.held, keys));
        (track.tick, track.changes) = (track.tick + 1, track.changes + (keys ^ held).count_ones() as usize);
        let (result, output) = (game.tick(pad.frame(keys, held), &Disk::default()), game.take_output());
        if let Err(error) = result {
            return Ok(Some(Ending::Error(error)));
        }
        let has_died = output.start.is_none() && track.senses.follow(game, track.tick, notes);
        let Some(next) = output.start.map_or_else(|| game.asked_level(), |start| start.level) else {
            return Ok(self.verdict()?.or((has_died || output.quit).then_some(Ending::Lost)));
        };
        // A level that is loaded for dying, such as "game over", is no way to finish.
        let is_lost = has_died || level.is_some_and(|level| level.name.eq_ignore_ascii_case(&next));
        if !self.judge.as_ref().is_some_and(|judge| judge.has_goal()) {
            return Ok(Some(if is_lost { Ending::Lost } else { Ending::Goal(Some(next)) }));
        }
        if is_lost && self.game.stays_in_level && self.verdict()?.is_none() {
            return Ok(Some(Ending::Lost));
        }
        if let Err(error) = self.game.enter_asked_level() {
            return Ok(Some(Ending::Error(error)));
        }
        self.game.take_output();
        self.track.senses = Senses::new(&mut self.game);
        Ok(self.verdict()?.or(is_lost.then_some(Ending::Lost)))
    }

    /// `None` until there has been a player.
    pub fn sight(&self) -> Result<Option<Sight>, Problem> {
        let cell = self.judge.as_ref().map_or(Ok(0), |judge| judge.cell())?;
        Ok(self.track.senses.sight(&self.game, self.track.tick, self.track.changes, cell))
    }
}
