//! Playing the next tick: from recorded input while there is any, and then from the keys that are really down.

use super::{Launch, Session, Travel};
use crate::assets::Files;
use crate::base::Problem;
use crate::game::Game;
use crate::platform::terminal;
use crate::sim::input::{Buttons, InputFrame};
use crate::tools::timeline::{Recording, Step, Timeline};

impl Session {
    /// Plays a recording, whose start `game` is at. Its saves stay in memory.
    pub fn watch(files: Files, game: Game, error: Option<Problem>, recording: Recording) -> Session {
        let launch = Launch {
            level: recording.start.level,
            seed: recording.start.seed,
            saves_in_memory: true,
            ..Launch::default()
        };
        let mut session = Session::empty(files, launch);
        (session.timeline, session.game) = (Timeline::begin(&game).ok(), Some(game));
        session.travel = Travel { upcoming: recording.steps.into(), is_faithful: true, ..Travel::default() };
        session.travel.paused = session.travel.upcoming.is_empty();
        session.settle(error);
        session
    }

    /// Whether recorded input has ever turned out differently under the same files.
    pub fn has_strayed(&self) -> bool {
        self.travel.has_strayed
    }

    /// Plays a tick with the recorded input if there is any, else with `live`.
    pub fn advance(&mut self, live: &mut dyn FnMut(&Game) -> InputFrame) {
        if let Some(input) = self.game.as_ref().filter(|_| self.is_running()).map(live) {
            self.play_next(input);
        }
    }

    pub(super) fn play_next(&mut self, live: InputFrame) {
        self.keep_frame();
        if self.travel.scene.is_some() {
            return self.roll_scene();
        }
        if let Some(step) = self.travel.upcoming.pop_front() {
            self.play_recorded(&step);
        } else if std::mem::take(&mut self.travel.is_taking_over) {
            self.catch_up();
            let last = self.timeline.as_ref().and_then(|timeline| timeline.steps().last());
            let last = last.zip(self.game.as_ref()).map(|(step, game)| step.input.frame_for(game)).unwrap_or_default();
            self.tick(std::array::from_fn(|player| following(last[player], live[player])));
        } else {
            self.tick(live);
        }
        self.keep_frame();
    }

    fn play_recorded(&mut self, step: &Step) {
        let (Some(game), Some(timeline)) = (&self.game, &mut self.timeline) else { return };
        step.expect_arrivals(game);
        for changes in &step.reloads {
            timeline.reload(game, changes.clone()).ok();
        }
        self.tick(step.input.frame_for(game));
        let played = self.timeline.as_ref().and_then(|timeline| timeline.steps().last());
        if self.travel.is_faithful && played.is_some_and(|played| played.check != step.check) {
            let words = format!("the replay differs from the recording at tick {}", self.end());
            terminal::error(&words);
            self.say(format!("Paused: {words}"));
            (self.travel.is_faithful, self.travel.has_strayed, self.travel.paused) = (false, true, true);
        } else if self.travel.upcoming.is_empty() {
            self.say("The recorded input ends here".to_owned());
            self.travel.paused = true;
        }
        self.travel.is_taking_over = true;
    }
}

/// Live input as it follows another's: what differs counts as just pressed, or just released.
fn following(last: Buttons, live: Buttons) -> Buttons {
    let held = last.down & !last.released;
    Buttons {
        down: live.down,
        pressed: live.down & !held,
        released: held & !live.down | live.down & live.released & live.pressed & !held,
    }
}
