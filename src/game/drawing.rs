//! Making a frame: the level, then each entity in view, then the HUD.

use super::Game;
use crate::base::Problem;
use crate::draw::{self, DrawList, ParticleView};
use crate::sim::world::DT;
use std::time::{Duration, Instant};

/// Drawing that fails after this long was caught in a loop.
const RUNAWAY: Duration = Duration::from_millis(500);

/// A frame, and the first error in drawing it. What could be drawn is there all the same.
pub struct Frame {
    pub list: DrawList,
    pub error: Option<Problem>,
}

impl Game {
    /// What the screen shows now, with the debug view over it if `boxes`. It changes nothing that a script can read.
    pub fn draw(&self, boxes: bool) -> Frame {
        let backdrop =
            || self.state().show().begin_frame(&self.world(), &self.content().pictures, self.content().screen());
        let (mut painter, began) = (backdrop(), Instant::now());
        self.state().show().light(&self.world(), &mut painter);
        let in_view = self.state().show().entities_in_view(&self.world(), &painter);
        painter.expect_sprites(in_view.len());
        let (mut painter, error) = self.script.paint(painter, &in_view);
        // What an endless loop has drawn could take minutes to turn into pixels, and would hold up its error.
        if error.is_some() && (painter.is_full() || began.elapsed() >= RUNAWAY) {
            painter = backdrop();
        }
        painter.shade(&self.content().shaders, self.world().clock.played as f64 * DT, &self.state().show().material);
        if boxes {
            draw::paint_boxes(&mut painter, &self.world());
        }
        Frame { list: painter.finish(), error }
    }

    pub fn particles(&self) -> Vec<ParticleView> {
        self.state().show().particles.views().collect()
    }
}
