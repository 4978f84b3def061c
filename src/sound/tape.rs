//! The part of a sound that has been decoded.

use std::sync::Arc;

use super::Frame;
use super::audio::{Audio, Decoder};

/// How many frames a tape holds before it lets them go: about 11 seconds, in 2 MiB.
const MOST_FRAMES: usize = 1 << 19;

pub struct Tape {
    pub audio: Arc<Audio>,
    /// The place in the sound of the first of `frames`.
    start: usize,
    frames: Vec<Frame>,
    /// Ready to decode the frame after the last of `frames`.
    decoder: Option<Decoder>,
}

impl Tape {
    pub fn new(audio: &Arc<Audio>) -> Tape {
        Tape { audio: Arc::clone(audio), start: 0, frames: Vec::new(), decoder: None }
    }

    /// Whether a tape can hold all of it, and so serve voices that are at different places.
    pub fn holds_all(audio: &Audio) -> bool {
        audio.frames <= MOST_FRAMES
    }

    /// Silence past the end.
    #[inline]
    pub fn frame(&mut self, index: usize) -> Frame {
        self.frames.get(index.wrapping_sub(self.start)).copied().unwrap_or_else(|| self.wind_to(index))
    }

    #[cold]
    fn wind_to(&mut self, index: usize) -> Frame {
        if index >= self.audio.frames {
            return [0; 2];
        }
        if index < self.start || index - self.start - self.frames.len() > MOST_FRAMES {
            (self.start, self.decoder) = (index, None);
            self.frames.clear();
        }
        while index >= self.start + self.frames.len() {
            if self.frames.len() >= MOST_FRAMES {
                self.start += self.frames.len();
                self.frames.clear();
            }
            if !self.decoder.as_mut().is_some_and(|decoder| decoder.read(&mut self.frames)) {
                self.decoder = self.audio.decoder(self.start + self.frames.len());
            }
        }
        if self.start + self.frames.len() == self.audio.frames {
            self.decoder = None;
        }
        self.frames[index - self.start]
    }
}
