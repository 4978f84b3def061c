//! The window: a game's frame scaled by a whole number, and an overlay at a scale of its own.

use sdl2::VideoSubsystem;
use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::rect::Rect;
use sdl2::render::{BlendMode, Texture, TextureCreator, WindowCanvas};
use sdl2::video::{FullscreenType, WindowContext};

use crate::base::geometry::Xy;
use crate::draw::{DrawList, Image};
use crate::platform::session::travel::Pointer;
use crate::platform::terminal;

/// The share of the desktop that a new window may take.
const DESKTOP_SHARE: f64 = 0.8;
/// An overlay is scaled up by as much as leaves it at least this many pixels.
const OVERLAY_ROOM: Xy<u32> = Xy::new(426, 240);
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
    let (width, height) = fit(screen, room).size();
    let mut builder = video.window(&title.replace('\0', ""), width, height);
    let failed = |cause: &dyn std::fmt::Display| format!("cannot open a window: {cause}");
    let window = builder.position_centered().resizable().allow_highdpi().build().map_err(|cause| failed(&cause))?;
    // Holding a key would otherwise bring up the system's accent picker or input method.
    video.text_input().stop();
    window.into_canvas().present_vsync().build().map_err(|cause| failed(&cause))
}

/// Where a picture goes in `room`: centred, at the largest whole scale that fits, or shrunk if none does.
fn fit(picture: Xy<usize>, room: Xy<u32>) -> Rect {
    let (picture, room) = (picture.map(|px| px as f64), room.map(f64::from));
    let most = (room.x / picture.x).min(room.y / picture.y);
    let size = picture.map(|px| (px * if most >= 1.0 { most.floor() } else { most }).round());
    let corner = (room - size).map(|spare| (spare / 2.0) as i32);
    Rect::new(corner.x, corner.y, size.x as u32, size.y as u32)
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

    /// In Hz; 60 where the display does not say.
    pub fn refresh_rate(&self) -> f64 {
        let window = self.canvas.window();
        let mode = window.display_index().and_then(|display| window.subsystem().current_display_mode(display));
        f64::from(mode.ok().map(|mode| mode.refresh_rate).filter(|&rate| rate >= 24).unwrap_or(60))
    }

    pub fn is_minimized(&self) -> bool {
        self.canvas.window().is_minimized()
    }

    pub fn set_title(&mut self, title: &str) {
        if self.canvas.window().title() != title {
            self.canvas.window_mut().set_title(title).ok();
        }
    }

    pub fn toggle_full_screen(&mut self) {
        let window = self.canvas.window_mut();
        let windowed = window.fullscreen_state() == FullscreenType::Off;
        if let Err(cause) = window.set_fullscreen(if windowed { FullscreenType::Desktop } else { FullscreenType::Off })
        {
            terminal::warn(format_args!("cannot change to or from full screen: {cause}"));
        }
    }

    /// The size of an overlay that covers the window.
    pub fn overlay_size(&self) -> Xy<usize> {
        self.room().map(|px| px.div_ceil(self.overlay_scale()) as usize)
    }

    /// Where a point of the window is, in a game's screen of `size` and in the overlay.
    pub fn pointer(&self, x: i32, y: i32, size: Xy<usize>) -> Pointer {
        let density = f64::from(self.room().x) / f64::from(self.canvas.window().size().0.max(1));
        let (point, place) = (Xy::new(x, y).map(|at| f64::from(at) * density), fit(size, self.room()));
        let scale = f64::from(place.width()) / size.x as f64;
        Pointer {
            in_game: (point - Xy::new(place.x(), place.y()).map(f64::from)).map(|px| px / scale),
            in_overlay: point.map(|px| px / f64::from(self.overlay_scale())),
            overlay_size: self.overlay_size(),
        }
    }

    /// Shows `frame` at `progress` through its tick, under an overlay of [`Screen::overlay_size`].
    pub fn show(&mut self, frame: &DrawList, progress: f32, overlay: Option<&DrawList>) -> Result<(), String> {
        self.canvas.set_draw_color(Color::BLACK);
        self.canvas.clear();
        let place = fit(frame.size(), self.room());
        self.canvas.copy(self.game.fill(self.creator, frame, progress)?, None, place)?;
        if let Some(overlay) = overlay {
            let size = overlay.size().map(|px| px as u32 * self.overlay_scale());
            let texture = self.overlay.fill(self.creator, overlay, 1.0)?;
            texture.set_blend_mode(BlendMode::Blend);
            self.canvas.copy(texture, None, Rect::new(0, 0, size.x, size.y))?;
        }
        self.canvas.present();
        Ok(())
    }

    /// The window's size in the display's own pixels.
    fn room(&self) -> Xy<u32> {
        let (width, height) = self.canvas.output_size().unwrap_or_else(|_| self.canvas.window().size());
        Xy::new(width, height).map(|px| px.max(1))
    }

    fn overlay_scale(&self) -> u32 {
        (self.room().x / OVERLAY_ROOM.x).min(self.room().y / OVERLAY_ROOM.y).max(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_screen_is_scaled_by_whole_numbers_and_shrunk_only_when_it_must_be() {
        let placed = |width, height| fit(Xy::new(320, 180), Xy::new(width, height));
        assert_eq!(placed(1920, 1080), Rect::new(0, 0, 1920, 1080));
        assert_eq!(placed(1000, 1000), Rect::new(20, 230, 960, 540));
        assert_eq!(placed(160, 100), Rect::new(0, 5, 160, 90));
    }
}
