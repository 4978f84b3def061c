//! The window's loop: SDL's events go to the app, and its frames go to the screen, the speaker and the terminal.

mod gl;
mod keyboard;
mod pads;
mod refresh;
mod renderer;
mod screen;
mod speaker;

use super::{RendererChoice, terminal};
use crate::app::{App, Event, Job};
use crate::assets::Watcher;
use crate::state::Effect;
use crate::tools::STACK_SIZE;
pub use gl::with_unseen_gpu;
use pads::Pads;
use screen::Screen;
use sdl2::event::Event as SdlEvent;
use sdl2::keyboard::Mod;
use sdl2::messagebox::{MessageBoxFlag, show_simple_message_box};
use sdl2::mouse::MouseButton;
use speaker::Speaker;
use std::thread::{self, JoinHandle};
use std::time::Instant;

/// The number of the mouse that SDL makes of touches.
const A_FINGER: u32 = u32::MAX;

/// Plays until the window is closed or the app quits. Fails only if there can be no window.
pub fn play_in_window(renderer: RendererChoice, start: impl FnOnce() -> App) -> Result<App, String> {
    let sdl = sdl2::init()?;
    let video = screen::open_video(&sdl)?;
    let mut app = start();
    let mut screen = Screen::open(&video, &app.session.settings(), renderer)?;
    screen.set_icon(app.session.icon());
    let (mut pads, mut speaker) = (Pads::new(&sdl), Speaker::default());
    let (mut pump, mut watcher) = (sdl.event_pump()?, app.watched_files().map(Watcher::new));
    let (began, mut due, mut window, mut job) = (Instant::now(), Instant::now(), None, None);
    let mut keycaps = None;
    loop {
        let mut events = Vec::new();
        let needs_drawing = screen.reopen_renderer() | (window.replace(screen.window()) != window);
        events.extend(needs_drawing.then(|| Event::Window(screen.window())));
        events.extend((keycaps.replace(keyboard::keycaps()) != keycaps).then(|| Event::Layout(keyboard::keycaps())));
        pump.poll_iter().for_each(|event| translate(&event, &mut screen, &mut pads, &mut events));
        let edits = watcher.as_mut().zip(app.watched_files()).map(|(watcher, files)| watcher.poll(files));
        let edits = edits.filter(|edits| !edits.is_empty());
        let is_edited = edits.is_some();
        events.extend(edits.map(Event::Edited));
        events.extend(job.take_if(|job: &mut JoinHandle<_>| job.is_finished()).map(finish));

        let now = Instant::now();
        let mut frame = app.frame(now - began, events);
        job = frame.job.take().map(spawn).transpose()?.or(job);
        frame.report.iter().for_each(|report| app.store_report(report));
        frame.messages.iter().for_each(terminal::show);
        if frame.quit {
            app.frame(now - began, job.map(finish)).messages.iter().for_each(terminal::show);
            return Ok(app);
        }
        speaker.play(&sdl, frame.sounds, frame.hushes, frame.is_running);
        for effect in frame.effects {
            match effect {
                Effect::FullScreen { on } => screen.set_full_screen(on),
                Effect::Scale { times } => screen.set_scale(times, app.session.screen()),
                Effect::Rumble { player, strength, seconds } => pads.rumble(player, strength, seconds),
            }
        }
        screen.take_text(frame.wants_text);
        if is_edited {
            screen.set_icon(app.session.icon());
        }
        frame.picture.map_or(Ok(()), |picture| screen.show(&picture))?;
        app.hear_of_shaders(screen.take_shader_news());

        due = refresh::next_due(due, now, frame.period);
        thread::sleep(due.saturating_duration_since(Instant::now()));
    }
}

/// Shows a dialog until it is dismissed. It works where no window can be opened, and with no console.
pub fn alert(title: &str, message: &str) {
    let [title, message] = [title, message].map(|text| text.replace('\0', ""));
    show_simple_message_box(MessageBoxFlag::ERROR, &title, &message, None).ok();
}

fn spawn(job: Job) -> Result<JoinHandle<String>, String> {
    thread::Builder::new().stack_size(STACK_SIZE).spawn(job).map_err(|error| error.to_string())
}

fn finish(job: JoinHandle<String>) -> Event {
    Event::JobDone(job.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}

fn translate(event: &SdlEvent, screen: &mut Screen, pads: &mut Pads, events: &mut Vec<Event>) {
    let is_touch = matches!(
        *event,
        SdlEvent::MouseMotion { which: A_FINGER, .. }
            | SdlEvent::MouseButtonDown { which: A_FINGER, .. }
            | SdlEvent::MouseButtonUp { which: A_FINGER, .. }
    );
    let moved = |screen: &Screen, x, y| Event::PointerMoved { to: screen.point(x, y), is_touch };
    match *event {
        SdlEvent::Quit { .. } => events.push(Event::Close),
        SdlEvent::Window { .. } | SdlEvent::RenderTargetsReset { .. } => events.push(Event::Window(screen.window())),
        SdlEvent::RenderDeviceReset { .. } => screen.lose_renderer(),
        SdlEvent::KeyDown { scancode: Some(code), keymod, repeat: false, .. }
        | SdlEvent::KeyUp { scancode: Some(code), keymod, .. } => {
            let (down, with_ctrl) =
                (matches!(event, SdlEvent::KeyDown { .. }), keymod.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD));
            let with_alt = keymod.intersects(Mod::LALTMOD | Mod::RALTMOD);
            events.extend(keyboard::name(code).map(|name| Event::Key { name, down, with_ctrl, with_alt }));
        }
        SdlEvent::KeyDown { scancode: Some(code), .. } => events.extend(keyboard::name(code).map(Event::KeyRepeat)),
        SdlEvent::TextInput { ref text, .. } => events.push(Event::Typed(text.clone())),
        SdlEvent::MouseMotion { x, y, .. } => events.push(moved(screen, x, y)),
        SdlEvent::MouseButtonDown { x, y, mouse_btn, .. } | SdlEvent::MouseButtonUp { x, y, mouse_btn, .. } => {
            let name = match mouse_btn {
                MouseButton::Left => "mouse_left",
                MouseButton::Right => "mouse_right",
                MouseButton::Middle => "mouse_middle",
                _ => return,
            };
            let down = matches!(event, SdlEvent::MouseButtonDown { .. });
            events.extend([moved(screen, x, y), Event::PointerButton { name, down }]);
        }
        SdlEvent::MouseWheel { y, .. } => events.push(Event::Wheel(y)),
        _ => events.extend(pads.translate(event)),
    }
}
