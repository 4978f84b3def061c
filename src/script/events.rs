//! The scripts that no phase calls: those of new entities, clips, captured keys, tweens and the world's own timers.

use super::LuaHandlers;
use crate::base::Problem;
use crate::sim::physics::{Handlers, Stage};
use crate::sim::tweens;
use crate::sim::world::{ClipEvent, ClipSet, Cursor, Handler, Role, Slot, World};
use mlua::Table;

/// A handler that restarts its own clip would otherwise be called for ever. Any more wait for the next tick.
const MOST_CLIP_EVENTS_A_TICK: usize = 256;

impl LuaHandlers<'_> {
    /// Hands a key that has arrived to `input.capture`'s function.
    pub fn deliver_key(&mut self, key: &str) {
        if let Err(error) = self.run("deliver_key", key) {
            self.fail(error);
        }
    }

    pub fn run_world_timers(&mut self) {
        let world = self.host.state.world.borrow();
        let (has_any, newest_pause) = (world.clock.has_world_timers, world.clock.pauses.newest_in_force());
        drop(world);
        if has_any && let Err(error) = self.run("run_world_timers", newest_pause) {
            self.fail_in("a timer or task of the world", error);
        }
    }

    pub fn advance_tweens(&mut self) {
        let mut world = self.host.state.world.borrow_mut();
        let (calls_for_scripts, all_run) =
            (!world.tweens.is_empty() && tweens::advance(&mut world), !world.clock.is_paused());
        drop(world);
        if calls_for_scripts && let Err(error) = self.run("advance_tweens", all_run) {
            self.fail_in("a tween", error);
        }
    }

    /// Ends the tweens that have arrived, and goes on with the tasks that wait for them.
    pub fn finish_tweens(&mut self) {
        let ended = tweens::finish(&mut self.host.state.world.borrow_mut());
        if !ended.is_empty()
            && let Err(error) = self.run("finish_tweens", ended)
        {
            self.fail_in("a task", error);
        }
    }

    fn fail_in(&mut self, culprit: &str, error: Problem) {
        self.fail(Problem { message: format!("{} (in {culprit})", error.message), ..error });
    }

    /// Moves every clip on by a tick, and tells the entities that listen.
    pub fn play_clips(&mut self) {
        let (world, mut cursor) = (&self.host.state.world, Cursor::default());
        world.borrow_mut().advance_clips();
        let mut next_listener = || world.borrow().next_on_roster(Role::ClipListener, &mut cursor, None);
        while let Some(slot) = next_listener() {
            let next_clip_event = || world.borrow_mut().next_clip_event(slot);
            for (event, clip_set) in std::iter::from_fn(next_clip_event).take(MOST_CLIP_EVENTS_A_TICK) {
                self.give_clip_event(slot, event, &clip_set);
            }
        }
        let ended = world.borrow_mut().end_clips();
        ended.unwrap_or_else(|message| self.fault(message));
    }

    fn give_clip_event(&mut self, slot: Slot, event: ClipEvent, clip_set: &ClipSet) {
        match event {
            ClipEvent::End { clip } => self.call_with(slot, Handler::ClipEnd, &*clip_set.clips[clip].name),
            ClipEvent::Frame { clip, step } => {
                let clip = &clip_set.clips[clip];
                self.call_with(slot, Handler::ClipFrame, (&*clip.name, step + 1));
                if let Some(event) = &clip.steps[step].event {
                    self.call_with(slot, Handler::ClipEvent, (&**event, &*clip.name));
                }
            }
        }
    }
}

pub fn needs_greeting(world: &World, slot: Slot) -> bool {
    world.identity(slot).handlers.has(Handler::Spawn) || world.class(slot).state.is_some()
}

/// Runs a new entity's `on_spawn`, then its first state's `on_begin`.
pub fn greet(stage: &mut Stage<LuaHandlers>, entity: &Table, slot: Slot) {
    let has_state = stage.world.borrow().class(slot).state.is_some();
    if stage.world.borrow().identity(slot).alive {
        stage.tell(slot, Handler::Spawn, &[]);
    }
    if has_state && let Err(error) = stage.handlers.run("begin_first_state", entity) {
        stage.handlers.fail(error);
    }
}
