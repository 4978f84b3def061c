//! Finding the sound in an Ogg file, which may hold a cover picture beside it, and may be a chain of several files.
//!
//! Symphonia passes over a damaged page in silence, and cannot seek from one link of a chain to another.

use std::sync::Arc;

use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use super::{damaged, unread};

const HEADER_BYTES: usize = 27;
/// Flags of a page.
const FIRST: u8 = 2;
const LAST: u8 = 4;

struct Page<'a> {
    bytes: &'a [u8],
    flags: u8,
    stream: &'a [u8],
    number: u32,
    body: &'a [u8],
}

impl Page<'_> {
    /// The page at the start of `rest`.
    fn read(rest: &[u8]) -> Result<Page<'_>, String> {
        let part = |end: usize| rest.get(..end).ok_or_else(|| damaged("the Ogg file is cut short"));
        let body_start = HEADER_BYTES + usize::from(part(HEADER_BYTES)?[26]);
        let body_bytes: usize = part(body_start)?[HEADER_BYTES..].iter().map(|&length| usize::from(length)).sum();
        let bytes = part(body_start + body_bytes)?;
        let mut sum = Crc32::new(0);
        [&bytes[..22], &[0; 4], &bytes[26..]].into_iter().for_each(|part| sum.process_buf_bytes(part));
        if sum.crc().to_le_bytes() != bytes[22..26] {
            return Err(damaged("a page of the Ogg file fails its checksum"));
        }
        let number = u32::from_le_bytes([bytes[18], bytes[19], bytes[20], bytes[21]]);
        Ok(Page { bytes, flags: bytes[5], stream: &bytes[14..18], number, body: &bytes[body_start..] })
    }

    fn starts(&self, marker: &[u8]) -> bool {
        self.flags & FIRST != 0 && self.body.starts_with(marker)
    }
}

/// For each link of the chain, a file that has only its sound. There is at least one.
pub fn audio_streams(file: Arc<[u8]>) -> Result<Vec<Arc<[u8]>>, String> {
    let (mut streams, mut pages, mut rest, mut has_opus) = (Vec::new(), Vec::<Page>::new(), &file[..], false);
    // Taggers add bytes after the last page.
    while !pages.is_empty() || rest.starts_with(b"OggS") {
        let page = Page::read(rest)?;
        rest = &rest[page.bytes.len()..];
        has_opus |= page.starts(b"OpusHead");
        let is_sound = match pages.last() {
            Some(last) if last.stream == page.stream && page.number > last.number.saturating_add(1) => {
                return Err(damaged("a page of the Ogg file is missing"));
            }
            Some(last) => last.stream == page.stream,
            None => page.starts(b"\x01vorbis") || page.starts(b"\x7fFLAC"),
        };
        let is_last = page.flags & LAST != 0;
        pages.extend(is_sound.then_some(page));
        if is_sound && is_last {
            let own: Vec<&[u8]> = pages.drain(..).map(|page| page.bytes).collect();
            let is_all = own.iter().map(|bytes| bytes.len()).sum::<usize>() == file.len();
            streams.push(if is_all { Arc::clone(&file) } else { own.concat().into() });
        }
    }
    if streams.is_empty() {
        return Err(unread(if has_opus { "Opus" } else { "an Ogg file with no Vorbis or FLAC in it" }));
    }
    Ok(streams)
}
