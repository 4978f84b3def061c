//! One sound as it plays: its place, its pitch and its fades.

use std::ops::Range;
use std::sync::Arc;

use super::tape::Tape;
use super::{Request, VoiceId};

/// The seconds that a stop, a pause or a change of volume takes at least. A sudden one clicks.
const QUICKEST: f32 = 0.005;

pub struct Voice {
    pub id: VoiceId,
    pub request: Request,
    /// The frames that it repeats.
    repeat: Option<Range<usize>>,
    /// Its position: the whole frames played, counting every time round a loop, and the fraction of the next.
    played: u64,
    between: f64,
    /// The four frames round that position, to interpolate between. None until it is first mixed.
    near: Option<[[f32; 2]; 4]>,
    /// How far it has faded in, from 0 to 1, and the change in that a second.
    level: f32,
    fade_rate: f32,
    /// Falls to 0 in a pause, and rises to 1 after it.
    unpaused: f32,
    /// The volume in each ear as last mixed.
    gains: Option<[f32; 2]>,
    pub ended: bool,
}

impl Voice {
    pub fn new(id: VoiceId, request: Request) -> Voice {
        let (level, fade_rate) = if request.fade > QUICKEST { (0.0, 1.0 / request.fade) } else { (1.0, 0.0) };
        let repeat = request.looping.map(|looping| looping.frames(&request.audio)).filter(|it| !it.is_empty());
        let unpaused = if request.tone.paused { 0.0 } else { 1.0 };
        let (played, between, near, gains, ended) = Default::default();
        Voice { id, request, repeat, played, between, near, level, fade_rate, unpaused, gains, ended }
    }

    pub fn stop(&mut self, fade: f32) {
        self.fade_rate = self.fade_rate.min(-1.0 / fade.max(QUICKEST));
    }

    pub fn is_stopping(&self) -> bool {
        self.fade_rate < 0.0
    }

    pub fn is(&self, id: VoiceId, request: &Request) -> bool {
        self.id == id && !self.is_stopping() && Arc::ptr_eq(&self.request.audio, &request.audio)
    }

    /// The frame that comes after `played` others.
    #[inline]
    fn frame(&self, tape: &mut Tape, played: u64) -> [f32; 2] {
        let index = match &self.repeat {
            Some(it) if played >= it.end as u64 => it.start + ((played - it.start as u64) % it.len() as u64) as usize,
            _ => played as usize,
        };
        tape.frame(index).map(f32::from)
    }

    /// Adds itself to `output`, which has `rate` frames a second.
    pub fn mix(&mut self, tape: &mut Tape, bus_volume: f32, rate: f32, output: &mut [f32]) {
        let (tone, length) = (self.request.tone, self.request.audio.frames as u64);
        let step = f64::from(tone.pitch) * f64::from(self.request.audio.rate) / f64::from(rate);
        let wanted = [1.0 - tone.pan, 1.0 + tone.pan].map(|side| side.min(1.0) * tone.volume * bus_volume / 32768.0);
        let easing = (1.0 / (QUICKEST * rate)).min(1.0);
        let mut gains = self.gains.unwrap_or(wanted);
        if tone.paused && self.near.is_none() {
            (self.unpaused, self.ended) = (0.0, self.is_stopping());
            return;
        }
        let mut near = self.near.unwrap_or_else(|| [0, 0, 1, 2].map(|played| self.frame(tape, played)));
        for ears in output.chunks_exact_mut(2) {
            self.unpaused = (self.unpaused + if tone.paused { -easing } else { easing }).clamp(0.0, 1.0);
            if self.unpaused == 0.0 {
                self.ended = self.is_stopping();
                break;
            }
            self.level = (self.level + self.fade_rate / rate).min(1.0);
            if self.level <= 0.0 || (self.repeat.is_none() && self.played >= length) {
                self.ended = true;
                break;
            }
            for ear in 0..2 {
                gains[ear] += (wanted[ear] - gains[ear]) * easing;
                let sample = curve(near.map(|frame| frame[ear]), self.between as f32);
                ears[ear] += sample * gains[ear] * self.level * self.unpaused;
            }
            let passed = (self.between + step) as u64;
            (self.played, self.between) = (self.played + passed, self.between + step - passed as f64);
            // Each frame is asked for once and in order, so a tape need not hold both ends of a loop.
            for behind in (0..passed.min(4)).rev() {
                near = [near[1], near[2], near[3], self.frame(tape, self.played + 2 - behind)];
            }
        }
        (self.near, self.gains) = (Some(near), Some(gains));
    }
}

/// The Catmull-Rom curve through four samples, `t` of the way from the second to the third.
#[inline]
fn curve([a, b, c, d]: [f32; 4], t: f32) -> f32 {
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}
