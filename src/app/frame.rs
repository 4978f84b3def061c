//! The app's own state, and one frame of it.

use super::console::Console;
use super::held::Held;
use super::inspector::Inspector;
use super::mode::Mode;
use super::pacing::Pacer;
use super::redo::Redo;
use super::scene_writer::SceneWriter;
use super::shown_scene::ShownScene;
use super::solving::Solving;
use super::travel::{Grip, Recorded};
use super::{BugReport, Event, Frame, Job, Launch, Layout, Message, Picture, Session, Window, overlay};
use crate::assets::Files;
use crate::base::Problem;
use crate::base::geometry::Xy;
use crate::draw::Screen;
use crate::game::Game;
use crate::tools::timeline::{Footage, Recording};
use std::time::{Duration, Instant};

/// How often a stopped game wants to hear of keys and edits.
const IDLE_PERIOD: Duration = Duration::from_millis(25);
/// How long each frame may spend on replaying the past: drawing takes little from it, and keys still feel prompt.
const REPLAY_TIME: Duration = Duration::from_millis(80);
const RECORDING_PERIOD: Duration = Duration::from_millis(250);

pub struct App {
    pub session: Session,
    pub(super) mode: Mode,
    pub(super) footage: Footage,
    pub(super) recorded: Recorded,
    pub(super) redo: Option<Redo>,
    pub(super) console: Console,
    /// What is shown in place of play.
    pub(super) scene: Option<ShownScene>,
    pub(super) scene_writer: Option<SceneWriter>,
    pub(super) solving: Option<Solving>,
    /// The platform runs one at a time.
    pub(super) has_job: bool,
    pub(super) inspector: Inspector,
    pub(super) shows_help: bool,
    /// What real time is divided by.
    pub(super) slowness: u32,
    pub(super) held: Held,
    pub(super) grip: Grip,
    /// In the window.
    pub(super) pointer: Xy<f64>,
    pub(super) window: Window,
    /// Whether what is in the window is out of date.
    pub(super) is_stale: bool,
    /// If set, it quits when this many more ticks have been due.
    pub ticks_left: Option<u64>,
    pacer: Pacer,
    last_frame: Option<Duration>,
    last_flush: Duration,
}

impl App {
    pub fn new(session: Session) -> App {
        App {
            session,
            mode: Mode::Playing,
            footage: Footage::default(),
            recorded: Recorded::default(),
            redo: None,
            console: Console::default(),
            scene: None,
            scene_writer: None,
            solving: None,
            has_job: false,
            inspector: Inspector::default(),
            shows_help: false,
            slowness: 1,
            held: Held::default(),
            grip: Grip::None,
            pointer: Xy::default(),
            window: Window { size: Xy::new(1, 1), refresh_rate: 60.0, is_visible: true, is_full_screen: false },
            is_stale: true,
            ticks_left: None,
            pacer: Pacer::default(),
            last_frame: None,
            last_flush: Duration::ZERO,
        }
    }

    /// Plays a recording, whose start `game` is at. Its saves stay in memory. If it `is_faithful`, a difference pauses it.
    pub fn watching(files: Files, game: Game, error: Option<Problem>, recording: Recording, is_faithful: bool) -> App {
        let (level, seed) = (recording.start.level, recording.start.seed);
        let mut app =
            App::new(Session::empty(files, Launch { level, seed, saves_in_memory: true, ..Launch::default() }));
        app.session.adopt(game);
        app.session.stop_at(error);
        app.mode = if recording.steps.is_empty() { Mode::PAUSED } else { Mode::Replaying };
        app.recorded = Recorded { steps: recording.steps.into(), is_faithful, ..Recorded::default() };
        app
    }

    /// Does all that is due by `now`, which counts from any fixed moment.
    pub fn frame(&mut self, now: Duration, events: impl IntoIterator<Item = Event>) -> Frame {
        let (began, had_fault) = (Instant::now(), self.session.fault.clone());
        let elapsed = now.saturating_sub(self.last_frame.replace(now).unwrap_or(now));
        self.is_stale |= self.age_notice(elapsed);
        events.into_iter().for_each(|event| self.handle(event));
        let has_tools = !self.session.launch.is_for_players();
        let is_travelling = has_tools && self.travel_on(elapsed, &|| began.elapsed() < REPLAY_TIME);
        self.is_stale |= is_travelling | self.is_running();
        self.is_stale |= has_tools && self.tend_scene_writer(elapsed) | self.tend_solving();

        let pace = self.pacer.advance(elapsed / self.slowness, self.window.refresh_rate * f64::from(self.slowness));
        let ticks = u64::from(pace.ticks).min(self.ticks_left.unwrap_or(u64::MAX));
        for _ in 0..ticks {
            if self.is_running() && self.redo.is_none() {
                self.play_next();
            }
        }
        self.ticks_left = self.ticks_left.map(|left| left - ticks);
        if self.session.fault.is_some() && self.session.fault != had_fault {
            self.inspector = Inspector::default();
        }
        if has_tools {
            self.hear_messages();
            self.console.heard = 0;
        }
        // A game that has stopped may be killed, so its last ticks must not wait for more.
        if !self.is_running() || now >= self.last_flush + RECORDING_PERIOD {
            self.last_flush = now;
            self.session.flush_recording();
        }

        let picture =
            (self.window.is_visible && std::mem::take(&mut self.is_stale)).then(|| self.picture(pace.progress));
        let reads_text = self.is_live() && self.session.game.as_ref().is_some_and(|game| game.interest().text);
        let wants_text = reads_text || self.console.is_open;
        let (is_running, outgoing) = (self.is_running(), &mut self.session.outgoing);
        let refresh = Duration::from_secs_f64(1.0 / self.window.refresh_rate);
        let period = if is_running || is_travelling { refresh } else { IDLE_PERIOD };
        let (sounds, quit) = (outgoing.sounds.take(), outgoing.quit || self.ticks_left == Some(0));
        // The platform waits for a job to end before it quits.
        self.solving.take_if(|_| quit);
        // The loops and the quitting hold for later frames too.
        let next = Frame { sounds: outgoing.sounds.clone(), quit, ..Frame::default() };
        Frame { picture, sounds, is_running, wants_text, quit, period, ..std::mem::replace(outgoing, next) }
    }

    fn picture(&mut self, progress: f32) -> Picture {
        // Drawing comes first, since an error in it belongs in the overlay.
        let game = self.marked_picture();
        let played = self.session.game.as_ref().filter(|_| self.scene.is_none());
        let progress = played.map_or(progress, |game| game.world().clock.progress_of_tick(progress));
        let progress = if self.is_running() { progress } else { 1.0 };
        Picture { title: self.session.settings().title.clone(), game, progress, overlay: overlay::paint(self) }
    }

    pub(super) fn start_job(&mut self, job: Job) {
        (self.has_job, self.session.outgoing.job) = (true, Some(job));
    }

    pub(super) fn end_job(&mut self, words: String) {
        (self.has_job, self.scene_writer) = (false, None);
        self.solving.iter_mut().for_each(|solving| solving.is_running = false);
        self.session.say(&words);
        self.session.outgoing.messages.push(Message::Note(words));
    }

    /// True if its time is now up.
    fn age_notice(&mut self, elapsed: Duration) -> bool {
        let is_over = |(_, left): &mut (String, Duration)| {
            *left = left.saturating_sub(elapsed);
            left.is_zero()
        };
        self.session.notice.take_if(is_over).is_some()
    }

    /// Whether time passes.
    pub(super) fn is_running(&self) -> bool {
        match self.mode {
            Mode::Playing | Mode::Replaying => self.session.can_play(),
            Mode::Paused { .. } | Mode::Scrubbing(_) => false,
            Mode::Rolling(_) => true,
        }
    }

    /// Whether ticks are taking the player's input.
    pub(super) fn is_live(&self) -> bool {
        matches!(self.mode, Mode::Playing) && self.is_running()
    }

    pub(super) fn layout(&self) -> Layout {
        Layout::new(Screen::of(&self.session.settings()), self.window.size)
    }

    /// Writes a report beside the saves, and tells the player where it is.
    pub fn store_report(&mut self, report: &BugReport) {
        self.session.store_report(report);
        self.is_stale = true;
    }

    /// What a watcher compares the disk with. `None` if the game is packed, and is not to be watched.
    pub fn watched_files(&self) -> Option<&Files> {
        Some(&self.session.files).filter(|_| !self.session.launch.is_for_players())
    }

    /// Whether recorded input has ever turned out differently under the same files.
    pub fn has_strayed(&self) -> bool {
        self.recorded.has_strayed
    }
}
