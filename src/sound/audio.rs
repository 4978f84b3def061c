//! An open sound, of any format. It is decoded only as it plays, so long music starts at once.

use std::ops::Range;

use super::compressed::{self, Stream};
use super::input::Source;
use super::{Frame, damaged, ogg, unread, wav};

/// The longest sound, in frames: six hours at 48 kHz.
const MOST_FRAMES: u64 = 1 << 30;

/// Formats that Ledge does not read, for errors: an offset, the bytes found there, and the name.
const UNREAD: [(usize, &[u8], &str); 5] = [
    (4, b"ftyp", "MP4 or M4A"),
    (0, b"FORM", "AIFF"),
    (0, b"MThd", "MIDI"),
    (0, b"\x1aE\xdf\xa3", "WebM or Matroska"),
    (0, b"0&\xb2u", "WMA"),
];

/// What the start of a file says of it.
#[derive(Clone, Debug)]
pub struct Facts {
    /// Frames a second.
    pub rate: u32,
    pub frames: u64,
    /// The loop that the file asks for. It may reach past the file's end.
    pub repeat: Option<Range<u64>>,
}

#[derive(Debug)]
enum Coding {
    Wav(wav::Layout),
    Compressed(Stream),
}

/// One of the pieces that play in turn. Only a chained Ogg file has several.
#[derive(Debug)]
struct Part {
    source: Source,
    coding: Coding,
    rate: u32,
    /// The frames of the whole sound that it covers, at the whole sound's rate.
    frames: Range<usize>,
}

#[derive(Debug)]
pub struct Audio {
    pub(super) rate: u32,
    pub(super) frames: usize,
    /// What a loop repeats unless a script says otherwise.
    pub(super) repeat: Range<usize>,
    parts: Vec<Part>,
}

impl Audio {
    /// Tells the format by the contents, whatever the file is called.
    pub(super) fn read(source: Source) -> Result<Audio, String> {
        let head = source.open()?.part(0, 12)?;
        let has = |at: usize, bytes: &[u8]| head.get(at..).is_some_and(|rest| rest.starts_with(bytes));
        let compressed = |source| Stream::read(&source).map(|(it, facts)| (source, Coding::Compressed(it), facts));
        let parts = if head.is_empty() {
            return Err("the sound is empty".to_owned());
        } else if has(0, b"RIFF") || has(0, b"RF64") {
            let (layout, facts) = wav::Layout::read(&source)?;
            vec![(source, Coding::Wav(layout), facts)]
        } else if has(0, b"OggS") {
            ogg::audio_streams(source.whole()?)?
                .into_iter()
                .map(Source::Memory)
                .map(compressed)
                .collect::<Result<_, _>>()?
        } else if let Some((.., format)) = UNREAD.iter().find(|(at, bytes, _)| has(*at, bytes)) {
            return Err(unread(format));
        } else {
            vec![compressed(source)?]
        };
        Audio::join(parts)
    }

    fn join(parts: Vec<(Source, Coding, Facts)>) -> Result<Audio, String> {
        let Facts { rate, repeat, .. } = parts[0].2.clone();
        let mut audio = Audio { rate, frames: 0, repeat: 0..0, parts: Vec::new() };
        for (source, coding, facts) in parts {
            if !(1..=768_000).contains(&facts.rate) {
                return Err(damaged(format_args!("its sample rate is {}", facts.rate)));
            }
            let end = audio.frames as u128 + u128::from(facts.frames) * u128::from(rate) / u128::from(facts.rate);
            if end > MOST_FRAMES.into() {
                return Err("the sound is over the limit of 1,073,741,824 samples".to_owned());
            }
            audio.parts.push(Part { source, coding, rate: facts.rate, frames: audio.frames..end as usize });
            audio.frames = end as usize;
        }
        let within = |frame: u64| frame.min(audio.frames as u64) as usize;
        let repeat = repeat.map(|it| within(it.start)..within(it.end)).filter(|it| !it.is_empty());
        Ok(Audio { repeat: repeat.unwrap_or(0..audio.frames), ..audio })
    }

    pub fn seconds(&self) -> f64 {
        self.frames as f64 / f64::from(self.rate)
    }

    pub(super) fn check(&self) -> Result<(), String> {
        self.parts.iter().try_for_each(|part| match &part.coding {
            Coding::Wav(_) => Ok(()),
            Coding::Compressed(stream) => stream.check(&part.source),
        })
    }

    /// Starts decoding at the frame `start`, and goes on to the end of the part that has it.
    pub(super) fn decoder(&self, start: usize) -> Option<Decoder> {
        let part = self.parts.iter().find(|part| part.frames.contains(&start))?;
        let step = f64::from(part.rate) / f64::from(self.rate);
        let own_start = ((start - part.frames.start) as f64 * step) as u64;
        let blocks = match &part.coding {
            Coding::Wav(layout) => wav::Reader::new(layout, &part.source, own_start).map(Blocks::Wav),
            Coding::Compressed(it) => compressed::Reader::new(it, &part.source, own_start).map(Blocks::Compressed),
        };
        Some(Decoder { blocks: blocks.ok(), left: part.frames.end - start, step, waiting: Vec::new(), position: 0.0 })
    }
}

enum Blocks {
    Wav(wav::Reader),
    Compressed(compressed::Reader),
}

pub struct Decoder {
    /// None once the file has given all it can.
    blocks: Option<Blocks>,
    /// How many frames it has still to give.
    left: usize,
    /// How many of the part's frames there are to one of the whole's.
    step: f64,
    /// Frames of the part that have been decoded, and the place among them of the next to give.
    waiting: Vec<Frame>,
    position: f64,
}

impl Decoder {
    /// Adds the next frames, or returns false at the end. Past what a damaged file turns out to hold, they are silent.
    pub fn read(&mut self, frames: &mut Vec<Frame>) -> bool {
        if self.left == 0 {
            return false;
        }
        let has_more = match &mut self.blocks {
            Some(Blocks::Wav(reader)) => reader.read(&mut self.waiting),
            Some(Blocks::Compressed(reader)) => reader.read(&mut self.waiting),
            None => Ok(false),
        };
        if has_more != Ok(true) {
            self.blocks = None;
            self.waiting.extend([[0; 2]; 256]);
        }
        while let Some(&[this, next, ..]) = self.waiting.get(self.position as usize..).filter(|_| self.left > 0) {
            let between = (self.position - f64::from(self.position as u32)) as f32;
            let blend = |this: i16, next: i16| (f32::from(this) + (f32::from(next) - f32::from(this)) * between) as i16;
            frames.push([blend(this[0], next[0]), blend(this[1], next[1])]);
            (self.position, self.left) = (self.position + self.step, self.left - 1);
        }
        let used = (self.position as usize).min(self.waiting.len());
        self.waiting.drain(..used);
        self.position -= used as f64;
        true
    }
}
