//! The app in a browser. The page, in `web/page`, owns the loop: for each frame of the display it sends what has
//! happened, and gets back what to show. Both go as JSON. The GPU renderer draws on the page's canvas itself; samples,
//! and pixels drawn in software, the page reads where they lie.

mod incoming;
mod outgoing;
#[cfg(test)]
mod tests;

use crate::app::{App, Layout, Picture};
use crate::base::geometry::Xy;
use crate::draw::{Gpu, Image, Placed};
use crate::sound::Mixer;
use incoming::PageEvent;
use outgoing::{Controls, Line, PageFrame, Report, Screen};
use std::time::Duration;

/// `SAMPLE_RATE` in `web/page/speaker.js`.
const SAMPLE_RATE: u32 = 48_000;

pub struct Page {
    app: App,
    /// In the display's own pixels.
    size: Xy<u32>,
    /// As the page last heard of them.
    controls: Option<Controls>,
    /// What is yet to be drawn, and with how many pixels.
    picture: Option<(Picture, Xy<usize>)>,
    /// None while the page has no WebGL.
    gpu: Option<Gpu>,
    image: Image,
    mixer: Mixer,
    // The page reads these two until its next call.
    rgba: Vec<u8>,
    samples: Vec<f32>,
}

impl Page {
    pub fn new(app: App) -> Page {
        let (size, controls, image, rgba, samples) = Default::default();
        Page { app, size, controls, picture: None, gpu: None, image, mixer: Mixer::new(SAMPLE_RATE), rgba, samples }
    }

    /// Draws with `gpu` from now on, or with none, in software.
    pub fn use_gpu(&mut self, gpu: Option<Gpu>) {
        self.gpu = gpu;
    }

    /// Takes a list of [`PageEvent`], and returns a [`PageFrame`].
    pub fn frame(&mut self, now: Duration, events: &str) -> serde_json::Result<String> {
        let events: Vec<PageEvent> = serde_json::from_str(events)?;
        self.size = events.iter().rev().find_map(PageEvent::window_size).unwrap_or(self.size);
        let frame = self.app.frame(now, events.into_iter().filter_map(PageEvent::translate));
        if frame.hushes {
            self.mixer.hush();
        }
        self.mixer.follow(frame.sounds);

        let screen = frame.picture.map(|picture| {
            let layout = Layout::new(picture.game.screen(), self.size);
            let resolution = picture.game.screen().resolution(layout.size);
            self.picture = Some((picture, resolution));
            Screen::new(resolution, layout)
        });
        let controls = Controls::of(&self.app.session);
        let are_controls_new = self.controls.replace(controls) != self.controls;
        serde_json::to_string(&PageFrame {
            screen,
            controls: self.controls.as_ref().filter(|_| are_controls_new),
            lines: frame.messages.iter().map(Line::from).collect(),
            report: frame.report.map(Report::from),
            is_running: frame.is_running,
            effects: frame.effects,
            wants_text: frame.wants_text,
            quit: frame.quit,
        })
    }

    /// Draws the last frame's picture, once the page has made its canvas the right size. Returns the pixels, unless the
    /// GPU has put them there. The overlay is left out: a packed game has only its error and reports in that, and the page
    /// shows those itself.
    pub fn draw(&mut self) -> Option<&[u8]> {
        let (Picture { game, progress, .. }, resolution) = self.picture.take()?;
        if let Some(gpu) = &mut self.gpu {
            let size = resolution.map(|px| px as u32);
            let shown = gpu.show(size, [Placed { list: &game, progress, corner: Xy::default(), size }]);
            self.app.hear_of_shaders(gpu.take_news());
            if shown.is_ok() {
                return None;
            }
            self.gpu = None;
        }
        game.render_at(resolution, &mut self.image, progress);
        self.image.write_opaque_rgba(&mut self.rgba);
        Some(&self.rgba)
    }

    /// The next `length` samples for each ear, left and right in turn.
    pub fn mix(&mut self, length: usize) -> &[f32] {
        self.samples.resize(2 * length, 0.0);
        self.mixer.mix(&mut self.samples);
        &self.samples
    }
}
