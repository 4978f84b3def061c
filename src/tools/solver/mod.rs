//! A bot that plays the real game, to find input that finishes a level or breaks it.
//!
//! `search` chooses what to play, a `crew` of workers plays it, and what is found is shortened and then played again in
//! a fresh game. Every choice follows from the seed and from results taken in order, so a run repeats exactly.

mod archive;
mod attempt;
mod crew;
mod findings;
mod improviser;
mod keys;
mod map;
mod progress;
mod reporter;
mod route;
mod search;
mod senses;
mod shortener;
mod survey;
mod worker;

use crate::assets::Files;
use crate::base::Problem;
use crate::level;
use reporter::Reporter;
use route::Moment;
use search::Search;
use senses::Stance;

pub use attempt::{Ending, Judge, Origin, Setting};
pub use findings::{Findings, Trap, Witness};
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
    /// The search's budget. By default it goes on for as long as it finds something new.
    pub ticks: Option<u64>,
    /// The actions that may be pressed. By default all but `pause`, and any stick that the game reads.
    pub actions: Option<Vec<String>>,
    pub is_survey: bool,
    /// Whether the scene has an `always`. The search then goes on after the goal, to try to break it.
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
