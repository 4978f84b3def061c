//! Where one entity goes from a moment in the past, as it was played or under newer files.

use super::{Playhead, Step, Timeline, protagonist};
use crate::assets::Files;
use crate::base::Problem;
use crate::base::geometry::Rect;
use crate::game::Game;
use crate::saves::Disk;
use crate::sim::world::{Handle, Id};

/// Worked out a little at a time, so that a window can go on drawing.
pub struct Trail {
    /// Its body at the moment, and after each tick since.
    pub path: Vec<Rect>,
    /// What cut it short: an edit that was refused, or a handler's error.
    pub problem: Option<Problem>,
    from: usize,
    chosen: Option<Id>,
    /// `None` once the trail is whole.
    playhead: Option<Playhead>,
    newer_files: Option<Files>,
    steps: std::vec::IntoIter<Step>,
    subject: Option<Handle>,
}

impl Trail {
    /// The path of `chosen`, or else of the player, through `steps` from the position `from`.
    pub fn new(timeline: &Timeline, from: usize, steps: &[Step], chosen: Option<Id>, newer: Option<&Files>) -> Trail {
        let steps: Vec<Step> =
            steps.iter().map(if newer.is_some() { Step::without_reloads } else { Step::clone }).collect();
        let playhead = Playhead::before(timeline, from);
        Trail {
            path: Vec::new(),
            problem: playhead.as_ref().err().cloned(),
            from,
            chosen,
            playhead: playhead.ok(),
            newer_files: newer.cloned(),
            steps: steps.into_iter(),
            subject: None,
        }
    }

    pub fn is_whole(&self) -> bool {
        self.playhead.is_none()
    }

    /// The position that the work has reached.
    pub fn reached(&self) -> usize {
        self.playhead.as_ref().map_or(self.from, |playhead| playhead.position)
    }

    /// Works for as long as `has_time` holds.
    pub fn extend(&mut self, timeline: &Timeline, has_time: &dyn Fn() -> bool) {
        let Some(mut playhead) = self.playhead.take() else { return };
        let mut goes_on = true;
        while goes_on && playhead.seek(timeline, self.from, has_time) && has_time() {
            let result =
                if self.subject.is_none() { self.set_out(&mut playhead.game) } else { self.step(&mut playhead.game) };
            goes_on = self.note_place(&playhead) && result == Ok(true);
            self.problem = result.err();
        }
        self.playhead = goes_on.then_some(playhead);
    }

    fn set_out(&mut self, game: &mut Game) -> Result<bool, Problem> {
        let reloaded = self
            .newer_files
            .as_ref()
            .map(|newer| game.reload(&game.edits().latest.changes_to(newer), &Disk::default()));
        let problem = reloaded.transpose()?.and_then(|reloaded| reloaded.handler_error.or(reloaded.still_broken));
        let world = game.world();
        let chosen = world.oldest_first().into_iter().find(|&slot| Some(world.identity(slot).id) == self.chosen);
        self.subject = chosen.or_else(|| protagonist(&world)).map(|slot| world.handle(slot));
        problem.map_or(Ok(true), Err)
    }

    fn step(&mut self, game: &mut Game) -> Result<bool, Problem> {
        self.steps.next().map_or(Ok(false), |step| step.apply(game).0.map(|()| true))
    }

    /// False once the entity has gone, by its end or the level's.
    fn note_place(&mut self, playhead: &Playhead) -> bool {
        let world = playhead.game.world();
        let place = self.subject.and_then(|subject| world.find(subject)).map(|slot| world.body(slot).rect);
        self.path.extend(place);
        place.is_some() && self.steps.len() > 0
    }
}
