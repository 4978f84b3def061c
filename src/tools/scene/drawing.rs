//! Finding drawing that changes play, by playing a scene with frames and without.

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
    /// The level's tick and a digest, before each step and at the end.
    digests: Vec<(u64, u64)>,
    error: Option<Problem>,
}

impl Trace {
    fn note(&mut self, game: &Game, in_full: bool) {
        let digest = if in_full { game.hash().unwrap_or(0) } else { game.quick_hash() };
        self.digests.push((game.world().clock.tick, digest));
    }
}

impl Scene {
    /// Like [`Scene::run`], but it also fails if drawing a frame before each tick fails, or changes the game.
    pub fn run_with_frames(&self, files: &Files) -> Outcome {
        let outcome = self.run(files);
        if outcome.failure.is_some() {
            return outcome;
        }
        let (plain, drawn) = (self.trace(files, false), self.trace(files, true));
        let differs = drawn.digests.iter().zip(&plain.digests).find(|(drawn, plain)| drawn != plain);
        let (tick, problem) = match (differs, drawn.error) {
            (Some((&(tick, _), _)), _) => {
                let message = format!(
                    "drawing has changed the game by tick {tick}: does on_draw or \"draw_hud\" write to a field or \
                     a variable that play reads?"
                );
                (tick, Problem::in_file(&self.file, message).at_line(self.line as usize))
            }
            (None, Some(error)) => (drawn.digests.last().map_or(0, |&(tick, _)| tick), error),
            (None, None) => return outcome,
        };
        Outcome { failure: Some(Failure { problem, tick, events: Vec::new(), screenshot: None }), ..outcome }
    }

    fn trace(&self, files: &Files, draws: bool) -> Trace {
        let shared = Rc::new(RefCell::new(Trace::default()));
        let trace = shared.clone();
        let (game, failure) = self.watch(files, move |game| {
            let mut trace = trace.borrow_mut();
            if draws && trace.error.is_none() {
                trace.error = game.draw(false).error;
            }
            let in_full = trace.digests.len().is_multiple_of(TICKS_PER_FULL_DIGEST);
            trace.note(game, in_full);
            trace.error.is_none()
        });
        let mut trace = shared.take();
        if let (Some(game), None) = (game, &trace.error) {
            trace.note(&game, true);
        }
        Trace { error: trace.error.or(failure), ..trace }
    }
}
