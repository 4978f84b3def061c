//! What the game has asked to hear. It never learns what was heard, so a device cannot change a game.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Sound;

/// The most voices that play at once.
pub(super) const MAX_VOICES: usize = 64;
/// How many cues and names are kept when nothing collects them.
const BACKLOG: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bus {
    Master,
    Effects,
    Music,
}

impl Bus {
    pub const NAMED: [(&str, Bus); 3] = [("master", Bus::Master), ("effects", Bus::Effects), ("music", Bus::Music)];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VoiceId(pub u64);

/// What can be changed while a sound plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    pub volume: f32,
    pub pitch: f32,
    pub pan: f32,
}

impl Default for Tone {
    fn default() -> Tone {
        Tone { volume: 1.0, pitch: 1.0, pan: 0.0 }
    }
}

#[derive(Clone, Debug)]
pub struct Request {
    pub name: Arc<str>,
    pub sound: Arc<Sound>,
    pub bus: Bus,
    pub tone: Tone,
    /// The second that it goes back to at its end; None plays it once.
    pub loop_start: Option<f64>,
    /// Seconds to rise from silence.
    pub fade: f32,
}

impl Request {
    /// An effect, played as it is.
    pub fn once(name: Arc<str>, sound: Arc<Sound>) -> Request {
        Request { name, sound, bus: Bus::Effects, tone: Tone::default(), loop_start: None, fade: 0.0 }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Cue {
    Start(Request),
    Stop { fade: f32 },
    Change(Tone),
}

/// What a mixer is to do.
#[derive(Clone, Debug)]
pub struct Sounds {
    /// By [`Bus`], from 0 to 1.
    pub volumes: [f64; 3],
    /// What should be sounding for as long as it is listed, even if its cue was skipped.
    pub(super) loops: Arc<Vec<(VoiceId, Request)>>,
    pub(super) cues: VecDeque<(VoiceId, Cue)>,
}

impl Default for Sounds {
    fn default() -> Sounds {
        Sounds { volumes: [1.0; 3], loops: Arc::default(), cues: VecDeque::new() }
    }
}

impl Sounds {
    pub fn add(&mut self, later: Sounds) {
        later.cues.into_iter().for_each(|cue| push_bounded(&mut self.cues, cue));
        (self.volumes, self.loops) = (later.volumes, later.loops);
    }

    /// Leaves the loops and the volumes, which still hold.
    pub fn take(&mut self) -> Sounds {
        Sounds { cues: std::mem::take(&mut self.cues), loops: self.loops.clone(), ..*self }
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
        if request.loop_start.is_some() {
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

    pub fn change(&mut self, id: VoiceId, tone: Tone) {
        if let Some((_, request)) = self.loops_mut().iter_mut().find(|(other, _)| *other == id) {
            request.tone = tone;
        }
        push_bounded(&mut self.sounds.cues, (id, Cue::Change(tone)));
    }

    /// Fades out the music and starts `next`. Looping music that is already playing only takes the new volume.
    pub fn set_music(&mut self, next: Option<Request>, fade: f32) {
        if let Some((id, name)) = self.music.clone() {
            let looping = self.sounds.loops.iter().any(|(other, _)| *other == id);
            match &next {
                Some(same) if looping && same.name == name => return self.change(id, same.tone),
                _ => self.stop(id, fade),
            }
        }
        self.music = next.map(|request| (Arc::clone(&request.name), self.play(request))).map(|(name, id)| (id, name));
    }

    pub fn looping_music(&self) -> Option<Request> {
        self.sounds.loops.iter().find(|(id, _)| self.is_music(*id)).map(|(_, request)| request.clone())
    }

    pub fn volume(&self, bus: Bus) -> f64 {
        self.sounds.volumes[bus as usize]
    }

    pub fn set_volume(&mut self, bus: Bus, volume: f64) {
        self.sounds.volumes[bus as usize] = volume;
    }

    /// Ends the loops that a level's scripts held, since nothing could stop them afterwards.
    pub fn end_level(&mut self) {
        let music = self.music.as_ref().map(|(id, _)| *id);
        self.loops_mut().retain(|(id, _)| Some(*id) == music);
    }

    /// Points loops at their sounds as now loaded.
    pub fn refresh(&mut self, find: impl Fn(&str) -> Option<Arc<Sound>>) {
        for (_, request) in self.loops_mut() {
            request.sound = find(&request.name).unwrap_or_else(|| Arc::clone(&request.sound));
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
