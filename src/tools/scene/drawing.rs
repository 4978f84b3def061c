//! Finding drawing that fails or changes play, by playing a scene with frames and without.

use super::{Failure, Outcome, Scene};
use crate::assets::Files;
use crate::base::Problem;
use crate::game::Game;
use std::cell::RefCell;
use std::rc::Rc;

/// The full digest, which alone sees entities' own fields, is too slow for every tick.
const TICKS_PER_FULL_DIGEST: usize = 30;

/// What one run of a scene did.
#[derive(Default)]
struct Trace {
    draws: bool,
    /// The level's tick and a digest, before each step and at the end.
    digests: Vec<(u64, u64)>,
    /// The first error in drawing.
    failure: Option<Failure>,
}

impl Trace {
    fn look_at(&mut self, game: &Game, is_last: bool) {
        if self.draws && self.failure.is_none() {
            self.failure = game.draw(false).error.map(|problem| Failure::in_game(problem, game));
        }
        if self.failure.is_none() {
            let in_full = is_last || self.digests.len().is_multiple_of(TICKS_PER_FULL_DIGEST);
            let digest = if in_full { game.hash().unwrap_or(0) } else { game.quick_hash() };
            self.digests.push((game.world().clock.tick, digest));
        }
    }
}

impl Scene {
    /// Like [`Scene::run`], but it also fails if drawing a frame before each tick and at the end fails, or changes the
    /// game.
    pub(super) fn run_with_frames(&self, files: &Files, counts_lines: bool) -> Outcome {
        let (plain, plain_digests) = self.trace(files, counts_lines, false);
        if plain.failure.is_some() {
            return plain;
        }
        let (drawn, digests) = self.trace(files, counts_lines, true);
        let differs = digests.iter().zip(&plain_digests).find(|(drawn, plain)| drawn != plain);
        let changed = differs.map(|(&(tick, _), _)| {
            let message = format!(
                "drawing has changed the game by tick {tick}: does on_draw or \"draw_hud\" write to a field or a \
                 variable that play reads?"
            );
            let problem = Problem::in_file(&self.file, message).at_line(self.line as usize);
            Failure { tick: Some(tick), ..Failure::of(problem) }
        });
        Outcome { failure: changed.or(drawn.failure), output: plain.output, ..drawn }
    }

    fn trace(&self, files: &Files, counts_lines: bool, draws: bool) -> (Outcome, Vec<(u64, u64)>) {
        let mut rig = match self.rig(files, counts_lines) {
            Ok(rig) => rig,
            Err(problem) => return (Outcome::failed(problem), Vec::new()),
        };
        let shared = Rc::new(RefCell::new(Trace { draws, ..Trace::default() }));
        let trace = shared.clone();
        rig.set_onlooker(move |game| {
            trace.borrow_mut().look_at(game, false);
            trace.borrow().failure.is_none()
        });
        let result = self.run_in(&mut rig);
        let mut trace = shared.take();
        trace.look_at(&rig.game.borrow(), true);
        let outcome = rig.outcome(result);
        (Outcome { failure: trace.failure.or(outcome.failure), ..outcome }, trace.digests)
    }
}
