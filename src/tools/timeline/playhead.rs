//! A game of its own that plays a timeline's past over again.

use super::{Timeline, step};
use crate::base::Problem;
use crate::game::Game;

pub struct Playhead {
    pub game: Game,
    pub position: usize,
    /// The first position at which it was not as it had been in play.
    pub strayed_at: Option<usize>,
}

impl Playhead {
    /// At the start of the level that `position` is in. All that it gives out is dropped, having been seen and heard.
    pub fn before(timeline: &Timeline, position: usize) -> Result<Playhead, Problem> {
        let checkpoint = timeline.checkpoint_for(position).ok_or_else(|| Problem::new("it was too long ago"))?;
        let (mut game, _) = Game::from_start(&checkpoint.start, checkpoint.files.clone())?;
        game.carry_over(checkpoint.edits.clone(), checkpoint.music.clone());
        game.take_output();
        Ok(Playhead { game, position: checkpoint.position, strayed_at: None })
    }

    /// Whether going on from here is the shortest way to `position`.
    pub fn leads_to(&self, timeline: &Timeline, position: usize) -> bool {
        timeline.checkpoint_for(position).is_some_and(|start| (start.position..=position).contains(&self.position))
    }

    /// Plays the next tick, which the timeline must have.
    pub fn advance(&mut self, timeline: &Timeline) {
        let step = &timeline.steps[self.position - timeline.first()];
        let (result, _) = step.apply(&mut self.game);
        self.position += 1;
        if step::check(&self.game, &result) != step.check {
            self.strayed_at.get_or_insert(self.position);
        }
    }

    /// Goes towards `position` for as long as `has_time` holds, and says whether it is there.
    pub fn seek(&mut self, timeline: &Timeline, position: usize, has_time: &dyn Fn() -> bool) -> bool {
        while self.position < position && has_time() {
            self.advance(timeline);
        }
        self.position >= position
    }
}
