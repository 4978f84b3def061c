//! The app in a browser. The page, in `web/page`, owns the loop: for each frame of the display it sends what has
//! happened, and gets back what to show. Both go as JSON, but for pixels and samples, which it reads where they lie.

mod incoming;
mod outgoing;
#[cfg(test)]
mod tests;

use crate::app::{App, Layout};
use crate::base::geometry::Xy;
use crate::draw::Image;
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
    image: Image,
    mixer: Mixer,
    // The page reads these two until its next call.
    rgba: Vec<u8>,
    samples: Vec<f32>,
}

impl Page {
    pub fn new(app: App) -> Page {
        let (size, controls, image, rgba, samples) = Default::default();
        Page { app, size, controls, image, mixer: Mixer::new(SAMPLE_RATE), rgba, samples }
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

        // The overlay is left out: a packed game has only its error and reports there, and the page shows those itself.
        let screen = frame.picture.map(|picture| {
            picture.game.render(&mut self.image, picture.progress);
            self.image.write_opaque_rgba(&mut self.rgba);
            Screen::new(&self.rgba, picture.game.size(), Layout::new(picture.game.size(), self.size))
        });
        let controls = Controls::of(&self.app.session);
        let are_controls_new = self.controls.replace(controls) != self.controls;
        serde_json::to_string(&PageFrame {
            screen,
            controls: self.controls.as_ref().filter(|_| are_controls_new),
            lines: frame.messages.iter().map(Line::from).collect(),
            report: frame.report.map(Report::from),
            is_running: frame.is_running,
            toggles_full_screen: frame.toggles_full_screen,
            quit: frame.quit,
        })
    }

    /// The next `length` samples for each ear, left and right in turn.
    pub fn mix(&mut self, length: usize) -> &[f32] {
        self.samples.resize(2 * length, 0.0);
        self.mixer.mix(&mut self.samples);
        &self.samples
    }
}
