//! Sound output. The device is opened when the game first makes a sound.

use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired};

use crate::platform::terminal;
use crate::sound::{Mixer, Sounds};

const RATE: i32 = 48_000;
/// About 11 ms.
const BUFFER_FRAMES: u16 = 512;

struct Output(Mixer);

impl AudioCallback for Output {
    type Channel = f32;

    fn callback(&mut self, samples: &mut [f32]) {
        self.0.mix(samples);
    }
}

#[derive(Default)]
pub struct Speaker {
    /// None until it has been tried; then None inside if there is no device.
    device: Option<Option<AudioDevice<Output>>>,
}

impl Speaker {
    /// `hush` first ends what is playing. `running` is false while the game is stopped, and holds every sound.
    pub fn play(&mut self, sdl: &sdl2::Sdl, sounds: Sounds, hush: bool, running: bool) {
        if self.device.is_none() && sounds.is_silent() {
            return;
        }
        let say = |cause: &String| terminal::warn(format_args!("no audio device, so the game runs silent ({cause})"));
        let Some(device) = self.device.get_or_insert_with(|| open(sdl).inspect_err(say).ok()) else { return };
        if hush {
            device.lock().0.hush();
        }
        device.lock().0.follow(sounds);
        if running { device.resume() } else { device.pause() }
    }
}

fn open(sdl: &sdl2::Sdl) -> Result<AudioDevice<Output>, String> {
    let wanted = AudioSpecDesired { freq: Some(RATE), channels: Some(2), samples: Some(BUFFER_FRAMES) };
    sdl.audio()?.open_playback(None, &wanted, |spec| Output(Mixer::new(spec.freq as u32)))
}
