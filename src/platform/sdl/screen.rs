//! The window.

use sdl2::VideoSubsystem;
use sdl2::pixels::PixelFormatEnum;
use sdl2::surface::Surface;
use sdl2::video::{FullscreenType, WindowPos};
use std::time::{Duration, Instant};

use super::gl::GlWindow;
use super::refresh;
use super::renderer::Renderer;
use crate::app::{Layout, Picture, Window};
use crate::base::Problem;
use crate::base::geometry::Xy;
use crate::draw::{self, Icon, ShaderNews};
use crate::level::Settings;
use crate::platform::{RendererChoice, terminal};

/// The share of the desktop that a new window may take.
const DESKTOP_SHARE: f64 = 0.8;
/// Drivers that SDL falls back to when there is no display, and that show nothing.
const UNSEEN: [&str; 3] = ["offscreen", "dummy", "evdev"];
/// In px. The system scales it for the title bar and the task bar.
const ICON_SIDE: u32 = 128;
/// The least time between tries to open a renderer.
const REOPEN_PAUSE: Duration = Duration::from_millis(500);

pub fn open_video(sdl: &sdl2::Sdl) -> Result<VideoSubsystem, String> {
    // Windows would otherwise stretch the window on a dense display, and blur it.
    sdl2::hint::set("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2");
    let video = sdl.video().map_err(|cause| format!("there is no display to open a window on ({cause})"))?;
    let driver = video.current_video_driver();
    let asked_for = std::env::var("SDL_VIDEODRIVER").is_ok_and(|name| name.eq_ignore_ascii_case(driver));
    if UNSEEN.contains(&driver) && !asked_for {
        return Err("there is no display to open a window on".to_owned());
    }
    Ok(video)
}

/// What draws in the window.
enum Drawer {
    Gpu(Box<GlWindow>),
    Software(Renderer),
}

pub struct Screen {
    /// None while it is lost, as when a graphics driver restarts.
    renderer: Option<Drawer>,
    window: sdl2::video::Window,
    last_opened: Instant,
    /// Whether the last picture was shown. None before the first.
    is_working: Option<bool>,
    icon: Option<Result<Icon, Problem>>,
}

fn say_software(cause: &str) {
    terminal::warn(format_args!("drawing in software, with no shaders: {cause}"));
}

impl Screen {
    pub fn open(video: &VideoSubsystem, settings: &Settings, choice: RendererChoice) -> Result<Screen, String> {
        let desktop = video.display_usable_bounds(0).map_or((1280, 720), |bounds| bounds.size());
        let room = Xy::new(desktop.0, desktop.1).map(|px| (f64::from(px) * DESKTOP_SHARE) as u32);
        let size = Layout::new(draw::Screen::of(settings), room).size;
        let builder = || {
            let mut builder = video.window(&settings.title.replace('\0', ""), size.x, size.y);
            builder.position_centered().resizable().allow_highdpi();
            builder
        };
        let with_gl = match choice {
            RendererChoice::Gpu => GlWindow::open(video, builder()).map_err(|cause| format!("no OpenGL 3.3 ({cause})")),
            RendererChoice::Software => Err("--renderer asks for it".to_owned()),
        };
        let (window, renderer) = match with_gl {
            Ok(gl) => (gl.window.clone(), Drawer::Gpu(Box::new(gl))),
            Err(cause) => {
                let failed = |cause: &dyn std::fmt::Display| format!("cannot open a window: {cause}");
                let window = builder().build().map_err(|cause| failed(&cause))?;
                let renderer = Renderer::open(&window).map_err(|cause| failed(&cause))?;
                say_software(&cause);
                (window, Drawer::Software(renderer))
            }
        };
        video.text_input().stop();
        Ok(Screen { renderer: Some(renderer), window, last_opened: Instant::now(), is_working: None, icon: None })
    }

    /// While there is no renderer it counts as hidden.
    pub fn window(&self) -> Window {
        let mode = self.window.display_index().and_then(|index| self.window.subsystem().current_display_mode(index));
        let refresh_rate = refresh::nominal_rate(mode.map_or(0, |mode| mode.refresh_rate));
        let is_visible = self.renderer.is_some() && !self.window.is_minimized();
        let is_full_screen = self.window.fullscreen_state() != FullscreenType::Off;
        Window { size: self.size(), refresh_rate, is_visible, is_full_screen }
    }

    pub fn set_icon(&mut self, icon: Result<Icon, Problem>) {
        if self.icon.as_ref() == Some(&icon) {
            return;
        }
        match self.icon.insert(icon) {
            Ok(icon) => {
                let mut pixels = icon.square(ICON_SIDE as usize).to_rgba();
                let surface =
                    Surface::from_data(&mut pixels, ICON_SIDE, ICON_SIDE, ICON_SIDE * 4, PixelFormatEnum::RGBA32);
                surface.into_iter().for_each(|surface| self.window.set_icon(surface));
            }
            Err(problem) => terminal::warn(problem),
        }
    }

    /// While it does, holding a key may bring up the system's accent picker or input method.
    pub fn take_text(&mut self, is_wanted: bool) {
        match self.window.subsystem().text_input() {
            input if input.is_active() == is_wanted => {}
            input if is_wanted => input.start(),
            input => input.stop(),
        }
    }

    /// Or the largest scale below that which fits the desktop.
    pub fn set_scale(&mut self, times: u32, screen: Xy<usize>) {
        let (screen, display) = (screen.map(|px| px as u32), self.window.display_index().unwrap_or(0));
        let room = self.window.subsystem().display_usable_bounds(display).map_or((1280, 720), |bounds| bounds.size());
        let times = times.min(room.0 / screen.x).min(room.1 / screen.y).max(1);
        self.window.set_size(screen.x * times, screen.y * times).ok();
        self.window.set_position(WindowPos::Centered, WindowPos::Centered);
    }

    pub fn set_full_screen(&mut self, on: bool) {
        let wanted = if on { FullscreenType::Desktop } else { FullscreenType::Off };
        if let Err(cause) = self.window.set_fullscreen(wanted) {
            terminal::warn(format_args!("cannot change to or from full screen: {cause}"));
        }
    }

    /// A point of SDL's, in the display's own pixels.
    pub fn point(&self, x: i32, y: i32) -> Xy<f64> {
        let density = f64::from(self.size().x) / f64::from(self.window.size().0.max(1));
        Xy::new(x, y).map(|at| f64::from(at) * density)
    }

    /// Fails only for the first picture. Later, a renderer that fails is taken to be lost.
    pub fn show(&mut self, picture: &Picture) -> Result<(), String> {
        if self.window.title() != picture.title {
            self.window.set_title(&picture.title).ok();
        }
        let shown = match &mut self.renderer {
            None => return Ok(()),
            Some(Drawer::Software(renderer)) => renderer.show(picture),
            Some(Drawer::Gpu(gl)) => {
                if let Err(cause) = gl.show(picture) {
                    say_software(&cause);
                    self.lose_renderer();
                }
                return Ok(());
            }
        };
        let was_working = self.is_working.replace(shown.is_ok());
        if let Err(cause) = shown {
            if was_working.ok_or_else(|| cause.clone())? {
                terminal::warn(format_args!("the picture is lost, and is being brought back ({cause})"));
            }
            self.lose_renderer();
        }
        Ok(())
    }

    pub fn take_shader_news(&mut self) -> ShaderNews {
        if let Some(Drawer::Gpu(gl)) = &mut self.renderer { gl.gpu.take_news() } else { ShaderNews::default() }
    }

    /// The one that takes its place draws in software.
    pub fn lose_renderer(&mut self) {
        self.renderer = None;
    }

    /// Returns whether a lost renderer has just been replaced.
    pub fn reopen_renderer(&mut self) -> bool {
        if self.renderer.is_some() || self.last_opened.elapsed() < REOPEN_PAUSE {
            return false;
        }
        (self.renderer, self.last_opened) = (Renderer::open(&self.window).ok().map(Drawer::Software), Instant::now());
        self.renderer.is_some()
    }

    /// In the display's own pixels.
    fn size(&self) -> Xy<u32> {
        let (width, height) = self.window.size();
        match &self.renderer {
            Some(Drawer::Gpu(gl)) => gl.size(),
            Some(Drawer::Software(renderer)) => renderer.size(),
            None => Xy::new(width, height),
        }
    }
}
