//! One tick: the order of its phases.

use super::{Entry, Game, LevelSource};
use crate::base::Problem;
use crate::base::geometry::Axis;
use crate::saves::Disk;
use crate::sim::input::InputFrame;
use crate::sim::physics;
use crate::state::{Profile, State};

impl Game {
    /// Runs one tick to its end, whatever fails in it, and returns the first error.
    pub fn tick(&mut self, input: InputFrame, disk: &Disk) -> Result<(), Problem> {
        let script = self.script.clone();
        let result = self.writing_to(disk, |game| script.collecting_after(|| game.run_phases(input)));
        self.state().player.borrow_mut().writes_made = 0;
        result
    }

    fn run_phases(&mut self, input: InputFrame) -> Result<(), Problem> {
        let (state, scratch) = (self.script.state(), &mut self.scratch);
        let input = input.after(std::mem::take(&mut state.level.borrow_mut().held_over));
        begin_show(state);
        if !state.world.borrow_mut().begin_tick() {
            state.level.borrow_mut().held_over = input;
            return Ok(());
        }
        state.input.set(InputFrame { key: None, ..input });
        let level = state.content().level.as_ref().map(|level| level.terrain.bounds());
        state.profile(Profile::begin_tick);
        let end = |phase| state.profile(|profile| profile.end_phase(phase));
        let phases = self.script.on_stage(|stage| {
            physics::ground_newcomers(stage);
            input.key.into_iter().for_each(|key| stage.handlers.deliver_key(key));
            stage.handlers.signal("update");
            physics::update(stage);
            end("update");
            physics::apply_forces(stage);
            end("forces");
            physics::move_bodies(stage, scratch, Axis::Y);
            end("move y");
            physics::move_bodies(stage, scratch, Axis::X);
            end("move x");
            stage.touch_and_hit();
            end("touches and hits");
            physics::post_update(stage, level);
            stage.handlers.play_clips();
        });
        let removal = self.remove_destroyed();
        state.aim_camera();
        let level_change = if self.stays_in_level { Ok(()) } else { self.enter_asked_level() };
        self.state().profile(|profile| profile.end_phase("post"));
        phases.and(removal).and(level_change)
    }

    pub(super) fn remove_destroyed(&self) -> Result<(), Problem> {
        if !self.world().has_doomed() {
            self.state().world.borrow_mut().tidy_rosters(&[]);
            return Ok(());
        }
        let mut removed = Vec::new();
        let handlers = self.script.on_stage(|stage| removed = physics::remove_destroyed(stage));
        handlers.and(self.script.unlink(removed))
    }

    /// Starts the level that `world.load` has asked for, if any.
    pub fn enter_asked_level(&mut self) -> Result<(), Problem> {
        let Some((name, args)) = self.state().level.borrow_mut().next.take() else { return Ok(()) };
        // A level that starts forgets this, with all else of the old one.
        self.state().level.borrow_mut().refused = Some((name.clone(), args.clone()));
        self.start_level(LevelSource::Named(name), Entry { args, ..Entry::default() })
    }
}

/// Before anything else in a tick, frozen or not: a shake goes on through hit-stop.
fn begin_show(state: &State) {
    let (clock, mut show) = (&state.world.borrow().clock, state.show());
    show.camera.begin_tick();
    if clock.frozen == 0 && !clock.paused {
        show.particles.advance();
    }
}
