//! Finding the packets of Vorbis, FLAC and MP3, and their places in the sound.

use std::io::ErrorKind;
use std::ops::Range;

use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::well_known::FORMAT_ID_MP3;
use symphonia::core::formats::{FormatOptions, FormatReader, SeekMode, SeekTo, Track};
use symphonia::core::io::{MediaSource, MediaSourceStream, MediaSourceStreamOptions, ReadOnlySource};
use symphonia::core::meta::{MetadataOptions, RawTag, RawValue};
use symphonia::core::packet::Packet;
use symphonia::core::units::Timestamp;

use super::audio::Facts;
use super::codec::Codec;
use super::input::Source;
use super::{Frame, damaged, loop_tags};

/// A packet depends on those before it, so decoding starts this many frames before the first that is wanted.
const RUN_UP: u64 = 16_384;
/// The most padding, in frames, that an MP3 can declare at its end.
const MOST_PADDING: u64 = 4096;
const CUT_SHORT: &str = "the file is cut short";

#[derive(Debug)]
pub struct Stream {
    is_mp3: bool,
    /// The timestamp of its first frame.
    origin: i64,
    frames: u64,
}

fn explain(error: Error) -> String {
    match error {
        Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => damaged(CUT_SHORT),
        error => damaged(error),
    }
}

fn demux(source: &Source, is_mp3: bool) -> Result<(Box<dyn FormatReader>, Track), String> {
    let input = source.open()?.0;
    // If it can seek in an MP3 that does not state its length, Symphonia guesses one and drops what is past that.
    let input: Box<dyn MediaSource> = if is_mp3 { Box::new(ReadOnlySource::new(input)) } else { input };
    let input = MediaSourceStream::new(input, MediaSourceStreamOptions::default());
    let unknown = || damaged("it is not WAV, Ogg Vorbis, FLAC or MP3");
    let probe = symphonia::default::get_probe();
    let format = match probe.probe(&Hint::new(), input, FormatOptions::default(), MetadataOptions::default()) {
        Err(Error::Unsupported(_)) => return Err(unknown()),
        format => format.map_err(explain)?,
    };
    let track = format.tracks().first().ok_or_else(unknown)?.clone();
    Ok((format, track))
}

/// The timestamps of the packet's frames, without those that come before the sound's start.
fn span(packet: &Packet, is_mp3: bool) -> Range<i64> {
    let start = packet.pts.get().saturating_add_unsigned(packet.trim_start.get());
    // Symphonia leaves the encoder's padding in the duration of an MP3's packets, and of no others.
    let end = if is_mp3 { packet.pts.get() } else { start }.saturating_add_unsigned(packet.dur.get());
    start.max(0)..end.max(0)
}

fn tags(format: &mut dyn FormatReader) -> Vec<(String, String)> {
    let text = |RawTag { key, value, sub_fields }: &RawTag| {
        // An MP3's tag of the user's own is called TXXX, and has its name inside.
        let name = sub_fields.iter().flatten().next().map_or_else(|| key.clone(), |field| field.value.to_string());
        matches!(value, RawValue::String(_) | RawValue::StringList(_)).then(|| (name, value.to_string()))
    };
    let (mut log, mut tags) = (format.metadata(), Vec::new());
    while let Some(revision) = log.current() {
        let containers = revision.per_track.iter().map(|track| &track.metadata).chain([&revision.media]);
        tags.extend(containers.flat_map(|container| &container.tags).filter_map(|tag| text(&tag.raw)));
        if log.pop().is_none() {
            break;
        }
    }
    tags
}

impl Stream {
    pub fn read(source: &Source) -> Result<(Stream, Facts), String> {
        let (mut format, mut track) = demux(source, false)?;
        let is_mp3 = format.format_info().format == FORMAT_ID_MP3;
        if is_mp3 {
            (format, track) = demux(source, true)?;
        }
        let rate = track.codec_params.as_ref().and_then(|codec| codec.audio()?.sample_rate).unwrap_or(0);
        let repeat = loop_tags::read(&tags(&mut *format), rate);
        let stated = track.num_frames.filter(|&frames| frames > 0);
        let packets = std::iter::from_fn(|| format.next_packet().transpose());
        let mut spans = packets.map(|packet| packet.map(|packet| span(&packet, is_mp3)).map_err(explain));
        let first = spans.next().transpose()?.unwrap_or_default();
        let length = |span: &Range<i64>| span.end.abs_diff(span.start);
        // Counting finds what is missing without decoding, but reads the whole file.
        let frames = match (source, stated) {
            (Source::Disk(..), Some(stated)) => stated,
            _ => spans.try_fold(length(&first), |sum, span| span.map(|span| sum.saturating_add(length(&span))))?,
        };
        let is_ogg = source.open()?.part(0, 4)? == b"OggS";
        // An Ogg file's pages have been checked, and the length that it states may include frames before its start.
        if !is_ogg && (frames == 0 || stated.is_some_and(|stated| frames < stated)) {
            return Err(damaged("part of it is missing"));
        }
        // More than padding past its stated end means that MP3s have been put end to end.
        let frames = stated.filter(|&stated| is_mp3 && frames - stated <= MOST_PADDING).unwrap_or(frames);
        let stream = Stream { is_mp3, origin: first.start, frames };
        Reader::new(&stream, source, 0)?;
        Ok((stream, Facts { rate, frames, repeat }))
    }

    pub fn check(&self, source: &Source) -> Result<(), String> {
        let (mut reader, mut frames) = (Reader::new(self, source, 0)?, Vec::new());
        while reader.read(&mut frames)? {
            frames.clear();
        }
        let is_short = reader.next < self.origin.saturating_add_unsigned(self.frames);
        reader.fault.or(is_short.then(|| damaged(CUT_SHORT))).map_or(Ok(()), Err)
    }
}

pub struct Reader {
    format: Box<dyn FormatReader>,
    codec: Codec,
    is_mp3: bool,
    /// The timestamp of the next frame to give.
    next: i64,
    /// The error of the first packet that failed to decode. Playing goes on past it.
    fault: Option<String>,
}

impl Reader {
    pub fn new(stream: &Stream, source: &Source, frame: u64) -> Result<Reader, String> {
        let (mut format, track) = demux(source, stream.is_mp3)?;
        let parameters = track.codec_params.as_ref().and_then(|codec| codec.audio());
        let codec = Codec::new(parameters.ok_or_else(|| damaged("it has no sound"))?)?;
        if frame > RUN_UP {
            let ts = Timestamp::new(stream.origin.saturating_add_unsigned(frame - RUN_UP));
            format.seek(SeekMode::Accurate, SeekTo::Timestamp { ts, track_id: track.id }).map_err(explain)?;
        }
        let next = stream.origin.saturating_add_unsigned(frame);
        Ok(Reader { format, codec, is_mp3: stream.is_mp3, next, fault: None })
    }

    /// Adds the next frames, or returns false at the end.
    pub fn read(&mut self, frames: &mut Vec<Frame>) -> Result<bool, String> {
        let Some(packet) = self.format.next_packet().map_err(explain)? else { return Ok(false) };
        let decoded = self.codec.decode(&packet).unwrap_or_else(|fault| {
            self.fault.get_or_insert(fault);
            Vec::new()
        });
        // An MP3's last padding is left on, since more may follow it. The stream's length says where that ends.
        let padding = if self.is_mp3 { 0 } else { packet.trim_end.get() as usize };
        let (end, decoded) = (span(&packet, self.is_mp3).end, &decoded[..decoded.len().saturating_sub(padding)]);
        let wanted = usize::try_from(end.saturating_sub(self.next).max(0)).unwrap_or(usize::MAX);
        frames.extend(&decoded[decoded.len().saturating_sub(wanted)..]);
        self.next = self.next.max(end);
        Ok(true)
    }
}
