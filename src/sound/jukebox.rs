//! What the game has asked to hear. It never learns what was heard, so a device cannot change a game.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::{Audio, Bus, Volumes};

/// The most voices that play at once.
pub(super) const MAX_VOICES: usize = 64;
/// How many cues and names are kept when nothing collects them.
const BACKLOG: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VoiceId(pub u64);

/// What can be changed while a sound plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    pub volume: f32,
    pub pitch: f32,
    pub pan: f32,
    pub paused: bool,
}

impl Default for Tone {
    fn default() -> Tone {
        Tone { volume: 1.0, pitch: 1.0, pan: 0.0, paused: false }
    }
}

/// The parts of a [`Tone`] that are to change.
#[derive(Clone, Copy, Debug, Default)]
pub struct Adjustment {
    pub volume: Option<f32>,
    pub pitch: Option<f32>,
    pub pan: Option<f32>,
    pub paused: Option<bool>,
}

impl Adjustment {
    pub fn apply(self, tone: &mut Tone) {
        *tone = Tone {
            volume: self.volume.unwrap_or(tone.volume),
            pitch: self.pitch.unwrap_or(tone.pitch),
            pan: self.pan.unwrap_or(tone.pan),
            paused: self.paused.unwrap_or(tone.paused),
        };
    }
}

/// The seconds at which a loop starts and ends. With neither, the file says.
#[derive(Clone, Copy, Debug)]
pub struct Looping {
    pub start: Option<f64>,
    pub end: Option<f64>,
}

impl Looping {
    pub(super) fn frames(self, audio: &Audio) -> Range<usize> {
        let frame = |second: f64| ((second * f64::from(audio.rate)).round() as usize).min(audio.frames);
        match (self.start, self.end) {
            (None, None) => audio.repeat.clone(),
            (start, end) => start.map_or(0, frame)..end.map_or(audio.frames, frame),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Request {
    pub name: Arc<str>,
    pub audio: Arc<Audio>,
    pub bus: Bus,
    pub tone: Tone,
    /// None plays it once.
    pub looping: Option<Looping>,
    /// Seconds to rise from silence.
    pub fade: f32,
}

impl Request {
    /// An effect, played as it is.
    pub fn once(name: Arc<str>, audio: Arc<Audio>) -> Request {
        Request { name, audio, bus: Bus::Effects, tone: Tone::default(), looping: None, fade: 0.0 }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Cue {
    Start(Request),
    Stop { fade: f32 },
    Adjust(Adjustment),
}

/// What a mixer is to do.
#[derive(Clone, Debug, Default)]
pub struct Sounds {
    pub volumes: Volumes,
    /// The loops that should be playing. The mixer follows this list, so a loop is right even if its cue was dropped.
    pub(super) loops: Arc<Vec<(VoiceId, Request)>>,
    pub(super) cues: VecDeque<(VoiceId, Cue)>,
}

impl Sounds {
    pub fn add(&mut self, later: Sounds) {
        later.cues.into_iter().for_each(|cue| push_bounded(&mut self.cues, cue));
        (self.volumes, self.loops) = (later.volumes, later.loops);
    }

    /// Takes the cues. The loops and the volumes are copied, since they still apply.
    pub fn take(&mut self) -> Sounds {
        Sounds { cues: std::mem::take(&mut self.cues), loops: self.loops.clone(), volumes: self.volumes.clone() }
    }

    pub fn is_silent(&self) -> bool {
        self.cues.is_empty() && self.loops.is_empty()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Jukebox {
    pub sounds: Sounds,
    music: Option<(VoiceId, Arc<str>)>,
    started: VecDeque<Arc<str>>,
    voices_made: u64,
}

fn push_bounded<T>(queue: &mut VecDeque<T>, item: T) {
    if queue.len() == BACKLOG {
        queue.pop_front();
    }
    queue.push_back(item);
}

impl Jukebox {
    pub fn play(&mut self, request: Request) -> VoiceId {
        self.voices_made += 1;
        let id = VoiceId(self.voices_made);
        if request.looping.is_some() {
            if self.sounds.loops.len() == MAX_VOICES {
                let oldest = usize::from(self.is_music(self.sounds.loops[0].0));
                self.loops_mut().remove(oldest);
            }
            self.loops_mut().push((id, request.clone()));
        }
        push_bounded(&mut self.started, Arc::clone(&request.name));
        push_bounded(&mut self.sounds.cues, (id, Cue::Start(request)));
        id
    }

    pub fn stop(&mut self, id: VoiceId, fade: f32) {
        self.loops_mut().retain(|(other, _)| *other != id);
        push_bounded(&mut self.sounds.cues, (id, Cue::Stop { fade }));
    }

    pub fn adjust(&mut self, id: VoiceId, adjustment: Adjustment) {
        if let Some((_, request)) = self.loops_mut().iter_mut().find(|(other, _)| *other == id) {
            adjustment.apply(&mut request.tone);
        }
        push_bounded(&mut self.sounds.cues, (id, Cue::Adjust(adjustment)));
    }

    /// Fades out the music and starts `next`. Looping music that is already playing goes on, at the new volume.
    pub fn set_music(&mut self, next: Option<Request>, fade: f32) -> Option<VoiceId> {
        if let Some((id, name)) = self.music.clone() {
            let looping = self.sounds.loops.iter().any(|(other, _)| *other == id);
            if let Some(same) = next.as_ref().filter(|next| looping && next.name == name) {
                let (volume, paused) = (Some(same.tone.volume), Some(false));
                self.adjust(id, Adjustment { volume, paused, ..Adjustment::default() });
                return Some(id);
            }
            self.stop(id, fade);
        }
        self.music = next.map(|request| (Arc::clone(&request.name), self.play(request))).map(|(name, id)| (id, name));
        self.music.as_ref().map(|(id, _)| *id)
    }

    pub fn looping_music(&self) -> Option<Request> {
        self.sounds.loops.iter().find(|(id, _)| self.is_music(*id)).map(|(_, request)| request.clone())
    }

    /// Ends the loops that a level's scripts held, since nothing could stop them afterwards.
    pub fn end_level(&mut self) {
        let music = self.music.as_ref().map(|(id, _)| *id);
        self.loops_mut().retain(|(id, _)| Some(*id) == music);
    }

    /// Points loops at their sounds as now loaded.
    pub fn refresh(&mut self, find: impl Fn(&str) -> Option<Arc<Audio>>) {
        for (_, request) in self.loops_mut() {
            request.audio = find(&request.name).unwrap_or_else(|| Arc::clone(&request.audio));
        }
    }

    /// The names of the sounds started since this was last called.
    pub fn take_started(&mut self) -> Vec<Arc<str>> {
        self.started.drain(..).collect()
    }

    fn loops_mut(&mut self) -> &mut Vec<(VoiceId, Request)> {
        Arc::make_mut(&mut self.sounds.loops)
    }

    fn is_music(&self, id: VoiceId) -> bool {
        self.music.as_ref().is_some_and(|(music, _)| *music == id)
    }
}
