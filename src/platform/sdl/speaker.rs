//! Sound output. The device is opened when the game first makes a sound, and again if it is lost.

use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired, AudioStatus};
use std::time::{Duration, Instant};

use crate::platform::terminal;
use crate::sound::{Mixer, Sounds};

const RATE: i32 = 48_000;
/// About 11 ms.
const BUFFER_FRAMES: u16 = 512;
/// The least time between tries to open a device. A try that fails can hold up a frame.
const REOPEN_PAUSE: Duration = Duration::from_secs(2);

struct Output(Mixer);

impl AudioCallback for Output {
    type Channel = f32;

    fn callback(&mut self, samples: &mut [f32]) {
        self.0.mix(samples);
    }
}

#[derive(Default)]
pub struct Speaker {
    device: Option<AudioDevice<Output>>,
    last_try: Option<Instant>,
    /// A machine that has never had a device is not asked again.
    has_lost_one: bool,
}

impl Speaker {
    /// `hush` first ends what is playing. `running` is false while the game is stopped, and holds every sound.
    pub fn play(&mut self, sdl: &sdl2::Sdl, sounds: Sounds, hush: bool, running: bool) {
        // SDL stops a device that was unplugged. If another takes over at once, music goes on from where it was.
        let lost = self.device.take_if(|device| device.status() == AudioStatus::Stopped);
        let output = lost.map(AudioDevice::close_and_get_callback);
        if output.is_some() && !std::mem::replace(&mut self.has_lost_one, true) {
            terminal::warn("the audio device was lost; sound comes back when there is another");
        }
        let is_time = match self.last_try {
            None => !sounds.is_silent(),
            Some(last_try) => self.has_lost_one && last_try.elapsed() >= REOPEN_PAUSE,
        };
        if self.device.is_none() && is_time {
            match open(sdl, output) {
                Ok(device) => self.device = Some(device),
                Err(_) if self.has_lost_one => {}
                Err(cause) => terminal::warn(format_args!("no audio device, so the game runs silent ({cause})")),
            }
            self.last_try = Some(Instant::now());
        }
        let Some(device) = &mut self.device else { return };
        if hush {
            device.lock().0.hush();
        }
        device.lock().0.follow(sounds);
        if running { device.resume() } else { device.pause() }
    }
}

/// SDL converts to whatever the device needs, so any mixer of ours suits any device.
fn open(sdl: &sdl2::Sdl, output: Option<Output>) -> Result<AudioDevice<Output>, String> {
    let wanted = AudioSpecDesired { freq: Some(RATE), channels: Some(2), samples: Some(BUFFER_FRAMES) };
    sdl.audio()?.open_playback(None, &wanted, |spec| output.unwrap_or_else(|| Output(Mixer::new(spec.freq as u32))))
}
