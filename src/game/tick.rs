//! One step of a sixtieth of a second: its ticks, and the order of their phases.

use super::{Entry, Game, LevelSource};
use crate::base::Problem;
use crate::base::geometry::Axis;
use crate::saves::Disk;
use crate::sim::input::InputFrame;
use crate::sim::physics;
use crate::state::{Profile, State};

impl Game {
    /// Runs one tick, or as many as `world.time_scale` calls for. A tick runs to its end whatever fails in it, and its
    /// first error ends the step.
    pub fn tick(&mut self, input: InputFrame, disk: &Disk) -> Result<(), Problem> {
        let script = self.script.clone();
        let result = self.writing_to(disk, |game| script.collecting_after(|| game.run_ticks(input)));
        self.state().player.borrow_mut().writes_made = 0;
        result
    }

    fn run_ticks(&mut self, input: InputFrame) -> Result<(), Problem> {
        if self.world().clock.time_scale == 0.0 {
            return self.stand_still(input);
        }
        let ticks = self.state().world.borrow_mut().clock.take_step();
        if ticks == 0 {
            let held_over = &mut self.state().level.borrow_mut().held_over;
            *held_over = input.after(*held_over);
        }
        for index in 0..ticks {
            self.run_phases(if index == 0 { input } else { input.held() })?;
            // A level starts between two steps, as recordings and rewinding expect.
            if self.world().clock.tick == 0 || self.state().level.borrow().next.is_some() {
                break;
            }
        }
        Ok(())
    }

    /// A step while `world.time_scale` is 0. No tick runs, but the signal `update` does, so that a script can start
    /// time again.
    fn stand_still(&mut self, input: InputFrame) -> Result<(), Problem> {
        let input = input.after(std::mem::take(&mut self.state().level.borrow_mut().held_over));
        self.state().give_input(input);
        let signal = self.script.on_stage(|stage| {
            input.key.into_iter().for_each(|key| stage.handlers.deliver_key(key));
            stage.handlers.signal("update");
        });
        signal.and(self.remove_destroyed()).and(if self.stays_in_level { Ok(()) } else { self.enter_asked_level() })
    }

    fn run_phases(&mut self, input: InputFrame) -> Result<(), Problem> {
        // What was spawned or moved between two ticks, by a scene or a reload.
        let is_unsettled = self.world().rooms.is_unsettled;
        let settled = if is_unsettled { self.follow_rooms() } else { Ok(()) };
        let (state, scratch) = (self.script.state(), &mut self.scratch);
        let mut input = input.after(std::mem::take(&mut state.level.borrow_mut().held_over));
        begin_show(state);
        let is_frozen = state.world.borrow().clock.frozen > 0;
        if is_frozen {
            state.level.borrow_mut().held_over = input;
            input = input.held();
        }
        if !state.world.borrow_mut().begin_tick() {
            return settled;
        }
        state.give_input(input);
        let level = state.content().level.as_ref().map(|level| level.terrain.bounds());
        state.profile(Profile::begin_tick);
        let end = |phase| state.profile(|profile| profile.end_phase(phase));
        let phases = self.script.on_stage(|stage| {
            physics::ground_newcomers(stage);
            if !is_frozen {
                stage.handlers.run_world_timers();
                input.key.into_iter().for_each(|key| stage.handlers.deliver_key(key));
                stage.handlers.signal("update");
            }
            physics::update(stage);
            stage.handlers.advance_tweens();
            end("update");
            physics::apply_forces(stage);
            end("forces");
            physics::move_bodies(stage, scratch, Axis::Y);
            end("move y");
            physics::move_bodies(stage, scratch, Axis::X);
            end("move x");
            stage.touch_and_hit(scratch);
            end("touches and hits");
            stage.handlers.finish_tweens();
            physics::post_update(stage, level);
            stage.handlers.play_clips();
        });
        let removal = self.remove_destroyed().and(self.follow_rooms());
        if !is_camera_stilled(state) {
            state.aim_camera();
        }
        let level_change = if self.stays_in_level { Ok(()) } else { self.enter_asked_level() };
        self.state().profile(|profile| profile.end_phase("post"));
        settled.and(phases).and(removal).and(level_change)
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
        // Noted in case the level fails to load, so that a reload can try again. A level that does start clears it.
        self.state().level.borrow_mut().refused = Some((name.clone(), args.clone()));
        self.start_level(LevelSource::Named(name), Entry { args, ..Entry::default() })
    }
}

/// Before anything else in a tick, frozen or not: a shake goes on through hit-stop.
fn begin_show(state: &State) {
    let (clock, mut show) = (&state.world.borrow().clock, state.show());
    show.camera.begin_tick();
    if clock.frozen == 0 && !clock.pauses.any() {
        show.particles.advance();
    }
}

/// Hit-stop and named pauses hold the camera, unless what it follows runs through them.
fn is_camera_stilled(state: &State) -> bool {
    let world = state.world.borrow();
    (world.clock.is_frozen() || world.clock.pauses.has_named_in_force()) && {
        let subjects = state.show().subjects(&world);
        !subjects.is_empty() && !subjects.iter().any(|&slot| world.time_passes_for(slot))
    }
}
