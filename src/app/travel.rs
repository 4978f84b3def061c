//! Moving in time: playing the next tick, looking at the past, and going on from it.
//!
//! Looking back changes neither the game nor its timeline. Going on from the past takes the game back there, or
//! swaps in one that was rebuilt there, and cuts the timeline.

use super::mode::Mode;
use super::past::Resume;
use super::{App, Message};
use crate::base::Problem;
use crate::game::Game;
use crate::sim::input::{Buttons, InputFrame};
use crate::sim::world::TICKS_PER_SECOND;
use crate::tools::timeline::{Playhead, Step, Timeline};
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

/// How long a stepping key is held before it scrubs, in seconds.
const SCRUB_DELAY: f64 = 0.25;
const FASTEST_SCRUB: f64 = 8.0;
/// Starting a rebuild loads a level, which would make scrubbing stutter.
const REST_BEFORE_REBUILDING: Duration = Duration::from_millis(200);

/// What is being held to scrub with.
pub enum Grip {
    None,
    /// `owed` is the part of a tick that it has still to move by.
    Key {
        direction: isize,
        seconds: f64,
        owed: f64,
    },
    Bar,
}

/// Input from a recording, or from play that was rewound.
#[derive(Default)]
pub struct Recorded {
    /// The ticks that are still to be played.
    pub steps: VecDeque<Step>,
    /// Whether those should turn out as they did.
    pub is_faithful: bool,
    pub has_strayed: bool,
    /// Whether the last tick's keys were not the ones now held.
    pub gave_last_tick: bool,
}

impl App {
    /// The position of the present.
    pub(super) fn end(&self) -> usize {
        self.session.timeline.as_ref().map_or(self.footage.last(), Timeline::end)
    }

    pub(super) fn earliest(&self) -> usize {
        self.session.timeline.as_ref().map_or(self.footage.first(), Timeline::first)
    }

    pub(super) fn position(&self) -> usize {
        self.mode.cursor().unwrap_or(self.end())
    }

    /// The game as it is at the moment being looked at, unless that is still being rebuilt.
    pub(super) fn game_in_view(&self) -> Option<&Game> {
        if self.mode.cursor().is_some() { self.mode.past()?.game() } else { self.session.game.as_ref() }
    }

    /// Plays a tick with the recorded input if there is any, else with the keys that are down.
    pub(super) fn play_next(&mut self) {
        if let Mode::Rolling(position) = self.mode {
            return self.roll_from(position + 1);
        }
        self.keep_frame();
        if self.recorded.steps.is_empty() && self.recorded.gave_last_tick {
            self.session.catch_up();
        }
        let (Some(game), Some(timeline)) = (&self.session.game, &self.session.timeline) else { return };
        let mut live = self.held.sample(game);
        if let Some(step) = self.recorded.steps.pop_front() {
            self.play_recorded(&step);
        } else {
            if std::mem::take(&mut self.recorded.gave_last_tick) {
                let last = timeline.last_step().map(|step| step.input.frame_for(game)).unwrap_or_default();
                take_over(&mut live, &last);
            }
            self.session.tick(live);
        }
        self.keep_frame();
        self.pause_if_asked();
    }

    /// For `pause_here`.
    pub(super) fn pause_if_asked(&mut self) {
        if std::mem::take(&mut self.session.is_asked_to_pause) && self.mode.cursor().is_none() {
            self.mode.look_at(None);
            (self.redo, self.grip) = (None, Grip::None);
        }
    }

    fn play_recorded(&mut self, step: &Step) {
        let (session, recorded) = (&mut self.session, &mut self.recorded);
        session.repeat(&step.interruptions, &step.outcomes);
        session.tick(session.game.as_ref().map(|game| step.input.frame_for(game)).unwrap_or_default());
        recorded.gave_last_tick = true;
        let Some(timeline) = &session.timeline else { return };
        if recorded.is_faithful && timeline.last_step().is_some_and(|played| played.check != step.check) {
            let words = format!("the replay differs from the recording at tick {}", timeline.end());
            session.say(format!("Paused: {words}"));
            session.outgoing.messages.push(Message::Error(Problem::new(words)));
            (recorded.is_faithful, recorded.has_strayed) = (false, true);
            self.mode.look_at(None);
        } else if recorded.steps.is_empty() {
            session.say("The recorded input ends here");
            self.mode.look_at(None);
        }
    }

    /// Adds the present's frame to the footage, if it is not there.
    fn keep_frame(&mut self) {
        // Nobody can go back in a pack.
        let timeline = self.session.timeline.as_ref().filter(|_| !self.session.launch.is_for_players());
        let Some(end) = timeline.map(Timeline::end) else { return };
        let frame = self.session.picture();
        if !self.footage.nearest(end).is_some_and(|kept| Rc::ptr_eq(kept, &frame)) {
            self.footage.put(end, frame);
        }
    }

    /// Pauses, moves one tick, playing it if it is a new one, and then scrubs until the key is let go.
    pub(super) fn step(&mut self, direction: isize) {
        self.grip = Grip::Key { direction, seconds: 0.0, owed: 0.0 };
        if direction > 0 && matches!(self.mode, Mode::Paused { .. }) && self.session.can_play() {
            self.catch_up_if_edited();
            return self.play_next();
        }
        self.look_at(self.position().saturating_add_signed(direction));
    }

    pub(super) fn look_at(&mut self, position: usize) {
        self.keep_frame();
        self.redo = None;
        let cursor = Some(position.max(self.earliest())).filter(|&position| position < self.end());
        self.inspector.click.take_if(|_| cursor != self.mode.cursor());
        if self.session.game.is_some() {
            self.mode.look_at(cursor);
        }
    }

    pub(super) fn resume(&mut self, how: Resume) {
        match (&mut self.mode, how) {
            _ if self.scene.is_some() => return self.roll_from(self.mode.cursor().unwrap_or(0)),
            (Mode::Scrubbing(past), _) => return past.resuming = Some(how),
            (_, Resume::Recorded) if self.recorded.steps.is_empty() => {
                return self.session.say("There is no recorded input from here: go back with F6 first");
            }
            // The recording went on after this error, so it holds the fix.
            (_, Resume::Recorded) => {
                if self.session.fault.take().is_some() && !self.mode.is_edited() {
                    self.session.failed_task = None;
                }
            }
            (_, Resume::Live) => (self.recorded.steps, self.redo) = Default::default(),
        }
        self.session.pause = None;
        self.catch_up_if_edited();
        self.mode = if how == Resume::Live { Mode::Playing } else { Mode::Replaying };
    }

    fn catch_up_if_edited(&mut self) {
        if self.mode.is_edited() {
            self.session.catch_up();
        }
    }

    /// Called in each frame, `elapsed` after the last. True if the picture may have changed.
    pub(super) fn travel_on(&mut self, elapsed: Duration, has_time: &dyn Fn() -> bool) -> bool {
        self.keep_frame();
        let is_scrubbing = matches!(self.grip, Grip::Key { .. });
        if let Grip::Key { direction, seconds, owed } = &mut self.grip {
            *seconds += elapsed.as_secs_f64();
            let speed = if *seconds < SCRUB_DELAY { 0.0 } else { seconds.clamp(1.0, FASTEST_SCRUB) };
            *owed += speed * elapsed.as_secs_f64() * TICKS_PER_SECOND;
            let ticks = std::mem::replace(owed, owed.fract()) as isize * *direction;
            self.look_at(self.position().saturating_add_signed(ticks));
        }
        self.pause_if_asked();
        self.revive_failed_task();
        let has_travelled = self.work_on_the_past(elapsed, has_time) | self.hurry(has_time);
        has_travelled | self.pick_clicked() | self.run_commands() | is_scrubbing
    }

    /// True if it did any.
    fn work_on_the_past(&mut self, elapsed: Duration, has_time: &dyn Fn() -> bool) -> bool {
        let (Mode::Scrubbing(past), session) = (&mut self.mode, &mut self.session) else { return false };
        past.rested += elapsed;
        if past.resuming.is_none() && past.rested < REST_BEFORE_REBUILDING {
            return true;
        }
        let Some(timeline) = &mut session.timeline else { return self.rebuild_scene() };
        if let Some(how) = past.resuming
            && let Some(playhead) = timeline.take_back(&mut session.game, past.position)
        {
            self.branch(playhead, how);
            return true;
        }
        if past.resuming.is_none() && past.lacks_trails() {
            let (steps, subject) = ((&*timeline, &self.recorded.steps), self.inspector.chosen.first().copied());
            if let Some(problem) = past.extend_trails(steps, subject, &session.files, has_time) {
                session.set_broken_edit(problem);
            }
        } else if past.game().is_some() && past.resuming.is_none() {
            return false;
        } else if let Err(problem) = past.rebuild(timeline, has_time) {
            session.say(format!("That moment cannot be rebuilt: {problem}"));
            self.mode.look_at(None);
        } else if let (Some(how), Some(_)) = (past.resuming, past.game())
            && let Some(playhead) = past.playhead.take()
        {
            self.branch(playhead, how);
        }
        true
    }

    /// Makes the rebuilt game the present.
    fn branch(&mut self, past: Playhead, how: Resume) {
        let (Some(timeline), recorded) = (&mut self.session.timeline, &mut self.recorded) else { return };
        let is_edited = self.mode.is_edited();
        let future = timeline.cut(past.position, &past.game).into_iter().chain(std::mem::take(&mut recorded.steps));
        recorded.steps = future.map(|step| if is_edited { step.without_reloads() } else { step }).collect();
        (recorded.is_faithful, recorded.gave_last_tick) = (!is_edited && past.strayed_at.is_none(), true);
        // A task that is going to fail is mended only by an edit, and only from before it began.
        self.session.failed_task.take_if(|origin| !is_edited || origin.position() >= Some(past.position));
        self.session.replace_game(Some(past.game));
        self.mode.look_at(None);
        self.resume(how);
        self.revive_failed_task();
        if let Some(tick) = past.strayed_at {
            self.session.warn(format_args!("the past did not replay as it was played, from tick {tick} on"));
        }
    }
}

/// Makes live input follow another's: what differs counts as just pressed, or just released.
fn take_over(live: &mut InputFrame, last: &InputFrame) {
    for (live, last) in live.buttons.iter_mut().zip(last.buttons) {
        let (held, Buttons { down, pressed, released }) = (last.down & !last.released, *live);
        (live.pressed, live.released) = (down & !held, held & !down | down & released & pressed & !held);
    }
}
