//! Any kind of PNG: palette, grey, 16-bit, interlaced.

use super::{Bitmap, damaged, within_limits};
use crate::base::geometry::Xy;
use std::io::Cursor;

/// The last chunk, with its checksum.
const END: &[u8] = b"IEND\xae\x42\x60\x82";

pub fn size_if_whole(ends: &[u8]) -> Option<Xy<u32>> {
    let mut decoder = png::Decoder::new(Cursor::new(ends));
    let header = decoder.read_header_info().ok().filter(|_| ends.ends_with(END))?;
    Some(Xy::new(header.width, header.height))
}

pub fn decode(bytes: &[u8]) -> Result<Bitmap, String> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8() | png::Transformations::ALPHA);
    let mut reader = decoder.read_info().map_err(damaged)?;
    within_limits(Xy::new(reader.info().width, reader.info().height))?;
    let mut buffer = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut buffer).map_err(damaged)?;
    let size = Xy::new(frame.width, frame.height);
    Ok(Bitmap::from_samples(size, &buffer[..frame.buffer_size()], frame.color_type.samples()))
}
