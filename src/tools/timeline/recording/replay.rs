//! Playing a recording in a game, and comparing each tick with what was recorded.

use super::Recording;
use crate::base::Problem;
use crate::game::Game;
use crate::state::Output;
use crate::tools::timeline::marks::Marks;
use crate::tools::timeline::step;
use std::collections::BTreeMap;
use std::fmt;

/// A message names this many things that differ, and shows this many characters of a value.
const MOST_NAMED: usize = 3;
const LONGEST_VALUE: usize = 60;

pub struct Replay<'a> {
    recording: &'a Recording,
    pub game: Game,
    pub position: usize,
    /// The last position at which the whole game's digest was as recorded.
    matched_at: usize,
    marks: Marks,
}

/// Where a replay first went another way. Ticks count from 1, through every level.
#[derive(Debug, Default)]
pub struct Difference {
    pub tick: usize,
    /// If only the whole game's digest showed the difference: the last tick at which that still matched.
    since: Option<usize>,
    /// The level and its own tick.
    place: Option<(String, u64)>,
    /// The tick's error, if it had none in play.
    pub error: Option<Problem>,
    /// Whether the tick failed in play, and no longer does.
    is_mended: bool,
    /// What differs, as far as the recording can tell.
    named: Vec<String>,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the replay differs from the recording at tick {}", self.tick)?;
        if let Some((level, tick)) = &self.place {
            write!(f, " (level \"{level}\", world.tick {tick})")?;
        }
        if let Some(since) = self.since {
            write!(f, ": all has moved alike, but a field, timer or tile has changed since tick {since}")?;
        }
        if self.is_mended {
            write!(f, "\n  it failed in play, and no longer does")?;
        }
        self.named.iter().take(MOST_NAMED).try_for_each(|named| write!(f, "\n  {named}"))?;
        if self.named.len() > MOST_NAMED { write!(f, "\n  and {} more", self.named.len() - MOST_NAMED) } else { Ok(()) }
    }
}

impl<'a> Replay<'a> {
    /// `game` must be at the recording's start.
    pub fn new(recording: &'a Recording, game: Game) -> Replay<'a> {
        let marks = Marks::of(&game.world());
        Replay { recording, game, position: 0, matched_at: 0, marks }
    }

    pub fn is_over(&self) -> bool {
        self.position == self.recording.steps.len()
    }

    /// Plays the next tick, and compares nothing.
    pub fn play(&mut self) -> (Result<(), Problem>, Output) {
        self.position += 1;
        self.recording.steps[self.position - 1].apply(&mut self.game)
    }

    /// Plays the next tick. Returns its error if it had one in play too, and its output.
    pub fn advance(&mut self) -> (Result<Option<Problem>, Box<Difference>>, Output) {
        let (result, output) = self.play();
        (self.compare(result), output)
    }

    fn compare(&mut self, result: Result<(), Problem>) -> Result<Option<Problem>, Box<Difference>> {
        let (step, world) = (&self.recording.steps[self.position - 1], self.game.world());
        let mut difference = Difference::default();
        if step::check(&self.game, &result) != step.check {
            difference.is_mended = step.failed() && result.is_ok();
            difference.error = result.err().filter(|_| !step.failed());
            if !self.recording.start.as_first_release {
                difference.named = self.marks.differences(&step.changes, &world);
                difference.named.iter_mut().for_each(|entity| entity.insert_str(0, "in "));
            }
        } else if let Some(&(turn, digest)) = self.recording.shares.get(&self.position)
            && self.game.hash_of_share(turn) != digest
        {
            difference.since = Some(self.matched_at);
        } else {
            match self.recording.digests.get(&self.position) {
                Some(&digest) if self.game.hash() != Ok(digest) => difference.since = Some(self.matched_at),
                digest => {
                    self.matched_at = digest.map_or(self.matched_at, |_| self.position);
                    self.marks.follow(&world);
                    return Ok(result.err());
                }
            }
        }
        let place = self.game.content().level.as_ref().map(|level| (level.name.clone(), world.clock.tick));
        Err(Box::new(Difference { tick: self.position, place, ..difference }))
    }

    /// Where the tick itself does not say what differs, plays on to the next list of fields and compares that.
    pub fn explain(mut self, difference: &mut Difference) {
        let is_plain = !difference.named.is_empty() || difference.error.is_some();
        let Some((at, recorded)) = self.recording.fields_from(self.position).filter(|_| !is_plain) else { return };
        while self.position < at {
            if self.play().0.is_err() && !self.recording.steps[self.position - 1].failed() {
                return;
            }
        }
        let played = self.game.all_fields();
        let [was, mut is] =
            [&recorded, &played].map(|list| list.iter().map(|(a, b)| (a, b)).collect::<BTreeMap<_, _>>());
        let shown = |value: Option<&String>| {
            value.map_or("nil".into(), |it| it.chars().take(LONGEST_VALUE).collect::<String>())
        };
        let only_played = played.iter().filter(|(name, _)| !was.contains_key(name));
        for (name, _) in recorded.iter().chain(only_played) {
            let (is, was) = (is.remove(name), was.get(name).copied());
            if is != was {
                difference.named.push(format!("at tick {at}, {name} is {} and was {}", shown(is), shown(was)));
            }
        }
    }
}
