//! An earlier moment that is being looked at. Its game and its trails are worked out a little in each frame.

use crate::assets::Files;
use crate::base::Problem;
use crate::game::Game;
use crate::sim::world::Id;
use crate::tools::timeline::{Playhead, Step, Timeline, Trail};
use std::collections::VecDeque;
use std::time::Duration;

/// How far a trail looks ahead: ten seconds.
const TRAIL_TICKS: usize = 600;

/// Which input play goes on with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Resume {
    Live,
    Recorded,
}

#[derive(Default)]
pub struct Past {
    pub position: usize,
    /// Whether a file has been edited in this pause.
    pub is_edited: bool,
    /// How long it has been at this position.
    pub rested: Duration,
    /// A game at the position, or on its way there.
    pub playhead: Option<Playhead>,
    /// What is to happen once that arrives.
    pub resuming: Option<Resume>,
    pub old_trail: Option<Trail>,
    pub new_trail: Option<Trail>,
}

impl Past {
    pub fn new(position: usize, is_edited: bool) -> Past {
        Past { position, is_edited, ..Past::default() }
    }

    pub fn move_to(&mut self, position: usize) {
        if position != self.position {
            *self = Past { playhead: self.playhead.take(), ..Past::new(position, self.is_edited) };
        }
    }

    /// The game as it was then, unless that is still being rebuilt.
    pub fn game(&self) -> Option<&Game> {
        self.playhead.as_ref().filter(|it| it.position == self.position).map(|it| &it.game)
    }

    /// Goes on rebuilding for as long as `has_time` holds.
    pub fn rebuild(&mut self, timeline: &Timeline, has_time: &dyn Fn() -> bool) -> Result<(), Problem> {
        let on_the_way = self.playhead.take().filter(|playhead| playhead.leads_to(timeline, self.position));
        let playhead = on_the_way.map_or_else(|| Playhead::before(timeline, self.position), Ok)?;
        self.playhead.insert(playhead).seek(timeline, self.position, has_time);
        Ok(())
    }

    pub fn lacks_trails(&self) -> bool {
        self.is_edited && !(is_whole(&self.new_trail) && is_whole(&self.old_trail))
    }

    /// Works on the trail under the `newest` files, and then on the one that was played. `recorded` follows the
    /// timeline's end. When the first becomes whole, returns what cut it short, if anything did.
    pub fn extend_trails(
        &mut self,
        (timeline, recorded): (&Timeline, &VecDeque<Step>),
        subject: Option<Id>,
        newest: &Files,
        has_time: &dyn Fn() -> bool,
    ) -> Option<Option<Problem>> {
        let (trail, files) =
            if is_whole(&self.new_trail) { (&mut self.old_trail, None) } else { (&mut self.new_trail, Some(newest)) };
        let trail = trail.get_or_insert_with(|| {
            let steps = timeline.steps_from(self.position).chain(recorded).take(TRAIL_TICKS);
            Trail::new(timeline, self.position, &steps.cloned().collect::<Vec<_>>(), subject, files)
        });
        trail.extend(timeline, has_time);
        (trail.is_whole() && files.is_some()).then(|| trail.problem.clone())
    }

    /// How far along the work is that someone is waiting for, from 0 to 1.
    pub fn progress(&self, timeline: &Timeline, game_is_wanted: bool) -> Option<f64> {
        let (start, end) = (timeline.checkpoint_for(self.position)?.position, self.position);
        let share = |reached: usize| (reached.clamp(start, end) - start + 1) as f64 / (end - start + 1) as f64;
        if self.resuming.is_none() && self.lacks_trails() {
            let trails = [&self.new_trail, &self.old_trail].into_iter().flatten();
            return Some(trails.fold(0.0, |sum, trail| sum + share(trail.reached()) / 2.0));
        }
        let reached = self.playhead.as_ref().map(|playhead| playhead.position).filter(|&reached| reached <= end);
        ((game_is_wanted || self.resuming.is_some()) && self.game().is_none()).then(|| reached.map_or(0.0, share))
    }
}

fn is_whole(trail: &Option<Trail>) -> bool {
    trail.as_ref().is_some_and(Trail::is_whole)
}
