//! WAV files.
//!
//! Symphonia and `hound` refuse files that editors write, such as those sent down a pipe, and read no loop points.

use std::ops::Range;

use super::audio::Facts;
use super::downmix::Downmix;
use super::input::{Input, Source};
use super::{Frame, damaged};

const INTEGER: u64 = 1;
const FLOAT: u64 = 3;
/// The true format then follows the usual fields.
const EXTENSIBLE: u64 = 0xfffe;
/// Programs that write to a pipe cannot go back to fill in the length, and leave 0, or about this or more.
const UNKNOWN_LENGTH: u64 = 0x7fff_0000;
/// A sampler's chunk has its number of loops at 28, and the first loop's first and last frame at 44 and 48.
const SAMPLER_BYTES: u64 = 52;
/// A file that is only zeros after some point would otherwise be walked 8 bytes at a time.
const MOST_CHUNKS: usize = 1000;
const BLOCK_FRAMES: u64 = 2048;

#[derive(Clone, Debug)]
pub struct Layout {
    channels: usize,
    /// Bytes a sample.
    width: usize,
    float: bool,
    downmix: Downmix,
    data: Range<u64>,
}

fn cut_short() -> String {
    damaged("the WAV file is cut short")
}

fn number(bytes: &[u8], at: usize, width: usize) -> Result<u64, String> {
    let digits = bytes.get(at..at + width).ok_or_else(cut_short)?;
    Ok(digits.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte)))
}

/// A chunk's name, and the bytes that its header says it has.
fn chunk_at(input: &mut Input, at: u64) -> Option<([u8; 4], Range<u64>)> {
    let header = input.part(at, 8).ok()?;
    Some((*header.first_chunk()?, at + 8..at + 8 + number(&header, 4, 4).ok()?))
}

/// The chunks that are whole, up to the first that is not.
fn chunks(input: &mut Input, file_end: u64) -> Vec<([u8; 4], Range<u64>)> {
    let (mut chunks, mut at) = (Vec::new(), 12);
    while let Some((name, mut body)) = chunk_at(input, at).filter(|_| chunks.len() < MOST_CHUNKS) {
        let is_chunk = |(name, body): ([u8; 4], Range<u64>)| {
            name.iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b' ') && body.end <= file_end
        };
        let is_unfilled = &name == b"data" && body.is_empty() && !chunk_at(input, body.end).is_some_and(is_chunk);
        if is_unfilled || body.end - body.start >= UNKNOWN_LENGTH {
            body.end = file_end;
        } else if body.end > file_end {
            break;
        }
        // Chunks start on even bytes.
        at = body.end.next_multiple_of(2);
        chunks.push((name, body));
    }
    chunks
}

impl Layout {
    pub fn read(source: &Source) -> Result<(Layout, Facts), String> {
        let mut input = source.open()?;
        let chunks = chunks(&mut input, source.length());
        let find = |wanted: &[u8; 4]| chunks.iter().find(|(name, _)| name == wanted).map(|(_, body)| body.clone());
        let mut start_of = |body: Range<u64>, most: u64| input.part(body.start, most.min(body.end - body.start));
        let (format, data) = find(b"fmt ").zip(find(b"data")).ok_or_else(cut_short)?;
        let format = start_of(format, 40)?;
        let (encoding, mask) = match number(&format, 0, 2)? {
            EXTENSIBLE => (number(&format, 24, 2)?, number(&format, 20, 4)?),
            encoding => (encoding, 0),
        };
        let (channels, width) = (number(&format, 2, 2)? as usize, number(&format, 14, 2)?.div_ceil(8) as usize);
        if channels == 0 || !matches!((encoding, width), (INTEGER, 1..=4) | (FLOAT, 4 | 8)) {
            return Err("the WAV file is compressed or damaged: save it as PCM, or as Ogg Vorbis".to_owned());
        }
        let sampler = find(b"smpl").map(|body| start_of(body, SAMPLER_BYTES)).transpose()?.unwrap_or_default();
        let repeat = match [28, 44, 48].map(|at| number(&sampler, at, 4)) {
            [Ok(1..), Ok(first), Ok(last)] => Some(first..last + 1),
            _ => None,
        };
        let frames = (data.end - data.start) / (channels * width) as u64;
        let layout = Layout { channels, width, float: encoding == FLOAT, downmix: Downmix::new(channels, mask), data };
        Ok((layout, Facts { rate: number(&format, 4, 4)? as u32, frames, repeat }))
    }

    fn frame_bytes(&self) -> usize {
        self.channels * self.width
    }

    /// From -1 to 1.
    #[inline]
    fn sample(&self, bytes: &[u8]) -> f32 {
        match (self.float, bytes) {
            (true, &[a, b, c, d]) => f32::from_le_bytes([a, b, c, d]),
            (true, double) => f64::from_le_bytes(double.try_into().unwrap_or_default()) as f32,
            (false, &[.., low, high]) => f32::from(i16::from_le_bytes([low, high])) / 32768.0,
            (false, unsigned) => f32::from(unsigned[0]) / 128.0 - 1.0,
        }
    }
}

pub struct Reader {
    input: Input,
    /// Its `data` is what is left to read.
    layout: Layout,
}

impl Reader {
    pub fn new(layout: &Layout, source: &Source, frame: u64) -> Result<Reader, String> {
        let data = layout.data.start + frame * layout.frame_bytes() as u64..layout.data.end;
        Ok(Reader { input: source.open()?, layout: Layout { data, ..layout.clone() } })
    }

    /// Adds the next frames, or returns false at the end.
    pub fn read(&mut self, frames: &mut Vec<Frame>) -> Result<bool, String> {
        let Reader { input, layout } = self;
        let left = layout.data.end.saturating_sub(layout.data.start);
        let bytes = input.part(layout.data.start, left.min(BLOCK_FRAMES * layout.frame_bytes() as u64))?;
        layout.data.start += bytes.len() as u64;
        let frame = |bytes: &[u8]| layout.downmix.frame(bytes.chunks_exact(layout.width).map(|it| layout.sample(it)));
        frames.extend(bytes.chunks_exact(layout.frame_bytes()).map(frame));
        Ok(!bytes.is_empty())
    }
}
