//! One game that plays whatever input it is given, from any moment. Snapshots only make that quicker, so every worker
//! gives the same answer.

use super::attempt::{Attempt, Ending, Origin, Track};
use super::route::Moment;
use super::senses::{Notes, Sight, Stance, TICKS_PER_SIGHT};
use crate::base::Problem;
use crate::game::Snapshot;
use std::collections::BTreeMap;

/// In ticks since the last snapshot: when one is taken of the moment that a job starts from, and of those before it.
const LEAST_GAP: usize = 10;
const GAP_ON_THE_WAY: usize = 120;

/// Says from a tick and the player's stance whether play is still worth going on with.
pub type Guide = Box<dyn FnMut(usize, &Stance) -> bool + Send>;

/// Plays the last leg of the way to `end`.
pub struct Job {
    pub end: Moment,
    pub purpose: Purpose,
}

pub enum Purpose {
    Explore,
    Survey,
    Try(Guide),
    /// In a fresh, ordinary game.
    Confirm,
}

pub struct Played {
    /// Where it stopped.
    pub end: Moment,
    pub ending: Option<Ending>,
    /// At the leg's start, and after each tick.
    pub stances: Vec<Stance>,
    pub sights: Vec<Sight>,
    pub notes: Notes,
    /// A bit for each axis of the pad that the game has read.
    pub axes_read: u8,
}

impl Played {
    pub fn ticks(&self) -> usize {
        self.stances.len() - 1
    }
}

struct Kept {
    snapshot: (Snapshot, Track),
    last_use: u64,
}

pub struct Worker<'a> {
    origin: Origin<'a>,
    attempt: Option<Attempt>,
    /// By leg and tick.
    kept: BTreeMap<(u64, usize), Kept>,
    /// In bytes.
    room: usize,
    uses: u64,
}

impl<'a> Worker<'a> {
    pub fn new(origin: Origin<'a>, room: usize) -> Worker<'a> {
        Worker { origin, attempt: None, kept: BTreeMap::new(), room, uses: 0 }
    }

    pub fn run(&mut self, Job { end, mut purpose }: Job) -> Result<Played, Problem> {
        let is_ordinary = matches!(purpose, Purpose::Confirm);
        let mut attempt = match &end.leg.from {
            Some(from) if !is_ordinary => self.reach(from)?,
            _ => Attempt::new(self.origin, is_ordinary)?,
        };
        let (mut sights, mut notes) = (Vec::new(), Notes::default());
        let mut stances = vec![attempt.track.senses.stance.unwrap_or_default()];
        let mut ending = if attempt.track.tick == 0 { attempt.verdict()? } else { None };
        let is_survey = matches!(purpose, Purpose::Survey);
        notes.strides.extend(attempt.track.senses.footing.map(|footing| (None, footing, attempt.track.tick)));
        for &keys in end.last_keys() {
            let (tick, stance) = (attempt.track.tick, &stances[stances.len() - 1]);
            let is_given_up = if let Purpose::Try(guide) = &mut purpose { !guide(tick, stance) } else { false };
            if ending.is_some() || is_given_up {
                break;
            }
            if tick.is_multiple_of(TICKS_PER_SIGHT) && (is_survey || matches!(purpose, Purpose::Explore)) {
                sights.extend(attempt.sight()?);
            }
            ending = attempt.step(keys, is_survey.then_some(&mut notes))?;
            stances.push(attempt.track.senses.stance.unwrap_or_default());
        }
        let (end, axes_read) = (Moment { tick: attempt.track.tick, ..end }, attempt.game.interest().axes);
        if !is_ordinary {
            self.attempt = Some(attempt);
        }
        Ok(Played { end, ending, stances, sights, notes, axes_read })
    }

    /// Its game at `moment`: from the nearest snapshot on the way there, or else from a new start.
    fn reach(&mut self, moment: &Moment) -> Result<Attempt, Problem> {
        let nearest = |at: &Moment| self.kept.range((at.leg.id, 0)..=(at.leg.id, at.tick)).next_back().map(|it| *it.0);
        let kept = moment.way_back().find_map(nearest).and_then(|key| self.kept.get_mut(&key));
        self.uses += 1;
        let restored = self.attempt.take().zip(kept).and_then(|(mut attempt, kept)| {
            kept.last_use = self.uses;
            attempt.restore(&kept.snapshot).then_some(attempt)
        });
        let mut attempt = restored.map_or_else(|| self.start_afresh(), Ok)?;
        let mut last_kept = attempt.track.tick;
        let legs: Vec<&Moment> = moment.way_back().take_while(|at| at.tick > last_kept).collect();
        for at in legs.into_iter().rev() {
            for &keys in &at.last_keys()[attempt.track.tick - at.leg.start()..] {
                attempt.step(keys, None)?;
                let tick = attempt.track.tick;
                if tick - last_kept >= if tick == moment.tick { LEAST_GAP } else { GAP_ON_THE_WAY } {
                    self.keep(at.leg.id, &attempt);
                    last_kept = tick;
                }
            }
        }
        Ok(attempt)
    }

    fn start_afresh(&mut self) -> Result<Attempt, Problem> {
        self.kept.clear();
        let attempt = Attempt::new(self.origin, false)?;
        self.keep(0, &attempt);
        Ok(attempt)
    }

    /// Makes room by dropping those that were used longest ago, but never that of the start.
    fn keep(&mut self, leg: u64, attempt: &Attempt) {
        let size = attempt.game.snapshot_size();
        let mut bytes = size + self.kept.values().map(|kept| kept.snapshot.0.bytes()).sum::<usize>();
        while bytes > self.room {
            let oldest = self.kept.range((1, 0)..).min_by_key(|(_, kept)| kept.last_use).map(|(&key, _)| key);
            let Some(dropped) = oldest.and_then(|key| self.kept.remove(&key)) else { return };
            bytes -= dropped.snapshot.0.bytes();
        }
        if let Some(snapshot) = attempt.snapshot() {
            self.kept.insert((leg, attempt.track.tick), Kept { snapshot, last_use: self.uses });
        }
    }
}
