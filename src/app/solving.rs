//! Solving the level from the moment in view. The search is a job for the platform to run, so the window goes on.

use super::App;
use crate::base::Problem;
use crate::base::geometry::Rect;
use crate::game::Game;
use crate::sim::world::TICKS_PER_SECOND;
use crate::tools::solver::{self, Ending, Findings, NO_PLAYER, Obstacle, Plan, Setting, Status};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What the app and the job share.
#[derive(Default)]
struct Shared {
    status: Status,
    is_stopped: bool,
    path: Vec<Rect>,
    is_solved: bool,
}

/// A search, and then its trail. It is stopped when dropped.
pub struct Solving {
    shared: Arc<Mutex<Shared>>,
    /// The position of the start of the level that it is in.
    level_start: usize,
    pub is_running: bool,
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Drop for Solving {
    fn drop(&mut self) {
        lock(&self.shared).is_stopped = true;
    }
}

impl App {
    /// Starts a search, or stops the one that is running.
    pub(super) fn solve_from_here(&mut self) {
        if let Some(running) = self.solving.as_ref().filter(|solving| solving.is_running) {
            lock(&running.shared).is_stopped = true;
            return;
        }
        let (end, newest) = (self.position(), self.session.files.clone());
        let (timeline, checkpoint) =
            match self.session.timeline.as_ref().and_then(|it| Some((it, it.checkpoint_for(end)?))) {
                _ if self.has_job => return self.session.say("Wait a moment, and press it again"),
                None => return self.session.say("There is no level's start to solve from"),
                Some(found) => found,
            };
        let steps: Vec<_> = timeline.steps_from(checkpoint.position).take(end - checkpoint.position).cloned().collect();
        let (start, files, shared) =
            (checkpoint.start.clone(), checkpoint.files.clone(), Arc::<Mutex<Shared>>::default());
        let no_way_out = solver::why_no_way_out(&newest, start.level.as_deref().unwrap_or_default(), &[]);
        if let Some(cause) = no_way_out {
            return self.session.say(format!("Not solved: {cause}"));
        }
        self.solving = Some(Solving { shared: shared.clone(), level_start: checkpoint.position, is_running: true });
        let origin = move || -> Result<Setting, Problem> {
            let (mut game, _) = Game::from_start(&start, files.clone())?;
            steps.iter().for_each(|step| drop(step.apply(&mut game)));
            let edits = game.edits().latest.changes_to(&newest);
            (!edits.is_empty()).then(|| game.reload(&edits, &Default::default())).transpose()?;
            Ok(Setting { game, judge: None })
        };
        self.start_job(Box::new(move || {
            // One core is left for the window.
            let plan = Plan { cores: Plan::default().cores - 1, ..Plan::default() };
            let goes_on = |status| {
                let mut shared = lock(&shared);
                shared.status = status;
                !shared.is_stopped
            };
            match solver::solve(&origin, &plan, &goes_on) {
                Ok(findings) => report(&findings, &mut lock(&shared)),
                Err(Obstacle::NoPlayer) => format!("Not solved: {NO_PLAYER}"),
                Err(Obstacle::Problem(problem)) => format!("Not solved: {problem}"),
            }
        }));
    }

    /// Says how the search is going. True if it is.
    pub(super) fn tend_solving(&mut self) -> bool {
        let Some(solving) = self.solving.as_ref().filter(|solving| solving.is_running) else { return false };
        let Status { tiles, ticks, is_shortening } = lock(&solving.shared).status;
        let doing = if is_shortening { "Shortening" } else { "Solving" };
        self.session.say(format!("{doing}: {tiles} tiles reached, {ticks} ticks. F12 stops"));
        true
    }

    /// The path that was found, while its level is in view, and whether it finishes that.
    pub(super) fn solved_path(&self) -> Option<(Vec<Rect>, bool)> {
        let start = self.session.timeline.as_ref()?.checkpoint_for(self.position())?.position;
        let shared = lock(&self.solving.as_ref().filter(|it| it.level_start == start && !it.is_running)?.shared);
        Some((shared.path.clone(), shared.is_solved))
    }
}

fn report(findings: &Findings, shared: &mut Shared) -> String {
    let shown = findings.solution.as_ref().or(findings.faults.first()).or(findings.furthest.as_ref());
    (shared.path, shared.is_solved) =
        (shown.map(|it| it.path.clone()).unwrap_or_default(), findings.solution.is_some());
    let seconds = shown.map_or(0, |witness| witness.ticks()) as f64 / TICKS_PER_SECOND;
    match shown.and_then(|witness| witness.ending.as_ref()) {
        Some(Ending::Goal(next)) => {
            format!("Solved: {seconds:.1} s from here to {}", next.as_deref().unwrap_or_default())
        }
        Some(Ending::Error(error)) => format!("Not solved: the trail leads to an error: {error}"),
        _ => {
            format!("Another level was not reached in {} ticks. The trail leads to the furthest place", findings.ticks)
        }
    }
}
