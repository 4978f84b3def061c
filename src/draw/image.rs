//! Pictures in memory, and PNG in and out.

use std::io::Cursor;
use std::sync::{Arc, OnceLock};

use super::Color;
use crate::assets::{Files, Memo};
use crate::base::Problem;

/// The longest side a picture may have, in pixels.
const MAX_SIDE: u32 = 32_767;
/// The most pixels a picture may have, as in one of 8,192 by 8,192.
const MAX_PIXELS: u64 = 1 << 26;

/// A box of whole pixels within an image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Region {
    pub x: u16,
    pub y: u16,
    pub w: u16,
    pub h: u16,
}

#[derive(Clone, Default, PartialEq, derive_more::Debug)]
#[debug("Image({width} x {height})")]
pub struct Image {
    width: usize,
    height: usize,
    pixels: OnceLock<Vec<u32>>,
}

impl Image {
    fn new(width: usize, height: usize, pixels: Vec<u32>) -> Image {
        Image { width, height, pixels: pixels.into() }
    }

    /// Row by row; see [`Color::pixel`]. The first call may decode a file, so ask only for what is to be drawn, and
    /// outside loops over pixels.
    #[inline]
    pub(super) fn pixels(&self) -> &[u32] {
        self.pixels.get_or_init(Vec::new)
    }

    #[inline]
    pub(super) fn pixels_mut(&mut self) -> &mut [u32] {
        self.pixels();
        self.pixels.get_mut().map_or(&mut [], Vec::as_mut_slice)
    }

    #[cfg(test)]
    pub fn filled(width: usize, height: usize, color: Color) -> Image {
        Image::new(width, height, vec![color.pixel(); width * height])
    }

    pub fn from_fn(width: usize, height: usize, color: impl Fn(usize, usize) -> Color) -> Image {
        let pixels = (0..width * height).map(|index| color(index % width, index / width).pixel()).collect();
        Image::new(width, height, pixels)
    }

    /// A game's PNG file. It is decoded again only when it has changed.
    pub fn load(files: &Files, path: &str) -> Result<Arc<Image>, Problem> {
        static DECODED: Memo<Image> = Memo::new();
        DECODED.get(files, path, |bytes| Image::from_png(bytes))
    }

    /// Reads any kind of PNG: palette, grey, 16-bit, interlaced.
    pub fn from_png(bytes: &[u8]) -> Result<Image, String> {
        if !bytes.starts_with(b"\x89PNG") {
            return Err(if bytes.is_empty() { "the picture is empty" } else { "the picture is not a PNG" }.to_owned());
        }
        let damaged = |error: png::DecodingError| format!("the picture is damaged: {error}");
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8() | png::Transformations::ALPHA);
        let mut reader = decoder.read_info().map_err(damaged)?;
        let (width, height) = reader.info().size();
        if width.max(height) > MAX_SIDE || u64::from(width) * u64::from(height) > MAX_PIXELS {
            return Err(format!(
                "the picture is {width} x {height}, over the limit of 32,767 px a side or 8,192 x 8,192 in all"
            ));
        }
        let mut buffer = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut buffer).map_err(damaged)?;
        let color = |samples: &[u8]| match *samples {
            [gray, a] => Color([gray, gray, gray, a]),
            [r, g, b, a] => Color([r, g, b, a]),
            _ => Color::CLEAR,
        };
        let samples = buffer[..frame.buffer_size()].chunks_exact(frame.color_type.samples());
        let pixels = samples.map(|samples| color(samples).pixel()).collect();
        Ok(Image::new(frame.width as usize, frame.height as usize, pixels))
    }

    pub fn to_png(&self) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgba);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(&self.to_rgba())?;
            writer.finish()
        });
        written.map(|()| bytes).map_err(|error| format!("cannot make a PNG: {error}"))
    }

    /// Four bytes a pixel, row by row, not premultiplied.
    pub fn to_rgba(&self) -> Vec<u8> {
        self.pixels().iter().flat_map(|&pixel| Color::from_pixel(pixel).0).collect()
    }

    /// Writes rows `pitch` bytes apart, each pixel a native `0xaarrggbb` that is not premultiplied.
    #[cfg(feature = "window")]
    pub fn write_argb(&self, bytes: &mut [u8], pitch: usize) {
        for (y, onto) in bytes.chunks_mut(pitch).take(self.height).enumerate() {
            for (onto, &pixel) in onto.chunks_exact_mut(4).zip(self.row(y)) {
                let straight = || u32::from_be_bytes(Color::from_pixel(pixel).0).rotate_right(8);
                onto.copy_from_slice(&if pixel >> 24 == 255 { pixel } else { straight() }.to_ne_bytes());
            }
        }
    }

    /// Fills `bytes` with four a pixel, row by row, as the picture looks on black.
    pub fn write_opaque_rgba(&self, bytes: &mut Vec<u8>) {
        bytes.resize(4 * self.pixels().len(), 0);
        for (onto, pixel) in bytes.chunks_exact_mut(4).zip(self.pixels()) {
            onto.copy_from_slice(&(pixel << 8 | 0xff).to_be_bytes());
        }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn whole(&self) -> Region {
        Region { x: 0, y: 0, w: self.width as u16, h: self.height as u16 }
    }

    /// The box as a region, if it has an area and lies within the picture.
    pub fn region(&self, x: i64, y: i64, w: i64, h: i64) -> Option<Region> {
        let fits = |start: i64, length: i64, room: usize| {
            start >= 0 && length > 0 && start.saturating_add(length) <= room as i64
        };
        let region = Region { x: x as u16, y: y as u16, w: w as u16, h: h as u16 };
        (fits(x, w, self.width) && fits(y, h, self.height)).then_some(region)
    }

    /// Panics outside the picture.
    pub fn get(&self, x: usize, y: usize) -> Color {
        Color::from_pixel(self.row(y)[x])
    }

    /// Makes this a picture of one colour, keeping its memory.
    pub(super) fn reset(&mut self, width: usize, height: usize, color: Color) {
        let mut pixels = self.pixels.take().unwrap_or_default();
        pixels.clear();
        pixels.resize(width * height, color.pixel());
        *self = Image::new(width, height, pixels);
    }

    #[inline]
    pub(super) fn row(&self, y: usize) -> &[u32] {
        &self.pixels()[y * self.width..][..self.width]
    }

    #[inline]
    pub(super) fn row_mut(&mut self, y: usize) -> &mut [u32] {
        let width = self.width;
        &mut self.pixels_mut()[y * width..][..width]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Image {
        Image::from_fn(5, 3, |x, y| Color([x as u8 * 50, y as u8 * 100, 7, if x == y { 0 } else { 255 }]))
    }

    #[test]
    fn a_picture_survives_png() {
        assert_eq!(Image::from_png(&sample().to_png().unwrap()), Ok(sample()));
    }

    #[test]
    fn a_packed_palette_keeps_its_transparency() {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(png::BitDepth::One);
        encoder.set_palette(&[1, 2, 3, 255, 0, 0][..]);
        encoder.set_trns(&[0][..]);
        encoder.write_header().unwrap().write_image_data(&[0b0100_0000]).unwrap();
        assert_eq!(Image::from_png(&bytes).unwrap().to_rgba(), [0, 0, 0, 0, 255, 0, 0, 255]);
    }

    #[test]
    fn a_half_written_file_is_refused() {
        let bytes = sample().to_png().unwrap();
        // The last 20 bytes are checksums and the end marker, without which every pixel is still there.
        for length in 0..bytes.len() - 24 {
            assert!(Image::from_png(&bytes[..length]).is_err(), "cut at {length}");
        }
    }
}
