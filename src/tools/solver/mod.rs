//! A bot that plays the real game, to find input that finishes a level or breaks it.
//!
//! `search` chooses what to play, a `crew` of workers plays it, and what is found is shortened and then played again in
//! a fresh game. Every choice follows from the seed and from results taken in order, so a run repeats exactly.

mod archive;
mod attempt;
mod crew;
mod improviser;
mod keys;
mod map;
mod progress;
mod route;
mod search;
mod senses;
mod shortener;
mod survey;
mod worker;

use crate::assets::Files;
use crate::base::Problem;
use crate::base::geometry::Rect;
use crate::level::{self, Action};
use crate::script::errors::is_at_a_limit;
use crate::sim::input::InputFrame;
use crate::sim::tiles::Cell;
use crew::Crew;
use keys::{Keys, Pad};
use route::Moment;
use search::Search;
use senses::Stance;
use worker::{Job, Purpose};

pub use attempt::{Ending, Judge, Origin, Setting};
pub use map::draw_map;
pub use progress::Original;

/// How long a level may take to bring in its player.
const TICKS_FOR_A_PLAYER: usize = 300;
/// How many ticks are spent on shortening each finding: more in a level with few entities, whose ticks cost less.
const SHORTENING: (usize, usize) = (40_000, 200_000);
const SHORTENING_BY_ENTITY: usize = 1_000_000;
/// The share of the memory that goes to snapshots, and the least that a worker is started for.
const FOR_SNAPSHOTS: f64 = 0.6;
const LEAST_FOR_A_WORKER: usize = 16 << 20;

#[derive(Clone)]
pub struct Plan {
    pub seed: u64,
    /// By default it goes on for as long as it finds something new.
    pub ticks: Option<u64>,
    /// Those that may be pressed. By default all but `pause`, and any stick that the game reads.
    pub actions: Option<Vec<String>>,
    pub is_survey: bool,
    /// Whether something must always hold, which is worth looking into after the goal too.
    pub has_rules: bool,
    pub ends_at_a_fault: bool,
    pub cores: usize,
    /// In bytes.
    pub memory: usize,
}

impl Default for Plan {
    fn default() -> Plan {
        let (cores, memory) = (std::thread::available_parallelism().map_or(1, usize::from), 1_000_000_000);
        let (seed, ticks, actions, is_survey, has_rules, ends_at_a_fault) = Default::default();
        Plan { seed, ticks, actions, is_survey, has_rules, ends_at_a_fault, cores, memory }
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Default)]
pub struct Status {
    pub tiles: usize,
    pub ticks: u64,
    pub is_shortening: bool,
}

/// Input, and what came of it in a fresh, ordinary game.
#[derive(Clone, Debug)]
pub struct Witness {
    keys: Vec<Keys>,
    held: Keys,
    pad: Pad,
    /// The player's body at the start, and after each tick.
    pub path: Vec<Rect>,
    pub ending: Option<Ending>,
}

impl Witness {
    pub fn ticks(&self) -> usize {
        self.keys.len()
    }

    pub fn frames(&self) -> Vec<InputFrame> {
        self.pad.frames(&self.keys, self.held)
    }

    /// A scene's lines that play all but the last `left_out` ticks.
    pub fn as_lines(&self, actions: &[Action], left_out: usize) -> Vec<String> {
        let mut lines = keys::as_lines(&self.keys, actions);
        let last_run = self.keys.chunk_by(|a, b| a == b).next_back().map_or(0, <[Keys]>::len);
        if let Some((calls, _)) = lines.pop().as_ref().and_then(|line| line.rsplit_once("t:step(")) {
            let steps = last_run.checked_sub(left_out).filter(|&steps| steps > 0);
            let line = steps.map_or(calls.trim_end_matches("; ").to_owned(), |steps| format!("{calls}t:step({steps})"));
            lines.extend(Some(line).filter(|line| !line.is_empty()));
        }
        lines
    }
}

/// Tiles in which the player lives on, and from which the goal was never reached.
pub struct Trap {
    pub tiles: Vec<Cell>,
    pub way_in: Witness,
}

#[derive(Default)]
pub struct Findings {
    pub solution: Option<Witness>,
    /// Script errors, and a scene's rule broken.
    pub faults: Vec<Witness>,
    /// With no solution: the way to the place that took longest to reach.
    pub furthest: Option<Witness>,
    pub reached: Vec<Cell>,
    pub untouched: Vec<Original>,
    pub traps: Vec<Trap>,
    pub ticks: u64,
    pub was_stopped: bool,
}

/// Why a search could not be made.
pub enum Obstacle {
    NoPlayer,
    /// The game does not start, a scene's rule raises an error, or play does not repeat.
    Problem(Problem),
}

impl From<Problem> for Obstacle {
    fn from(problem: Problem) -> Obstacle {
        Obstacle::Problem(problem)
    }
}

pub const NO_PLAYER: &str =
    "there is no player: no entity is of the type \"player\", has keep_on_reload or a dynamic body";

/// Why no input could load another level than `level`, if that is plain from the scripts and the scenes in `also`.
pub fn why_no_way_out(files: &Files, level: &str, also: &[String]) -> Option<&'static str> {
    let scripts = ["scripts", "vendor"].into_iter().flat_map(|folder| files.list(folder, "lua"));
    let loads = |path: String| {
        files.text(&path).is_ok_and(|text| [".load", "\"load\"", "'load'"].iter().any(|it| text.contains(it)))
    };
    if level::names(files).iter().all(|name| name.eq_ignore_ascii_case(level)) {
        Some("there is no way to load another level: the game has no other")
    } else if !scripts.chain(also.iter().cloned()).any(loads) {
        Some("there is no way to load another level: no script calls world.load")
    } else {
        None
    }
}

/// Searches from `origin`. It stops early, and reports what it has, once `goes_on` returns false.
pub fn solve(origin: Origin, plan: &Plan, goes_on: &dyn Fn(Status) -> bool) -> Result<Findings, Obstacle> {
    let first = attempt::Attempt::new(origin, false)?;
    let improviser = improviser::Improviser::new(&first.game.content().settings.actions, plan.actions.as_deref());
    let (originals, tile_size) = (&first.track.senses.progress.originals, first.game.world().terrain().cell_size());
    let survey = plan.is_survey.then(|| survey::Survey::new(originals.to_vec(), tile_size));
    let shortening = (SHORTENING_BY_ENTITY / (1 + originals.len())).clamp(SHORTENING.0, SHORTENING.1);
    let (mut search, held, pad) = (Search::new(plan, improviser, survey), first.track.held, first.pad);
    // Each worker has a game of its own besides its snapshots.
    let (memory, game_size) = ((plan.memory as f64 * FOR_SNAPSHOTS) as usize, first.game.snapshot_size());
    let workers = plan.cores.min(memory / LEAST_FOR_A_WORKER.max(4 * game_size)).max(1);
    drop(first);
    crew::with_crew(origin, workers, memory, |crew| {
        let idle = crew.run(search.job(&Moment::start(), vec![0; TICKS_FOR_A_PLAYER]))?;
        if idle.stances.iter().all(|stance| *stance == Stance::default())
            && matches!(idle.ending, None | Some(Ending::Lost))
        {
            return Err(Obstacle::NoPlayer);
        }
        search.add(&idle);
        let status = |it: &Search, is_shortening| Status { tiles: it.archive.tiles, ticks: it.ticks, is_shortening };
        let was_stopped = !search.run(crew, &|search| goes_on(status(search, false)))?;
        let mut reporter = Reporter { crew, held, pad, shortening, goes_on: &|| goes_on(status(&search, true)) };
        Ok(Findings { was_stopped, ..reporter.report(&search)? })
    })
}

struct Reporter<'a, 'b> {
    crew: &'a mut Crew<'b>,
    held: Keys,
    pad: Pad,
    shortening: usize,
    goes_on: &'a dyn Fn() -> bool,
}

impl Reporter<'_, '_> {
    fn report(&mut self, search: &Search) -> Result<Findings, Problem> {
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
