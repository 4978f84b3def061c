//! The search: choose a moment that has been reached, play at random from it, and note what is new.

use super::Plan;
use super::archive::{Aim, Archive};
use super::attempt::Ending;
use super::crew::Crew;
use super::improviser::Improviser;
use super::keys::Keys;
use super::route::Moment;
use super::survey::{LIVES_ON, Survey};
use super::worker::{Job, Played, Purpose};
use crate::base::Problem;
use crate::base::geometry::Scatter;
use crate::script::errors::is_at_a_limit;

/// With no budget given: a search ends after this many ticks with nothing new, or this many in all.
const PATIENCE: u64 = 1_000_000;
const MOST_TICKS: u64 = 20_000_000;
/// A survey goes on for this long after the goal.
const SURVEY_TICKS: u64 = 600_000;
/// A search for what breaks a rule goes on after the goal, for as long again or at least this long.
const LEAST_AFTER_GOAL: u64 = 100_000;
/// A stretch of play is this long, and longer from a spot that has often been tried.
const STRETCH: usize = 90;
/// Ground counts as fresh for this many jobs.
const FRESH_GROUND: usize = 15;
const MOST_FAULTS: usize = 10;
/// How many jobs are chosen before the oldest one's result is known. More keep more cores busy, and choose less well.
const JOBS_AHEAD: (usize, usize) = (6, 64);
const JOBS_PER_WIDENING: usize = 200;

pub struct Search<'a> {
    plan: &'a Plan,
    pub archive: Archive,
    pub survey: Option<Survey>,
    improviser: Improviser,
    dice: Scatter,
    /// The ticks of random play so far. Replays are not counted, since how many there are depends on the number of
    /// cores.
    pub ticks: u64,
    jobs: usize,
    last_ground: usize,
    last_news: u64,
    /// The quickest ways found, and when the goal first was.
    pub goal: Option<(Moment, Ending)>,
    pub faults: Vec<(Moment, Ending)>,
    goal_at: Option<u64>,
}

impl<'a> Search<'a> {
    pub fn new(plan: &'a Plan, improviser: Improviser, survey: Option<Survey>) -> Search<'a> {
        let (archive, dice, faults) = (Archive::default(), Scatter(plan.seed), Vec::new());
        let (ticks, jobs, last_ground, last_news, goal, goal_at) = Default::default();
        Search { plan, archive, survey, improviser, dice, ticks, jobs, last_ground, last_news, goal, faults, goal_at }
    }

    pub fn job(&self, from: &Moment, keys: Vec<Keys>) -> Job {
        Job { end: from.then(keys), purpose: if self.survey.is_some() { Purpose::Survey } else { Purpose::Explore } }
    }

    /// Searches until it is over, or `goes_on` says no. False in that case.
    pub fn run(&mut self, crew: &mut Crew, goes_on: &dyn Fn(&Search) -> bool) -> Result<bool, Problem> {
        while !self.is_over() && goes_on(self) {
            while crew.waiting() < (JOBS_AHEAD.0 + self.jobs / JOBS_PER_WIDENING).min(JOBS_AHEAD.1) {
                crew.give(self.next_job());
            }
            self.add(&crew.take()?);
        }
        crew.drop_waiting();
        Ok(self.is_over())
    }

    fn is_over(&self) -> bool {
        let is_survey = self.survey.is_some();
        let survey_ends = self.goal_at.filter(|_| is_survey).map(|at| at + SURVEY_TICKS);
        let own_budget = survey_ends.unwrap_or(MOST_TICKS.min(self.last_news + PATIENCE));
        let after_goal = |at: u64| if self.plan.has_rules { at.max(LEAST_AFTER_GOAL) } else { 0 };
        // An error at the time or memory limit ends the search, since meeting it again would take seconds each time.
        let is_final = |(_, fault): &(Moment, Ending)| {
            self.plan.ends_at_a_fault || matches!(fault, Ending::Error(error) if is_at_a_limit(error))
        };
        self.ticks >= self.plan.ticks.unwrap_or(own_budget)
            || self.goal_at.is_some_and(|at| !is_survey && self.ticks >= at + after_goal(at))
            || self.faults.iter().any(is_final)
    }

    fn next_job(&mut self) -> Job {
        let (from, ticks) = self.choose();
        let keys = self.improviser.play(&mut self.dice, from.last_keys().last().copied().unwrap_or(0), ticks);
        self.job(&from, keys)
    }

    /// Where to go on from, and for how many ticks.
    fn choose(&mut self) -> (Moment, usize) {
        let Search { archive, survey, dice, .. } = self;
        let mut chosen = None;
        if let Some(survey) = survey.as_mut().filter(|_| self.goal.is_some()) {
            let roll = dice.between(0.0, 1.0);
            if let Some(stuck) = (roll < 0.3).then(|| survey.choose_stuck(dice)).flatten() {
                return (stuck, LIVES_ON + 1);
            }
            chosen = (roll > 0.6).then(|| survey.choose_near_untouched(dice, archive)).flatten();
        }
        // While new ground keeps turning up, that is where the goal is likeliest to be.
        let ground = if self.jobs < self.last_ground + FRESH_GROUND { 0.75 } else { 0.25 };
        let aim = match dice.between(0.0, 1.0) {
            roll if roll < ground => Aim::Ground,
            roll if roll < ground + (1.0 - ground) * 0.6 => Aim::Progress,
            _ => Aim::Novelty,
        };
        let chosen = chosen.or_else(|| archive.choose(dice, aim)).or_else(|| archive.choose(dice, Aim::Ground));
        let (moment, picks) = chosen.unwrap_or((Moment::start(), 0));
        // Sometimes start a little earlier: a jump that falls short went wrong before the moment that was noted.
        let back = if dice.between(0.0, 1.0) < 0.4 { dice.next() as usize % 40 } else { 0 };
        let ticks = STRETCH + 10 * picks.min(20) as usize;
        (moment.at(moment.tick.saturating_sub(back)), ticks)
    }

    pub fn add(&mut self, played: &Played) {
        let (progress, is_fatal) = (self.archive.best_progress, !matches!(played.ending, None | Some(Ending::Goal(_))));
        // Play that ends at once must use the budget up too.
        (self.ticks, self.jobs) = (self.ticks + played.ticks().max(1) as u64, self.jobs + 1);
        let found_ground = self.archive.add(&played.sights, &played.end, is_fatal);
        if found_ground {
            self.last_ground = self.jobs;
        }
        if found_ground || self.archive.best_progress > progress {
            self.last_news = self.ticks;
        }
        self.improviser.learn(&played.end.leg.keys, found_ground);
        self.improviser.add_axes(if self.plan.actions.is_none() { played.axes_read } else { 0 });
        self.survey.iter_mut().for_each(|survey| survey.add(played));
        let Some(ending) = played.ending.clone().filter(|ending| *ending != Ending::Lost) else { return };
        let (found, has_room) = ((played.end.clone(), ending), self.faults.len() < MOST_FAULTS);
        let known = match found.1 {
            Ending::Goal(_) => {
                self.goal_at.get_or_insert(self.ticks);
                Some(self.goal.get_or_insert_with(|| found.clone()))
            }
            _ => self.faults.iter_mut().find(|(_, known)| known.is_like(&found.1)),
        };
        match known {
            Some(known) if found.0.tick < known.0.tick => *known = found,
            None if has_room => self.faults.push(found),
            _ => {}
        }
    }
}
