//! The window, and putting the app's pictures in it.

use sdl2::VideoSubsystem;
use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::rect::Rect;
use sdl2::render::{BlendMode, Texture, TextureCreator, WindowCanvas};
use sdl2::video::{FullscreenType, WindowContext};

use crate::app::{Layout, Picture, Window};
use crate::base::geometry::Xy;
use crate::draw::{DrawList, Image};
use crate::platform::terminal;

/// The share of the desktop that a new window may take.
const DESKTOP_SHARE: f64 = 0.8;
/// Drivers that SDL falls back to when there is no display, and that show nothing.
const UNSEEN: [&str; 3] = ["offscreen", "dummy", "evdev"];

pub fn open_video(sdl: &sdl2::Sdl) -> Result<VideoSubsystem, String> {
    let video = sdl.video().map_err(|cause| format!("there is no display to open a window on ({cause})"))?;
    let driver = video.current_video_driver();
    let asked_for = std::env::var("SDL_VIDEODRIVER").is_ok_and(|name| name.eq_ignore_ascii_case(driver));
    if UNSEEN.contains(&driver) && !asked_for {
        return Err("there is no display to open a window on".to_owned());
    }
    Ok(video)
}

pub fn open_window(video: &VideoSubsystem, title: &str, screen: Xy<usize>) -> Result<WindowCanvas, String> {
    let desktop = video.display_usable_bounds(0).map_or((1280, 720), |bounds| bounds.size());
    let room = Xy::new(desktop.0, desktop.1).map(|px| (f64::from(px) * DESKTOP_SHARE) as u32);
    let size = Layout::new(screen, room).size;
    let mut builder = video.window(&title.replace('\0', ""), size.x, size.y);
    let failed = |cause: &dyn std::fmt::Display| format!("cannot open a window: {cause}");
    let window = builder.position_centered().resizable().allow_highdpi().build().map_err(|cause| failed(&cause))?;
    // Holding a key would otherwise bring up the system's accent picker or input method.
    video.text_input().stop();
    window.into_canvas().present_vsync().build().map_err(|cause| failed(&cause))
}

/// A texture, and the pixels that fill it.
#[derive(Default)]
struct Sheet<'a> {
    image: Image,
    texture: Option<Texture<'a>>,
}

impl<'a> Sheet<'a> {
    fn fill(
        &mut self,
        creator: &'a TextureCreator<WindowContext>,
        list: &DrawList,
        progress: f32,
    ) -> Result<&mut Texture<'a>, String> {
        list.render(&mut self.image, progress);
        let size = list.size().map(|px| px as u32);
        let texture = match self.texture.take().filter(|old| Xy::new(old.query().width, old.query().height) == size) {
            Some(texture) => texture,
            None => creator
                .create_texture_streaming(PixelFormatEnum::ARGB8888, size.x, size.y)
                .map_err(|cause| format!("cannot show a screen of {} x {}: {cause}", size.x, size.y))?,
        };
        let texture = self.texture.insert(texture);
        texture.with_lock(None, |bytes, pitch| self.image.write_argb(bytes, pitch))?;
        Ok(texture)
    }
}

pub struct Screen<'a> {
    canvas: WindowCanvas,
    creator: &'a TextureCreator<WindowContext>,
    game: Sheet<'a>,
    overlay: Sheet<'a>,
}

impl<'a> Screen<'a> {
    pub fn new(canvas: WindowCanvas, creator: &'a TextureCreator<WindowContext>) -> Screen<'a> {
        Screen { canvas, creator, game: Sheet::default(), overlay: Sheet::default() }
    }

    pub fn window(&self) -> Window {
        let window = self.canvas.window();
        let mode = window.display_index().and_then(|display| window.subsystem().current_display_mode(display));
        // Some displays do not say.
        let refresh_rate = f64::from(mode.ok().map(|mode| mode.refresh_rate).filter(|&rate| rate >= 24).unwrap_or(60));
        Window { size: self.size(), refresh_rate, is_visible: !window.is_minimized() }
    }

    pub fn toggle_full_screen(&mut self) {
        let window = self.canvas.window_mut();
        let windowed = window.fullscreen_state() == FullscreenType::Off;
        if let Err(cause) = window.set_fullscreen(if windowed { FullscreenType::Desktop } else { FullscreenType::Off })
        {
            terminal::warn(format_args!("cannot change to or from full screen: {cause}"));
        }
    }

    /// A point of SDL's, in the display's own pixels.
    pub fn point(&self, x: i32, y: i32) -> Xy<f64> {
        let density = f64::from(self.size().x) / f64::from(self.canvas.window().size().0.max(1));
        Xy::new(x, y).map(|at| f64::from(at) * density)
    }

    pub fn show(&mut self, Picture { title, game, progress, overlay }: &Picture) -> Result<(), String> {
        if self.canvas.window().title() != title {
            self.canvas.window_mut().set_title(title).ok();
        }
        self.canvas.set_draw_color(Color::BLACK);
        self.canvas.clear();
        let Layout { corner, size, overlay_scale, .. } = Layout::new(game.size(), self.size());
        let texture = self.game.fill(self.creator, game, *progress)?;
        self.canvas.copy(texture, None, Rect::new(corner.x, corner.y, size.x, size.y))?;
        if let Some(overlay) = overlay {
            let size = overlay.size().map(|px| px as u32 * overlay_scale);
            let texture = self.overlay.fill(self.creator, overlay, 1.0)?;
            texture.set_blend_mode(BlendMode::Blend);
            self.canvas.copy(texture, None, Rect::new(0, 0, size.x, size.y))?;
        }
        self.canvas.present();
        Ok(())
    }

    /// In the display's own pixels.
    fn size(&self) -> Xy<u32> {
        let (width, height) = self.canvas.output_size().unwrap_or_else(|_| self.canvas.window().size());
        Xy::new(width, height)
    }
}
