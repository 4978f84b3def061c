//! Rebuilding the moment that is being looked at, and working out the trails from it, a little in each frame.

use super::{Resume, Session};
use crate::game::Game;
use crate::tools::timeline::{Playhead, Step, Trail};
use std::time::Duration;

/// Starting a rebuild loads a level, which would make scrubbing stutter.
const REST_BEFORE_REBUILDING: Duration = Duration::from_millis(200);
/// How far a trail looks ahead: ten seconds.
const TRAIL_TICKS: usize = 600;

impl Session {
    /// The game as it is at the moment being looked at, unless that is still being rebuilt.
    pub(super) fn game_in_view(&self) -> Option<&Game> {
        let Some(cursor) = self.travel.cursor else { return self.game.as_ref() };
        self.travel.past.as_ref().filter(|past| past.position == cursor).map(|past| &past.game)
    }

    /// How far along the work is that someone is waiting for, from 0 to 1.
    pub(super) fn progress(&self) -> Option<f64> {
        let (travel, cursor) = (&self.travel, self.travel.cursor?);
        let start = self.timeline.as_ref()?.checkpoint_for(cursor).position;
        let share = |reached: usize| (reached.clamp(start, cursor) - start + 1) as f64 / (cursor - start + 1) as f64;
        let is_wanted = travel.resuming.is_some() || !travel.chosen.is_empty() || cursor < travel.footage.first();
        let trails = [&travel.new_trail, &travel.old_trail];
        if travel.resuming.is_none()
            && travel.is_edited
            && !trails.iter().all(|trail| trail.as_ref().is_some_and(Trail::is_whole))
        {
            return Some(
                trails.iter().map(|trail| trail.as_ref().map_or(0.0, |trail| share(trail.reached()) / 2.0)).sum(),
            );
        }
        let past = travel.past.as_ref().filter(|past| past.position <= cursor);
        (is_wanted && self.game_in_view().is_none()).then(|| past.map_or(0.0, |past| share(past.position)))
    }

    /// True if it did any.
    pub(super) fn work_on_the_past(&mut self, has_time: &dyn Fn() -> bool) -> bool {
        let Some(cursor) = self.travel.cursor else { return false };
        if let Some(how) = self.travel.resuming {
            self.rebuild(cursor, has_time);
            if let Some(past) = self.travel.past.take_if(|past| past.position == cursor) {
                self.branch(past, how);
            }
            return true;
        }
        self.travel.rested < REST_BEFORE_REBUILDING
            || self.rebuild_scene(cursor)
            || self.extend_trails(cursor, has_time)
            || self.rebuild(cursor, has_time)
    }

    fn rebuild(&mut self, cursor: usize, has_time: &dyn Fn() -> bool) -> bool {
        let Some(timeline) = self.timeline.as_ref().filter(|_| self.game_in_view().is_none()) else { return false };
        let on_the_way = self.travel.past.take().filter(|past| past.leads_to(timeline, cursor));
        match on_the_way.map_or_else(|| Playhead::before(timeline, cursor), Ok) {
            Ok(past) => drop(self.travel.past.insert(past).seek(timeline, cursor, has_time)),
            Err(problem) => {
                self.say(format!("That moment cannot be rebuilt: {problem}"));
                self.look_at(self.end());
            }
        }
        true
    }

    fn extend_trails(&mut self, cursor: usize, has_time: &dyn Fn() -> bool) -> bool {
        let Some(timeline) = self.timeline.as_ref().filter(|_| self.travel.is_edited) else { return false };
        let travel = &mut self.travel;
        let is_whole = |trail: &Option<Trail>| trail.as_ref().is_some_and(Trail::is_whole);
        let (trail, newer) = match (&mut travel.new_trail, &mut travel.old_trail) {
            (new, _) if !is_whole(new) => (new, Some(&self.files)),
            (_, old) if !is_whole(old) => (old, None),
            _ => return false,
        };
        let trail = trail.get_or_insert_with(|| {
            let steps: Vec<Step> =
                timeline.steps()[cursor..].iter().chain(&travel.upcoming).take(TRAIL_TICKS).cloned().collect();
            Trail::new(timeline, cursor, &steps, travel.chosen.first().copied(), newer)
        });
        trail.extend(timeline, has_time);
        if let Some(problem) = (trail.is_whole() && newer.is_some()).then(|| trail.problem.clone()) {
            self.set_broken_save(problem);
        }
        true
    }

    /// Makes the rebuilt game the present.
    fn branch(&mut self, past: Playhead, how: Resume) {
        let (Some(timeline), Some(present)) = (&mut self.timeline, &self.game) else { return };
        let travel = &mut self.travel;
        let future = timeline.cut(past.position).into_iter().chain(std::mem::take(&mut travel.upcoming));
        travel.upcoming = future.map(|step| if travel.is_edited { step.without_reloads() } else { step }).collect();
        (travel.cursor, travel.resuming, travel.old_trail, travel.new_trail) = (None, None, None, None);
        (travel.is_faithful, travel.is_taking_over) = (!travel.is_edited && past.strayed_at.is_none(), true);
        past.game.take_over_from(present);
        (self.game, self.fault, self.broken_save, self.frame) = (Some(past.game), None, None, None);
        self.games_begun += 1;
        self.resume(how);
        if let Some(tick) = past.strayed_at {
            self.warn(format_args!("the past did not replay as it was played, from tick {tick} on"));
        }
    }
}
