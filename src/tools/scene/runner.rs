//! Running many scenes, each with one seed or several.

use super::parallel::in_order;
use super::{Failure, Outcome, Scene};
use crate::assets::Files;
use crate::base::Problem;
use std::time::{Duration, Instant};

pub struct RunOptions {
    pub first_seed: i64,
    /// How many times each scene runs, with the next seed each time. At least 1.
    pub runs: usize,
    pub draws: bool,
    pub counts_lines: bool,
    pub fails_on_warnings: bool,
}

/// What came of all the runs of one scene.
pub struct Report {
    /// Of the first run that failed, or else of the first. Its warnings, hints and line counts are those of all.
    pub outcome: Outcome,
    /// The seed of that run.
    pub seed: i64,
    pub failed_runs: usize,
    pub time: Duration,
}

impl Report {
    fn joined(self, later: Report) -> Report {
        let (mut kept, other) =
            if self.failed_runs == 0 && later.failed_runs > 0 { (later, self) } else { (self, later) };
        add_new(&mut kept.outcome.warnings, other.outcome.warnings);
        add_new(&mut kept.outcome.hints, other.outcome.hints);
        kept.outcome.line_counts.merge(&other.outcome.line_counts);
        Report { failed_runs: kept.failed_runs + other.failed_runs, time: kept.time + other.time, ..kept }
    }
}

fn add_new(known: &mut Vec<Problem>, mut more: Vec<Problem>) {
    more.retain(|problem| !known.contains(problem));
    known.extend(more);
}

/// Runs them on every core, and reports each in order.
pub fn run_scenes(files: &Files, scenes: &[Scene], options: &RunOptions, mut report: impl FnMut(&Scene, Report)) {
    let runs = options.runs;
    let run = |job: usize| {
        let seed = options.first_seed.wrapping_add((job % runs) as i64);
        run_once(files, &Scene { seed, ..scenes[job / runs].clone() }, options)
    };
    let mut earlier: Option<Report> = None;
    in_order(scenes.len() * runs, run, |job, latest| {
        let so_far = match earlier.take() {
            Some(earlier) => earlier.joined(latest),
            None => latest,
        };
        if (job + 1) % runs == 0 { report(&scenes[job / runs], so_far) } else { earlier = Some(so_far) }
    });
}

fn run_once(files: &Files, scene: &Scene, options: &RunOptions) -> Report {
    let start = Instant::now();
    let run = if options.draws { Scene::run_with_frames } else { Scene::run };
    let mut outcome = run(scene, files, options.counts_lines);
    if options.fails_on_warnings && outcome.failure.is_none() {
        let as_failure = |warning: &Problem| Failure::of(warning.saying(format!("warning: {}", warning.message)));
        outcome.failure = outcome.warnings.first().map(as_failure);
    }
    Report { failed_runs: outcome.failure.is_some().into(), outcome, seed: scene.seed, time: start.elapsed() }
}
