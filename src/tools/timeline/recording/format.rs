//! The lines of a recording: a header, then one JSON value for each thing that happened. `docs/recordings.md` lists them.

use crate::assets::{Change, Files, MAX_SOUND_BYTES, paths};
use crate::game::Command;
use crate::saves::{Save, Saved, Unreadable, Write, from_json, to_json};
use crate::sim::input::{Analog, Buttons, InputFrame, Keycaps, MAX_ACTIONS, PLAYERS};
use crate::sound::Volumes;
use crate::state::{Start, WindowState};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use std::io::Read;

pub const FORMAT: &str = "ledge recording";
/// Version 1 has no `build`, `analog`, `changes`, `console` or `fields`, and was played with the first release's rules and with its system's own maths.
pub const VERSION: u64 = 2;

/// Far beyond any real game's, and far from overflowing.
const MAX_ID: u64 = 1 << 53;

#[derive(Deserialize, Serialize)]
pub struct Header {
    pub format: String,
    pub version: u64,
    /// The version of Ledge that wrote it.
    #[serde(default)]
    pub ledge: String,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub build: String,
}

/// Names one version of a game's scripts and content, the same in its folder and in any pack of it.
pub fn build_of(files: &Files) -> String {
    let mut sum = flate2::Crc::new();
    for path in ["scripts", "vendor", "content"].into_iter().flat_map(|folder| files.list(folder, "")) {
        sum.update(path.as_bytes());
        sum.update(&files.bytes(&path).unwrap_or_default());
    }
    format!("{:08x}", sum.sum())
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Line {
    /// The names of the bits in the input that follows.
    Actions(Vec<String>),
    Start(Box<StoredStart>),
    /// The buttons of every tick until the next such line.
    Input(StoredInput),
    /// Likewise the sticks, the triggers and the pointer.
    Analog(Analog),
    /// Likewise the keyboard's layout.
    Keycaps(String),
    /// For each tick of the next line, a count and that many of [`crate::tools::timeline::marks::Change`]. In base64.
    Changes(String),
    /// Ticks were played: their checks, in base64.
    Ticks(String),
    /// The whole game's digest after the last tick.
    Digest(String),
    /// A turn, and [`crate::game::Game::hash_of_share`] for it after the last tick.
    Share(usize, String),
    /// What `game` and the entities held then, for saying what differs: names and values, as JSON that is [`packed`].
    Fields(String),
    /// A file as it was when play began. It comes before the first reload that changes it.
    Original(StoredFile),
    Reload(Vec<StoredFile>),
    /// A command of the console.
    Console(Command),
    /// A key for `input.capture` in the next tick.
    Key(String),
    /// What is typed in the next tick.
    Typed(String),
    /// A save was written in the next tick, at this time.
    Written {
        write: u32,
        time: i64,
    },
    /// A save could not be written in the next tick.
    WriteFailed {
        write: u32,
        reason: String,
    },
    /// Play went back to this position, and went on from there.
    Rewind(usize),
    End,
}

/// Down, pressed and released, for each player up to the last that has any.
pub type StoredInput = Vec<[u64; 3]>;

pub fn store_input(frame: &InputFrame) -> StoredInput {
    let players = frame.buttons.iter().rposition(|buttons| *buttons != Buttons::default()).map_or(0, |last| last + 1);
    frame.buttons[..players].iter().map(|buttons| [buttons.down, buttons.pressed, buttons.released]).collect()
}

pub fn restore_input(stored: &StoredInput) -> Option<[Buttons; PLAYERS]> {
    let buttons =
        |player: usize| stored.get(player).map(|&[down, pressed, released]| Buttons { down, pressed, released });
    (stored.len() <= PLAYERS).then(|| std::array::from_fn(|player| buttons(player).unwrap_or_default()))
}

pub fn restore_actions(names: Vec<String>) -> Option<std::sync::Arc<[String]>> {
    (names.len() <= MAX_ACTIONS).then(|| names.into())
}

#[derive(Deserialize, Serialize)]
pub struct StoredStart {
    level: Option<String>,
    args: Value,
    game: Value,
    seed: i64,
    groups: Vec<String>,
    next_id: u64,
    input: StoredInput,
    #[serde(default)]
    analog: Analog,
    #[serde(default)]
    keycaps: String,
    #[serde(default)]
    window: WindowState,
    saves: BTreeMap<String, StoredSave>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    save_times: BTreeMap<String, i64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    write_times: Vec<(u32, i64)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    writes_failed: Vec<(u32, String)>,
    volumes: [f64; 3],
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    own_volumes: BTreeMap<String, f64>,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum StoredSave {
    Data(Value),
    Damaged(String),
    Newer(u64),
}

impl StoredSave {
    fn new(save: &Save) -> StoredSave {
        match save {
            Ok(saved) => StoredSave::Data(to_json(&saved.data)),
            Err(Unreadable::Damaged(cause)) => StoredSave::Damaged(cause.clone()),
            Err(Unreadable::Newer(version)) => StoredSave::Newer(*version),
        }
    }

    fn restore(self, time: i64) -> Option<Save> {
        Some(match self {
            StoredSave::Data(value) => Ok(Saved { data: from_json(&value)?, time }),
            StoredSave::Damaged(cause) => Err(Unreadable::Damaged(cause)),
            StoredSave::Newer(version) => Err(Unreadable::Newer(version)),
        })
    }
}

impl StoredStart {
    pub fn new(start: &Start) -> StoredStart {
        StoredStart {
            level: start.level.clone(),
            args: to_json(&start.args),
            game: to_json(&start.game),
            seed: start.seed,
            groups: start.groups.clone(),
            next_id: start.next_id,
            input: store_input(&start.input),
            analog: start.input.analog,
            keycaps: start.input.keycaps.to_text(),
            window: start.window,
            save_times: start
                .saves
                .iter()
                .filter_map(|(name, it)| Some((name.clone(), it.as_ref().ok()?.time)))
                .collect(),
            write_times: start.outcomes.iter().filter_map(|it| Some((it.number, it.time?))).collect(),
            saves: start.saves.iter().map(|(name, save)| (name.clone(), StoredSave::new(save))).collect(),
            writes_failed: start.outcomes.iter().filter_map(|it| Some((it.number, it.refusal.clone()?))).collect(),
            volumes: start.volumes.built_in,
            own_volumes: (*start.volumes.own).clone(),
        }
    }

    pub fn restore(self, version: u64) -> Option<Start> {
        let save = |(name, save): (String, StoredSave)| {
            let time = self.save_times.get(&name).copied().unwrap_or(0);
            Some((name, save.restore(time)?))
        };
        let failed =
            self.writes_failed.into_iter().map(|(number, why)| Write { number, refusal: Some(why), time: None });
        let timed =
            self.write_times.into_iter().map(|(number, time)| Write { number, refusal: None, time: Some(time) });
        let (buttons, keycaps) = (restore_input(&self.input)?, Keycaps::from_text(&self.keycaps));
        Some(Start {
            level: self.level,
            args: from_json(&self.args)?,
            game: from_json(&self.game)?,
            seed: self.seed,
            groups: self.groups,
            next_id: Some(self.next_id).filter(|id| (1..MAX_ID).contains(id))?,
            input: InputFrame { buttons, analog: self.analog, keycaps, ..InputFrame::default() },
            saves: self.saves.into_iter().map(save).collect::<Option<_>>()?,
            outcomes: failed.chain(timed).collect(),
            window: self.window,
            volumes: Volumes::clamped(self.volumes, self.own_volumes),
            as_first_release: version == 1,
        })
    }
}

#[derive(Deserialize, Serialize)]
pub struct StoredFile {
    path: String,
    /// [`packed`]; `None` if there is no such file.
    bytes: Option<String>,
}

impl StoredFile {
    pub fn new(path: &str, bytes: Option<&[u8]>) -> StoredFile {
        StoredFile { path: path.to_owned(), bytes: bytes.map(packed) }
    }

    pub fn restore(self) -> Option<Change> {
        let bytes = self.bytes.map_or(Some(None), |text| Some(Some(unpacked(&text)?.into())))?;
        Some(Change { path: paths::clean(&self.path)?, bytes })
    }
}

/// Deflated, in base64.
pub fn packed(bytes: &[u8]) -> String {
    let (mut encoder, mut deflated) = (flate2::read::ZlibEncoder::new(bytes, Default::default()), Vec::new());
    encoder.read_to_end(&mut deflated).expect("reading from memory cannot fail");
    BASE64_STANDARD.encode(deflated)
}

pub fn unpacked(text: &str) -> Option<Vec<u8>> {
    let (deflated, mut bytes) = (BASE64_STANDARD.decode(text).ok()?, Vec::new());
    flate2::read::ZlibDecoder::new(&deflated[..]).take(MAX_SOUND_BYTES as u64 + 1).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
