//! Plays a jukebox: starts and stops its voices, and adds them up.

use std::sync::Arc;

use super::jukebox::{Cue, MAX_VOICES};
use super::tape::Tape;
use super::voice::Voice;
use super::{Bus, Request, Sounds, VoiceId, Volumes};

/// How many short sounds stay decoded when they have ended, for the next time.
const KEPT_TAPES: usize = 64;

pub struct Mixer {
    /// Output frames a second.
    rate: f32,
    volumes: Volumes,
    /// Oldest first. A long sound's voice has a tape of its own.
    voices: Vec<(Voice, Option<Tape>)>,
    /// The tapes of short sounds, which voices share. The most recently started is last.
    shared_tapes: Vec<Tape>,
}

impl Mixer {
    pub fn new(rate: u32) -> Mixer {
        Mixer { rate: rate as f32, volumes: Volumes::default(), voices: Vec::new(), shared_tapes: Vec::new() }
    }

    /// Acts on the cues, and makes the loops that are playing the ones that are listed.
    pub fn follow(&mut self, sounds: Sounds) {
        self.volumes = sounds.volumes;
        for (id, cue) in sounds.cues {
            let voice = self.voices().rfind(|voice| voice.id == id);
            match (cue, voice) {
                (Cue::Start(request), _) => self.start(id, request),
                (Cue::Stop { fade }, Some(voice)) => voice.stop(fade),
                (Cue::Adjust(adjustment), Some(voice)) => adjustment.apply(&mut voice.request.tone),
                (_, None) => {}
            }
        }
        for voice in self.voices().filter(|voice| voice.request.looping.is_some() && !voice.is_stopping()) {
            match sounds.loops.iter().find(|(id, request)| voice.is(*id, request)) {
                Some((_, request)) => voice.request.tone = request.tone,
                None => voice.stop(0.0),
            }
        }
        for (id, request) in sounds.loops.iter() {
            if request.audio.frames > 0 && !self.voices().any(|voice| voice.is(*id, request)) {
                self.start(*id, request.clone());
            }
        }
        let (voices, mut surplus) = (&self.voices, self.shared_tapes.len().saturating_sub(KEPT_TAPES));
        self.shared_tapes.retain(|tape| {
            let goes = surplus > 0 && !voices.iter().any(|(voice, _)| Arc::ptr_eq(&voice.request.audio, &tape.audio));
            surplus -= usize::from(goes);
            !goes
        });
    }

    /// Ends every voice, as when another game takes over.
    pub fn hush(&mut self) {
        self.voices().for_each(|voice| voice.stop(0.0));
    }

    /// Fills `output` with the next samples, left and right in turn.
    pub fn mix(&mut self, output: &mut [f32]) {
        output.fill(0.0);
        for (voice, own_tape) in &mut self.voices {
            let shared = self.shared_tapes.iter_mut().find(|tape| Arc::ptr_eq(&tape.audio, &voice.request.audio));
            if let Some(tape) = own_tape.as_mut().or(shared) {
                voice.mix(tape, self.volumes.heard(&voice.request.bus) as f32, self.rate, output);
            }
        }
        self.voices.retain(|(voice, _)| !voice.ended);
        output.iter_mut().for_each(|sample| *sample = sample.clamp(-1.0, 1.0));
    }

    fn voices(&mut self) -> impl DoubleEndedIterator<Item = &mut Voice> {
        self.voices.iter_mut().map(|(voice, _)| voice)
    }

    fn start(&mut self, id: VoiceId, request: Request) {
        if self.voices.len() >= MAX_VOICES {
            let brief = |voice: &Voice| voice.request.looping.is_none() && voice.request.bus != Bus::Music;
            let Some(spare) = self.voices().position(|voice| brief(voice) || voice.is_stopping()) else { return };
            self.voices.remove(spare);
        }
        let known = self.shared_tapes.iter().position(|tape| Arc::ptr_eq(&tape.audio, &request.audio));
        let mut tape = Some(known.map_or_else(|| Tape::new(&request.audio), |at| self.shared_tapes.remove(at)));
        self.shared_tapes.extend(tape.take_if(|tape| Tape::holds_all(&tape.audio)));
        self.voices.push((Voice::new(id, request), tape));
    }
}
