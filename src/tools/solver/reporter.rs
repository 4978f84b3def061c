//! Turning a finished search into findings: each input is shortened, and then played again in a fresh game.

use super::crew::Crew;
use super::keys::{Keys, Pad};
use super::route::Moment;
use super::search::Search;
use super::senses::Stance;
use super::worker::{Job, Purpose};
use super::{Ending, Findings, Trap, Witness, shortener};
use crate::base::Problem;
use crate::script::errors::is_at_a_limit;

pub struct Reporter<'a, 'b> {
    pub crew: &'a mut Crew<'b>,
    pub held: Keys,
    pub pad: Pad,
    /// How many ticks to spend on shortening each finding.
    pub shortening: usize,
    pub goes_on: &'a dyn Fn() -> bool,
}

impl Reporter<'_, '_> {
    pub fn report(&mut self, search: &Search) -> Result<Findings, Problem> {
        let tiles = || search.archive.spots.iter().filter(|spot| spot.is_tile);
        let mut findings =
            Findings { reached: tiles().map(|spot| spot.tile).collect(), ticks: search.ticks, ..Findings::default() };
        for found in search.faults.iter().chain(&search.goal) {
            let witness = self.prove(found)?;
            // Only an ordinary game loads the next level, which may be where it fails.
            if matches!(witness.ending, Some(Ending::Goal(_))) {
                findings.solution = Some(witness);
            } else {
                findings.faults.push(witness);
            }
        }
        let furthest =
            tiles().map(|spot| (spot.is_steady, spot.quickest())).max_by_key(|(is_steady, it)| (*is_steady, it.tick));
        if let Some((_, moment)) = furthest.filter(|_| findings.solution.is_none()) {
            findings.furthest = Some(self.confirm(moment.keys())?);
        }
        if let Some(survey) = &search.survey {
            findings.untouched = survey.untouched().cloned().collect();
            for (tiles, way_in) in survey.traps() {
                findings.traps.push(Trap { tiles, way_in: self.confirm(way_in.keys())? });
            }
        }
        Ok(findings)
    }

    fn prove(&mut self, found: &(Moment, Ending)) -> Result<Witness, Problem> {
        let is_slow = matches!(&found.1, Ending::Error(error) if is_at_a_limit(error));
        let keys =
            if is_slow { found.0.keys() } else { shortener::shorten(self.crew, found, self.shortening, self.goes_on)? };
        let witness = self.confirm(keys)?;
        match &witness.ending {
            Some(ending) if ending.is_like(&found.1) || matches!(ending, Ending::Error(_)) => Ok(witness),
            _ => Err(Problem::new(
                "what the solver found did not happen again in a fresh game: do goal, always or cell change something?",
            )),
        }
    }

    fn confirm(&mut self, mut keys: Vec<Keys>) -> Result<Witness, Problem> {
        let played = self.crew.run(Job { end: Moment::start().then(keys.clone()), purpose: Purpose::Confirm })?;
        keys.truncate(played.end.tick);
        let path =
            played.stances.iter().filter(|&stance| *stance != Stance::default()).map(|stance| stance.rect).collect();
        Ok(Witness { keys, held: self.held, pad: self.pad, path, ending: played.ending })
    }
}
