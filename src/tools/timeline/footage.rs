//! The frames of the last minutes, which scrubbing shows without playing anything.

use crate::draw::DrawList;
use std::collections::VecDeque;
use std::rc::Rc;

const MINUTE: usize = 3600;
/// The oldest frame goes while there are over this many frames and this many bytes.
const LIMITS: [(usize, usize); 3] = [(5 * MINUTE, 0), (MINUTE + 1, 64 << 20), (1, 512 << 20)];

#[derive(Default)]
pub struct Footage {
    frames: VecDeque<Rc<DrawList>>,
    first: usize,
    bytes: usize,
}

impl Footage {
    /// The position of the oldest frame.
    pub fn first(&self) -> usize {
        self.first
    }

    pub fn last(&self) -> usize {
        (self.first + self.frames.len()).saturating_sub(1)
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn nearest(&self, position: usize) -> Option<&Rc<DrawList>> {
        self.frames.get(position.min(self.last()).saturating_sub(self.first))
    }

    /// Makes `frame` the newest, in place of any from `position` on.
    pub fn put(&mut self, position: usize, frame: Rc<DrawList>) {
        let kept = position.checked_sub(self.first).filter(|&kept| kept <= self.frames.len()).unwrap_or(0);
        self.bytes -= self.frames.drain(kept..).map(|frame| frame.bytes()).sum::<usize>();
        self.first = position - kept;
        self.bytes += frame.bytes();
        self.frames.push_back(frame);
        while LIMITS.iter().any(|&(frames, bytes)| self.frames.len() > frames && self.bytes > bytes) {
            self.bytes -= self.frames.pop_front().map_or(0, |oldest| oldest.bytes());
            self.first += 1;
        }
    }
}
