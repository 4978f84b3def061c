//! A game of its own that plays a timeline's past over again.

use super::{Timeline, step};
use crate::base::Problem;
use crate::game::{Game, Options};

pub struct Playhead {
    pub game: Game,
    pub position: usize,
    /// The first position at which it was not as it had been in play.
    pub strayed_at: Option<usize>,
    /// The error of the tick that it last played.
    pub error: Option<Problem>,
}

impl Playhead {
    /// At the start of the level that `position` is in. What its scripts print is kept back, since it has been seen.
    pub fn before(timeline: &Timeline, position: usize) -> Result<Playhead, Problem> {
        let checkpoint = timeline.checkpoint_for(position);
        let options = Options { capture_output: true, ..Options::default() };
        let (game, error) = Game::from_start(&checkpoint.start, &checkpoint.edition, options)?;
        game.take_start();
        game.host().jukebox.borrow_mut().set_music(checkpoint.music.clone(), 0.0);
        Ok(Playhead { game, position: checkpoint.position, strayed_at: None, error })
    }

    /// Whether going on from here is the shortest way to `position`.
    pub fn leads_to(&self, timeline: &Timeline, position: usize) -> bool {
        (timeline.checkpoint_for(position).position..=position).contains(&self.position)
    }

    /// Plays the next tick, which the timeline must have.
    pub fn advance(&mut self, timeline: &Timeline) {
        let step = &timeline.steps[self.position];
        let result = step.apply(&self.game);
        self.position += 1;
        if step::check(&self.game, &result) != step.check {
            self.strayed_at.get_or_insert(self.position);
        }
        self.error = result.err();
        self.game.take_start();
        self.game.take_output();
    }

    /// Goes towards `position` for as long as `has_time` holds, and says whether it is there.
    pub fn seek(&mut self, timeline: &Timeline, position: usize, has_time: &dyn Fn() -> bool) -> bool {
        while self.position < position && has_time() {
            self.advance(timeline);
        }
        self.position >= position
    }
}
