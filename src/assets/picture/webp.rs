//! WebP, lossy or lossless.

use super::{Bitmap, cut_short, damaged, within_limits};
use crate::base::geometry::Xy;
use image_webp::WebPDecoder;
use std::io::Cursor;

pub fn size_if_whole(bytes: &[u8]) -> Option<Xy<u32>> {
    let (width, height) = open(bytes).ok()?.dimensions();
    Some(Xy::new(width, height))
}

pub fn decode(bytes: &[u8]) -> Result<Bitmap, String> {
    let mut decoder = open(bytes)?;
    let (width, height) = decoder.dimensions();
    let size = within_limits(Xy::new(width, height))?;
    let mut samples = vec![0; decoder.output_buffer_size().unwrap_or(0)];
    decoder.read_image(&mut samples).map_err(damaged)?;
    Ok(Bitmap::from_samples(size, &samples, if decoder.has_alpha() { 4 } else { 3 }))
}

fn open(bytes: &[u8]) -> Result<WebPDecoder<Cursor<&[u8]>>, String> {
    let stated = u32::from_le_bytes([bytes[4], bytes[5], bytes[6], bytes[7]]);
    if (bytes.len() as u64) < u64::from(stated) + 8 {
        return Err(cut_short());
    }
    WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)
}
