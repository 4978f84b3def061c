//! Sound with no device: files, what the game has asked to hear, and the mixer that makes samples of it.

mod jukebox;
mod mixer;
mod ogg;
mod wav;

use std::sync::Arc;

use crate::assets::{Files, Memo, Named};
use crate::base::Problem;
pub use jukebox::{Bus, Jukebox, Request, Sounds, Tone, VoiceId};
pub use mixer::Mixer;

/// One sample for each ear.
type Frame = [i16; 2];

/// A sound file that has been checked. It is decoded only as it plays, so long music loads at once.
#[derive(Debug)]
pub struct Sound {
    bytes: Arc<[u8]>,
    /// Frames a second.
    rate: u32,
    frames: usize,
    /// None for Ogg Vorbis.
    wav: Option<wav::Layout>,
}

impl Sound {
    /// Every sound of a game.
    pub fn load_all(files: &Files) -> Result<Named<Sound>, Problem> {
        static CHECKED: Memo<Sound> = Memo::new();
        let read = |path: &str| CHECKED.get(files, path, |bytes| Sound::from_file(Arc::clone(bytes))).map(Some);
        Named::new("sound", "content/sounds", "wav").add_all(files, &["wav", "ogg"], read)
    }

    /// Tells WAV from Ogg by the contents, whatever the file is called.
    fn from_file(bytes: Arc<[u8]>) -> Result<Sound, String> {
        let (rate, frames, wav) = if bytes.starts_with(b"RIFF") {
            let layout = wav::Layout::read(&bytes)?;
            (layout.rate, layout.frames(), Some(layout))
        } else if bytes.starts_with(b"OggS") {
            let (rate, frames) = ogg::check(&bytes)?;
            (rate, frames, None)
        } else if bytes.is_empty() {
            return Err("the sound is empty".to_owned());
        } else {
            return Err("the sound is neither WAV nor Ogg Vorbis".to_owned());
        };
        if !(1..=768_000).contains(&rate) {
            return Err(format!("the sound is damaged: its sample rate is {rate}"));
        }
        Ok(Sound { bytes, rate, frames, wav })
    }

    pub fn seconds(&self) -> f64 {
        self.frames as f64 / f64::from(self.rate)
    }
}
