//! The window's loop: events in, ticks, then picture and sound out.

mod keyboard;
mod pads;
mod screen;
mod speaker;
mod travel;

use super::Session;
use super::held::{Held, Key};
use super::pacing::Pacer;
use crate::assets::Watcher;
use crate::script::Arrival;
use pads::Pads;
use screen::Screen;
use sdl2::event::Event;
use sdl2::keyboard::{Mod, Scancode};
use speaker::Speaker;
use std::time::{Duration, Instant};

/// How often a stopped game looks for keys and saves.
const IDLE_PERIOD: Duration = Duration::from_millis(25);

/// How long each frame may spend on replaying the past: drawing takes little from it, and keys still feel prompt.
const REPLAY_TIME: Duration = Duration::from_millis(80);

struct Window<'a> {
    sdl: &'a sdl2::Sdl,
    session: &'a mut Session,
    screen: Screen<'a>,
    pads: Pads,
    held: Held,
    speaker: Speaker,
    /// Whether what is on the screen is out of date.
    stale: bool,
    closed: bool,
}

/// Plays until the window is closed, the game quits, or `ticks` have run. Fails only if there can be no window.
pub fn play_in_window(start: impl FnOnce() -> Session, ticks: Option<u64>) -> Result<Session, String> {
    let sdl = sdl2::init()?;
    let video = screen::open_video(&sdl)?;
    let mut session = start();
    let canvas = screen::open_window(&video, &session.settings().title, session.frame().size())?;
    let creator = canvas.texture_creator();
    let (screen, pads) = (Screen::new(canvas, &creator), Pads::new(&sdl));
    let (held, speaker) = Default::default();
    let played =
        Window { sdl: &sdl, session: &mut session, screen, pads, held, speaker, stale: true, closed: false }.run(ticks);
    session.finish_scene();
    played.map(|()| session)
}

impl Window<'_> {
    fn run(&mut self, mut ticks_left: Option<u64>) -> Result<(), String> {
        let mut events = self.sdl.event_pump()?;
        let mut watcher = (!self.session.is_packed()).then(|| Watcher::new(self.session.files()));
        let (mut pacer, mut games_begun) = (Pacer::default(), self.session.games_begun());
        let (mut last_frame, mut due) = (Instant::now(), Instant::now());
        while !self.closed && !self.session.has_quit() && ticks_left != Some(0) {
            events.poll_iter().for_each(|event| self.handle(&event));
            let changes = watcher.as_mut().map(|watcher| watcher.poll(self.session.files())).unwrap_or_default();
            if !changes.is_empty() {
                self.session.reload(&changes);
                self.screen.set_title(&self.session.settings().title);
                self.stale = true;
            }

            let (now, refresh_rate) = (Instant::now(), self.screen.refresh_rate());
            let (elapsed, slowness) = (now - std::mem::replace(&mut last_frame, now), self.session.slowness());
            let pace = pacer.advance(elapsed / slowness, refresh_rate * f64::from(slowness));
            let is_travelling = self.session.travel_on(elapsed, &|| now.elapsed() < REPLAY_TIME);
            if std::mem::replace(&mut games_begun, self.session.games_begun()) != games_begun {
                self.speaker.hush();
            }
            self.stale |= is_travelling | self.session.is_running() | self.session.expire_notice();
            for _ in 0..u64::from(pace.ticks).min(ticks_left.unwrap_or(u64::MAX)) {
                self.tick();
                ticks_left = ticks_left.map(|left| left - 1);
            }
            let running = self.session.is_running();
            self.present(if running { pace.progress } else { 1.0 })?;

            // A display that paces us has already used up the wait. One that does not is kept to its rate here.
            let period =
                if running || is_travelling { Duration::from_secs_f64(1.0 / refresh_rate) } else { IDLE_PERIOD };
            due = (due + period).clamp(now, now + period);
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
        }
        Ok(())
    }

    fn tick(&mut self) {
        if !self.session.has_quit() {
            self.session.advance(&mut |game| self.held.sample(&game.host().actions()));
        }
    }

    fn present(&mut self, progress: f32) -> Result<(), String> {
        let mut silence = Default::default();
        let mut jukebox = self.session.game().map(|game| game.host().jukebox.borrow_mut());
        self.speaker.follow(self.sdl, jukebox.as_deref_mut().unwrap_or(&mut silence), self.session.is_running());
        drop(jukebox);
        if std::mem::take(&mut self.stale) && !self.screen.is_minimized() {
            // Drawing comes first, since an error in it belongs in the overlay.
            let picture = self.session.picture();
            let overlay = self.session.overlay(self.screen.overlay_size());
            self.screen.show(&picture, progress, overlay.as_ref())?;
        }
        Ok(())
    }

    fn handle(&mut self, event: &Event) {
        if !self.session.is_packed() && self.handle_travel(event) {
            return;
        }
        match *event {
            Event::Quit { .. } => self.closed = true,
            Event::Window { .. } | Event::RenderDeviceReset { .. } => self.stale = true,
            Event::KeyDown { scancode: Some(code), keymod, repeat: false, .. } => self.key_down(code, keymod),
            Event::KeyUp { scancode: Some(code), .. } => self.key(code, false),
            _ => {
                let mut changes = Vec::new();
                self.pads.handle(event, |key, down| changes.push((key, down)));
                changes.into_iter().for_each(|(key, down)| self.press(key, down));
            }
        }
    }

    fn key_down(&mut self, code: Scancode, modifiers: Mod) {
        match code {
            Scancode::F11 => self.screen.toggle_full_screen(),
            Scancode::Return if modifiers.intersects(Mod::LALTMOD | Mod::RALTMOD) => self.screen.toggle_full_screen(),
            // Every key below is the developer's.
            _ if self.session.is_packed() => return self.key(code, true),
            Scancode::F2 => self.session.toggle_boxes(),
            Scancode::F10 => self.session.toggle_timings(),
            Scancode::F5 => self.session.restart(),
            _ => return self.key(code, true),
        }
        self.stale = true;
    }

    /// The function keys are the developer's, and never reach the game.
    fn key(&mut self, code: Scancode, down: bool) {
        let is_function_key = (Scancode::F1 as i32..=Scancode::F12 as i32).contains(&(code as i32));
        if let Some(name) = keyboard::name(code).filter(|_| !is_function_key) {
            self.press(Key { name, pad: None }, down);
        }
    }

    fn press(&mut self, key: Key, down: bool) {
        match self.session.game().map(|game| game.host()) {
            Some(host) if down && host.wants_key() => host.outside.borrow_mut().expect(Arrival::Key(key.name)),
            Some(host) => self.held.set(key, down, &host.actions()),
            None => self.held.set(key, down, &[]),
        }
    }
}
