//! Time travel: pausing, looking at the past, and going on from it.
//!
//! The session's own game is always at the timeline's end. Looking back changes neither; resuming from the past
//! swaps in a game rebuilt there, and cuts the timeline.

mod bar;
mod description;
mod help;
mod inspector;
mod overlay;
mod past;
mod playback;
mod scene_writer;
mod shown_scene;
pub mod style;
#[cfg(test)]
mod tests;
mod trails;

use super::{Launch, Session};
use crate::base::geometry::Xy;
use crate::game::Game;
use crate::sim::input::InputFrame;
use crate::sim::world::{Id, TICKS_PER_SECOND};
use crate::tools::timeline::{Footage, Playhead, Step, Timeline, Trail};
use shown_scene::ShownScene;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

pub use scene_writer::SceneWriter;

/// What each press of the slow-motion key divides time by.
const SLOWNESSES: [u32; 3] = [1, 4, 10];
/// How long a stepping key is held before it scrubs.
const SCRUB_DELAY: f64 = 0.25;
const FASTEST_SCRUB: f64 = 8.0;

/// What the developer's keys ask for.
#[derive(Clone, Copy, Debug)]
pub enum Command {
    Help,
    /// Pause, or go on with live input.
    Pause,
    /// Go on with the recorded input.
    Replay,
    SlowMotion,
    /// Pause, and look this many ticks later.
    Scroll(isize),
    /// Pause, move one tick this way, playing it if it is a new one, and then scrub until `Release`.
    Hold(isize),
    /// On the bar, or on an entity to inspect: a `second` is compared with the first.
    Click {
        pointer: Pointer,
        second: bool,
    },
    Drag(Pointer),
    Release,
    LevelStart,
    Present,
    KeepScene,
}

/// Where the mouse is: in the game's screen, and in an overlay of `overlay_size`.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub in_game: Xy<f64>,
    pub in_overlay: Xy<f64>,
    pub overlay_size: Xy<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Resume {
    Live,
    Recorded,
}

struct Scrub {
    direction: isize,
    seconds: f64,
    /// The part of a tick that it has still to move by.
    owed: f64,
}

#[derive(Default)]
pub struct Travel {
    footage: Footage,
    paused: bool,
    /// The position being looked at, if it is not the present.
    cursor: Option<usize>,
    /// How long the cursor has been still.
    rested: Duration,
    scrub: Option<Scrub>,
    is_dragging: bool,
    slowness: usize,
    shows_help: bool,
    /// A game at the cursor, or on its way there.
    past: Option<Playhead>,
    /// What is to happen once `past` arrives.
    resuming: Option<Resume>,
    /// Recorded ticks that are to be played in place of live input.
    upcoming: VecDeque<Step>,
    /// Whether those should still turn out as they did.
    is_faithful: bool,
    has_strayed: bool,
    /// Whether the last tick's keys were not the ones now held.
    is_taking_over: bool,
    /// Whether a file has been saved in this pause.
    is_edited: bool,
    old_trail: Option<Trail>,
    new_trail: Option<Trail>,
    /// The entities being inspected: at most two.
    chosen: Vec<Id>,
    /// Whether the error that stopped the game has been clicked away.
    hides_fault: bool,
    /// A point of the world that was clicked before there was a game to look in, and whether for a second entity.
    click: Option<(Xy<f64>, bool)>,
    /// What is shown in place of play.
    scene: Option<ShownScene>,
}

impl Travel {
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    fn is_inspecting(&self) -> bool {
        !self.chosen.is_empty()
    }

    pub fn is_in_the_past(&self) -> bool {
        self.cursor.is_some()
    }

    /// Whether the panel of the error that stopped the game would be in the way.
    pub fn hides_fault(&self) -> bool {
        self.hides_fault || self.is_in_the_past() || self.is_inspecting()
    }

    pub fn make_way_for_fault(&mut self) {
        self.hides_fault = false;
        self.chosen.clear();
    }
}

impl Session {
    /// What real time is divided by.
    pub fn slowness(&self) -> u32 {
        SLOWNESSES[self.travel.slowness]
    }

    /// The position of the present.
    fn end(&self) -> usize {
        self.timeline.as_ref().map_or(self.travel.footage.last(), Timeline::end)
    }

    fn position(&self) -> usize {
        self.travel.cursor.unwrap_or(self.end())
    }

    /// Does as a key asks. `live` gives the input for a tick, if one is to be played.
    pub fn command(&mut self, command: Command, live: &mut dyn FnMut(&Game) -> InputFrame) {
        match command {
            Command::Help => self.travel.shows_help ^= true,
            Command::Pause if !self.travel.paused => self.travel.paused = self.fault.is_none(),
            Command::Pause => self.resume(Resume::Live),
            Command::Replay => self.resume(Resume::Recorded),
            Command::SlowMotion => self.travel.slowness = (self.travel.slowness + 1) % SLOWNESSES.len(),
            Command::Scroll(ticks) => self.look_at(self.position().saturating_add_signed(ticks)),
            Command::Click { pointer, .. } if self.is_on_bar(pointer) => {
                self.travel.is_dragging = true;
                self.drag_bar(pointer);
            }
            Command::Click { pointer, second } => self.click_at(pointer.in_game, second),
            Command::Drag(pointer) if self.travel.is_dragging => self.drag_bar(pointer),
            Command::Drag(_) => {}
            Command::Hold(direction) => {
                self.travel.scrub = Some(Scrub { direction, seconds: 0.0, owed: 0.0 });
                self.step(direction, live);
            }
            Command::Release => (self.travel.scrub, self.travel.is_dragging) = (None, false),
            Command::LevelStart => {
                let before = self.position().saturating_sub(1);
                self.look_at(self.timeline.as_ref().map_or(0, |timeline| timeline.checkpoint_for(before).position));
            }
            Command::Present => self.look_at(self.end()),
            Command::KeepScene => self.keep_scene(),
        }
    }

    /// Called before each frame is shown, `elapsed` after the last. True if the picture may have changed.
    pub fn travel_on(&mut self, elapsed: Duration, has_time: &dyn Fn() -> bool) -> bool {
        self.keep_frame();
        self.travel.rested += elapsed;
        self.tend_recording();
        let is_scrubbing = self.travel.scrub.is_some();
        if let Some(scrub) = &mut self.travel.scrub {
            scrub.seconds += elapsed.as_secs_f64();
            let speed = if scrub.seconds < SCRUB_DELAY { 0.0 } else { scrub.seconds.clamp(1.0, FASTEST_SCRUB) };
            scrub.owed += speed * elapsed.as_secs_f64() * TICKS_PER_SECOND;
            let ticks = scrub.owed as isize * scrub.direction;
            scrub.owed = scrub.owed.fract();
            self.look_at(self.position().saturating_add_signed(ticks));
        }
        self.work_on_the_past(has_time) | self.pick_clicked() | self.tend_scene_writer() | is_scrubbing
    }

    /// A game that has stopped may be killed, so its last ticks must not wait for more.
    fn tend_recording(&mut self) {
        let is_running = self.is_running();
        let Some(timeline) = &mut self.timeline else { return };
        if !is_running {
            timeline.flush();
        }
        if let Some(problem) = timeline.take_recording_failure() {
            self.warn(&problem);
            self.recording_failure = Some(problem);
        }
    }

    /// Adds the present's frame to the footage, if it is not there.
    fn keep_frame(&mut self) {
        let Some(end) = self.timeline.as_ref().map(Timeline::end) else { return };
        let frame = self.drawn_frame().clone();
        if !self.travel.footage.nearest(end).is_some_and(|kept| Rc::ptr_eq(kept, &frame)) {
            self.travel.footage.put(end, frame);
        }
    }

    fn step(&mut self, ticks: isize, live: &mut dyn FnMut(&Game) -> InputFrame) {
        let was_running = self.is_running();
        let may_play = self.travel.cursor.is_none() && self.fault.is_none() && self.travel.scene.is_none();
        self.look_at(self.position().saturating_add_signed(ticks));
        if let Some(input) = self.game.as_ref().filter(|_| may_play && ticks > 0 && !was_running).map(live) {
            self.catch_up_if_edited();
            self.play_next(input);
        }
    }

    fn look_at(&mut self, position: usize) {
        self.keep_frame();
        let earliest = if self.timeline.is_some() { 0 } else { self.travel.footage.first() };
        let cursor = Some(position.max(earliest)).filter(|&position| position < self.end());
        let travel = &mut self.travel;
        travel.paused = self.game.is_some();
        if std::mem::replace(&mut travel.cursor, cursor) != cursor {
            (travel.rested, travel.resuming, travel.click) = (Duration::ZERO, None, None);
            (travel.old_trail, travel.new_trail) = (None, None);
        }
    }

    fn resume(&mut self, how: Resume) {
        if self.travel.scene.is_some() {
            return self.play_scene_on();
        } else if self.travel.cursor.is_some() {
            return self.travel.resuming = Some(how);
        }
        match how {
            Resume::Recorded if self.travel.upcoming.is_empty() => {
                return self.say("There is no recorded input from here: go back with F6 first".to_owned());
            }
            // The recording went on after this error, so it holds the fix.
            Resume::Recorded => self.fault = None,
            Resume::Live => self.travel.upcoming.clear(),
        }
        self.catch_up_if_edited();
        (self.travel.paused, self.travel.is_edited, self.travel.past) = (false, false, None);
    }

    fn catch_up_if_edited(&mut self) {
        if self.travel.is_edited {
            self.catch_up();
        }
    }

    /// Takes note of a save. True if the present is not to hear of it yet.
    pub(super) fn defers_save(&mut self, concerns_play: bool) -> bool {
        if self.travel.scene.is_some() {
            self.run_scene_again();
            return true;
        } else if !concerns_play {
            return true;
        }
        let travel = &mut self.travel;
        travel.upcoming = travel.upcoming.iter().map(Step::without_reloads).collect();
        (travel.is_edited, travel.is_faithful, travel.new_trail) = (travel.paused, false, None);
        travel.cursor.is_some()
    }
}
