//! Sound with no device: files, what the game has asked to hear, and the mixer that makes samples of it.

mod audio;
mod buses;
mod codec;
mod compressed;
mod downmix;
mod input;
mod jukebox;
mod loop_tags;
mod mixer;
mod ogg;
mod tape;
#[cfg(test)]
mod tests;
mod voice;
mod wav;

use std::sync::{Arc, OnceLock};

use crate::assets::{Contents, Files, Memo, Named};
use crate::base::Problem;
use audio::Audio;
pub use buses::{Bus, Volumes};
use input::Source;
pub use jukebox::{Adjustment, Jukebox, Looping, Request, Sounds, VoiceId};
pub use mixer::Mixer;

/// One sample for each ear.
type Frame = [i16; 2];

/// A sound's file, which is opened when it is first needed.
#[derive(Debug)]
pub struct Sound {
    file: Contents,
    audio: OnceLock<Result<Arc<Audio>, Problem>>,
}

impl Sound {
    /// Every sound of a game. Those in memory already, as small and edited files are, are opened now.
    pub fn load_all(files: &Files) -> Result<Named<Sound>, Problem> {
        static FOUND: Memo<Sound> = Memo::new();
        let find = |path: &str| {
            let sound = FOUND.derive(files, path, |files| {
                let sound = Sound { file: files.contents(path)?, audio: OnceLock::new() };
                if sound.file.length_on_disk().is_none() {
                    sound.open()?;
                }
                Ok(sound)
            });
            sound.map(Some)
        };
        // Released games keep an MP3 or a FLAC beside the copy that they play, so the same name there is no clash.
        let sounds = Named::new("sound", "content/sounds", "wav").add_all(files, &["wav", "ogg"], find)?;
        sounds.add_all(files, &["flac", "mp3"], find)
    }

    pub fn open(&self) -> Result<Arc<Audio>, Problem> {
        self.audio.get_or_init(|| self.read(Contents::bytes).map(Arc::new)).clone()
    }

    /// Decodes all of it, and keeps nothing.
    pub fn check(&self) -> Result<(), Problem> {
        self.read(Contents::peek)?.check().map_err(|message| Problem::in_file(&self.file.path, message))
    }

    fn read(&self, bytes: fn(&Contents) -> Result<Arc<[u8]>, Problem>) -> Result<Audio, Problem> {
        let source = match self.file.length_on_disk() {
            Some(length) if length > input::MOST_IN_MEMORY => Source::Disk(self.file.clone(), length),
            _ => Source::Memory(bytes(&self.file)?),
        };
        Audio::read(source).map_err(|message| Problem::in_file(&self.file.path, message))
    }
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("the sound is damaged: {cause}")
}

fn unread(format: &str) -> String {
    format!("the sound is {format}, which Ledge does not read: save it as WAV, Ogg Vorbis, FLAC or MP3")
}
