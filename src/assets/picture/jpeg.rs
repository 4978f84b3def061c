//! JPEG, turned the way up that its camera noted.

use super::{Bitmap, cut_short, damaged, within_limits};
use crate::base::geometry::Xy;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

const END: [u8; 2] = [0xff, 0xd9];
const ORIENTATION_TAG: usize = 0x112;

type Decoder<'a> = JpegDecoder<ZCursor<&'a [u8]>>;

pub fn size_if_whole(bytes: &[u8]) -> Option<Xy<u32>> {
    let (decoder, stored) = open(bytes).ok().filter(|_| bytes.ends_with(&END))?;
    Some(upright(stored, orientation(&decoder)))
}

pub fn decode(bytes: &[u8]) -> Result<Bitmap, String> {
    let (mut decoder, stored) = open(bytes)?;
    // The decoder would fill in what is missing with grey. A thumbnail, among the headers, has an end of its own.
    let scans = decoder.inner_reader().position().ok().and_then(|start| bytes.get(start as usize..));
    if !scans.unwrap_or_default().windows(2).rev().any(|pair| pair == END) {
        return Err(cut_short());
    }
    let samples = decoder.decode().map_err(damaged)?;
    let channels = samples.len() / (stored.x * stored.y) as usize;
    Ok(turned(Bitmap::from_samples(stored, &samples, channels.max(1)), orientation(&decoder)))
}

fn open(bytes: &[u8]) -> Result<(Decoder<'_>, Xy<u32>), String> {
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    Ok((decoder, within_limits(Xy::new(width as u32, height as u32))?))
}

/// Exif's number, from 1 to 8.
fn orientation(decoder: &Decoder) -> usize {
    let find = |tiff: &Vec<u8>| {
        let number = |at: usize, length: usize| {
            let (bytes, push) = (tiff.get(at..)?.get(..length)?.iter(), |sum, byte: &u8| sum << 8 | usize::from(*byte));
            Some(if tiff.starts_with(b"II") { bytes.rev().fold(0, push) } else { bytes.fold(0, push) })
        };
        let table = number(4, 4)?;
        let mut entries = (0..number(table, 2)?).map(|index| table + 2 + 12 * index);
        number(entries.find(|&entry| number(entry, 2) == Some(ORIENTATION_TAG))? + 8, 2)
    };
    decoder.exif().and_then(find).filter(|number| (1..=8).contains(number)).unwrap_or(1)
}

fn upright(stored: Xy<u32>, orientation: usize) -> Xy<u32> {
    if orientation > 4 { Xy::new(stored.y, stored.x) } else { stored }
}

fn turned(stored: Bitmap, orientation: usize) -> Bitmap {
    if orientation == 1 {
        return stored;
    }
    let size = upright(stored.size, orientation);
    let pixel = |index: u32| {
        let Xy { x, y } = upright(Xy::new(index % size.x, index / size.x), orientation);
        let x = if matches!(orientation, 2 | 3 | 7 | 8) { stored.size.x - 1 - x } else { x };
        let y = if matches!(orientation, 3 | 4 | 6 | 7) { stored.size.y - 1 - y } else { y };
        stored.pixels[(y * stored.size.x + x) as usize]
    };
    Bitmap { size, pixels: (0..size.x * size.y).map(pixel).collect() }
}
