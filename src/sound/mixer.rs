//! Plays a jukebox: resamples its voices and adds them up.

use std::sync::Arc;

use super::jukebox::{Cue, MAX_VOICES};
use super::ogg::Decoded;
use super::{Bus, Frame, Request, Sound, Sounds, VoiceId};

/// The seconds that a stop or a change of volume takes at least. A sudden one clicks.
const QUICKEST: f32 = 0.005;
/// A decoded sound of up to this many seconds is kept when it ends, for the next time.
const KEPT_SECONDS: f64 = 10.0;

/// A sound being read, shared by the voices that play it.
struct Tape {
    sound: Arc<Sound>,
    decoded: Option<Decoded>,
}

impl Tape {
    #[inline]
    fn frame(&mut self, index: usize) -> Frame {
        let sound = &*self.sound;
        match &sound.wav {
            _ if index >= sound.frames => [0; 2],
            Some(layout) => layout.frame(&sound.bytes, index),
            None => self.decoded.get_or_insert_with(|| Decoded::new(&sound.bytes, sound.frames)).frame(index),
        }
    }
}

struct Voice {
    id: VoiceId,
    request: Request,
    /// In the sound's own frames.
    position: f64,
    /// How far it has faded in, from 0 to 1, and the change in that a second.
    level: f32,
    fade_rate: f32,
    /// The volume in each ear as last mixed.
    gains: Option<[f32; 2]>,
    ended: bool,
}

impl Voice {
    fn stop(&mut self, fade: f32) {
        self.fade_rate = self.fade_rate.min(-1.0 / fade.max(QUICKEST));
    }

    fn is(&self, id: VoiceId, request: &Request) -> bool {
        self.id == id && self.fade_rate >= 0.0 && Arc::ptr_eq(&self.request.sound, &request.sound)
    }

    fn mix(&mut self, tape: &mut Tape, bus_volume: f32, rate: f32, output: &mut [f32]) {
        let Request { tone, loop_start, ref sound, .. } = self.request;
        let step = f64::from(tone.pitch) * f64::from(sound.rate) / f64::from(rate);
        let length = sound.frames;
        let restart = loop_start.map(|second| (second * f64::from(sound.rate)) as usize).filter(|&at| at < length);
        let wrap = |index: usize| match restart {
            Some(restart) if index >= length => restart + (index - length) % (length - restart),
            _ => index,
        };
        let wanted = [1.0 - tone.pan, 1.0 + tone.pan].map(|side| side.min(1.0) * tone.volume * bus_volume / 32768.0);
        let gains = self.gains.get_or_insert(wanted);
        let easing = (1.0 / (QUICKEST * rate)).min(1.0);
        for ears in output.chunks_exact_mut(2) {
            let (whole, between) = (self.position as usize, self.position.fract());
            let index = wrap(whole);
            self.level = (self.level + self.fade_rate / rate).min(1.0);
            if index >= length || self.level <= 0.0 {
                self.ended = true;
                return;
            }
            let near = [index.saturating_sub(1), index, wrap(index + 1), wrap(index + 2)].map(|at| tape.frame(at));
            for ear in 0..2 {
                gains[ear] += (wanted[ear] - gains[ear]) * easing;
                ears[ear] += curve(near.map(|frame| f32::from(frame[ear])), between as f32) * gains[ear] * self.level;
            }
            self.position = index as f64 + between + step;
        }
    }
}

/// The Catmull-Rom curve through four samples, `t` of the way from the second to the third.
#[inline]
fn curve([a, b, c, d]: [f32; 4], t: f32) -> f32 {
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}

pub struct Mixer {
    /// Output frames a second.
    rate: f32,
    volumes: [f64; 3],
    /// Oldest first.
    voices: Vec<Voice>,
    tapes: Vec<Tape>,
}

impl Mixer {
    pub fn new(rate: u32) -> Mixer {
        Mixer { rate: rate as f32, volumes: [1.0; 3], voices: Vec::new(), tapes: Vec::new() }
    }

    /// Acts on the cues, and makes the loops that are playing the ones that are listed.
    pub fn follow(&mut self, sounds: Sounds) {
        self.volumes = sounds.volumes;
        for (id, cue) in sounds.cues {
            let voice = self.voices.iter_mut().rfind(|voice| voice.id == id);
            match (cue, voice) {
                (Cue::Start(request), _) => self.start(id, request),
                (Cue::Stop { fade }, Some(voice)) => voice.stop(fade),
                (Cue::Change(tone), Some(voice)) => voice.request.tone = tone,
                (_, None) => {}
            }
        }
        for voice in self.voices.iter_mut().filter(|it| it.request.loop_start.is_some() && it.fade_rate >= 0.0) {
            if !sounds.loops.iter().any(|(id, request)| voice.is(*id, request)) {
                voice.stop(0.0);
            }
        }
        for (id, request) in sounds.loops.iter() {
            if request.sound.frames > 0 && !self.voices.iter().any(|voice| voice.is(*id, request)) {
                self.start(*id, request.clone());
            }
        }
        let voices = &self.voices;
        self.tapes.retain(|tape| {
            let worth_keeping = tape.sound.seconds() <= KEPT_SECONDS && Arc::strong_count(&tape.sound) > 1;
            worth_keeping || voices.iter().any(|voice| Arc::ptr_eq(&voice.request.sound, &tape.sound))
        });
    }

    /// Ends every voice, as when another game takes over.
    pub fn hush(&mut self) {
        self.voices.iter_mut().for_each(|voice| voice.stop(0.0));
    }

    /// Fills `output` with the next samples, left and right in turn.
    pub fn mix(&mut self, output: &mut [f32]) {
        output.fill(0.0);
        for voice in &mut self.voices {
            let bus = voice.request.bus;
            let own_volume = if bus == Bus::Master { 1.0 } else { self.volumes[bus as usize] };
            if let Some(tape) = self.tapes.iter_mut().find(|tape| Arc::ptr_eq(&tape.sound, &voice.request.sound)) {
                voice.mix(tape, (own_volume * self.volumes[Bus::Master as usize]) as f32, self.rate, output);
            }
        }
        self.voices.retain(|voice| !voice.ended);
        output.iter_mut().for_each(|sample| *sample = sample.clamp(-1.0, 1.0));
    }

    fn start(&mut self, id: VoiceId, request: Request) {
        if self.voices.len() >= MAX_VOICES {
            let brief = |voice: &Voice| voice.request.loop_start.is_none() && voice.request.bus != Bus::Music;
            let Some(spare) = self.voices.iter().position(|voice| brief(voice) || voice.fade_rate < 0.0) else {
                return;
            };
            self.voices.remove(spare);
        }
        if !self.tapes.iter().any(|tape| Arc::ptr_eq(&tape.sound, &request.sound)) {
            self.tapes.push(Tape { sound: Arc::clone(&request.sound), decoded: None });
        }
        let (level, fade_rate) = if request.fade > QUICKEST { (0.0, 1.0 / request.fade) } else { (1.0, 0.0) };
        self.voices.push(Voice { id, request, position: 0.0, level, fade_rate, gains: None, ended: false });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sound::{Jukebox, Tone, wav};

    const RATE: u32 = 100;

    /// A sound whose samples are these hundredths of full volume.
    fn request(name: &str, rate: u32, levels: &[i16]) -> Request {
        let data: Vec<u8> =
            levels.iter().flat_map(|&level| ((f32::from(level) * 327.68) as i16).to_le_bytes()).collect();
        let sound = Arc::new(Sound::from_file(wav::tests::file(1, 1, 16, rate, &data).into()).unwrap());
        Request::once(name.into(), sound)
    }

    fn music(name: &str, levels: &[i16], fade: f32) -> Option<Request> {
        Some(Request { bus: Bus::Music, loop_start: Some(0.0), fade, ..request(name, RATE, levels) })
    }

    /// The next frames in the left ear, in hundredths.
    fn listen(mixer: &mut Mixer, jukebox: &mut Jukebox, frames: usize) -> Vec<i32> {
        let mut output = vec![0.0; frames * 2];
        mixer.follow(jukebox.sounds.take());
        mixer.mix(&mut output);
        output.iter().step_by(2).map(|sample| (sample * 100.0).round() as i32).collect()
    }

    fn heard(request: Request, frames: usize) -> Vec<i32> {
        let mut jukebox = Jukebox::default();
        jukebox.play(request);
        listen(&mut Mixer::new(RATE), &mut jukebox, frames)
    }

    #[test]
    fn rate_pitch_pan_and_loops_shape_the_samples() {
        let ramp = |rate| request("ramp", rate, &[0, 10, 20, 30, 40]);
        let toned = |volume, pitch, pan| Request { tone: Tone { volume, pitch, pan }, ..ramp(RATE) };
        assert_eq!(heard(ramp(RATE), 6), [0, 10, 20, 30, 40, 0]);
        assert_eq!(heard(ramp(RATE / 2), 7)[2..], [10, 15, 20, 25, 30]);
        assert_eq!(heard(toned(0.5, 2.0, -1.0), 4), [0, 10, 20, 0]);
        assert_eq!(heard(toned(1.0, 1.0, 1.0), 3), [0, 0, 0]);
        assert_eq!(heard(Request { loop_start: Some(0.03), ..ramp(RATE) }, 9), [0, 10, 20, 30, 40, 30, 40, 30, 40]);
    }

    #[test]
    fn music_cross_fades_obeys_its_bus_and_is_not_restarted() {
        let (mut mixer, mut jukebox) = (Mixer::new(RATE), Jukebox::default());
        jukebox.set_music(music("a", &[80, 40, 40, 40, 40, 40, 40, 40], 0.0), 0.0);
        assert_eq!(listen(&mut mixer, &mut jukebox, 1), [80]);
        jukebox.set_music(music("a", &[80], 0.0), 0.0);
        assert_eq!(listen(&mut mixer, &mut jukebox, 1), [40]);
        jukebox.set_music(music("b", &[-40], 0.04), 0.04);
        assert_eq!(listen(&mut mixer, &mut jukebox, 5), [20, 0, -20, -40, -40]);
        jukebox.set_volume(Bus::Music, 0.5);
        jukebox.set_volume(Bus::Master, 0.5);
        assert_eq!(listen(&mut mixer, &mut jukebox, 1), [-10]);
    }

    #[test]
    fn a_level_takes_its_loops_with_it_and_a_reload_swaps_the_music() {
        let (mut mixer, mut jukebox) = (Mixer::new(RATE), Jukebox::default());
        jukebox.set_music(music("a", &[10], 0.0), 0.0);
        jukebox.play(Request { loop_start: Some(0.0), ..request("hum", RATE, &[5]) });
        assert_eq!(listen(&mut mixer, &mut jukebox, 1), [15]);
        jukebox.end_level();
        assert_eq!(listen(&mut mixer, &mut jukebox, 1), [10]);
        jukebox.refresh(|name| Some(request(name, RATE, &[30]).sound));
        assert_eq!(listen(&mut mixer, &mut jukebox, 1), [30]);
    }

    #[test]
    fn a_flood_of_effects_spares_the_music() {
        let (mut mixer, mut jukebox) = (Mixer::new(RATE), Jukebox::default());
        jukebox.set_music(music("a", &[10], 0.0), 0.0);
        for _ in 0..2000 {
            jukebox.play(request("blip", RATE, &[50]));
        }
        assert_eq!(listen(&mut mixer, &mut jukebox, 2), [100, 10]);
    }
}
